"""Hands sorted into classes: first by their ranks, then by the suits that could make a flush."""

from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from ...cards.deck import Deck
from ...hands.ranking import Ranking
from ...hands.strength import LENGTH, Array, grade, suit_masks, suited_strength, unsuited_strength

RANK_KEY = 5 ** np.arange(13, dtype=np.int64)
"""The sum of these over a hand's cards names its pattern of ranks."""


class Patterns(NamedTuple):
    """Every multiset of ranks up to some size, the smaller first, linked one card at a time."""

    first: Array
    """Where the patterns of each size begin."""
    keys: Array
    counts: Array
    parent: Array
    top: Array
    """A pattern is its parent with one more card, of this rank."""
    grown: Array
    """The pattern with one more card of each rank, or 0 if there is none."""
    unsuited: Array
    """The grade that the ranks alone make."""
    suited: Array
    """For each mask of one suit's ranks, the grade of its flush, or 0."""

    def find(self, keys: Array, size: int) -> Array:
        start = self.first[size]
        return np.asarray(start + np.searchsorted(self.keys[start : self.first[size + 1]], keys))

    def ranks(self, size: int) -> Array:
        """The ranks of each pattern of this size, rising."""
        counts = self.counts[self.first[size] : self.first[size + 1]]
        return np.repeat(np.tile(np.arange(13), len(counts)), counts.ravel()).reshape(-1, size)


@cache
def rank_patterns(largest: int, ranking: Ranking, deck: Deck) -> Patterns:
    ranks = np.array(deck.ranks)
    levels = [np.zeros(1, np.int64)]
    for _ in range(largest):
        room = levels[-1][:, None] // RANK_KEY[ranks] % 5 < deck.suits
        levels.append(np.unique((levels[-1][:, None] + RANK_KEY[ranks])[room]))
    keys = np.concatenate(levels)
    counts = keys[:, None] // RANK_KEY % 5
    by_key = np.argsort(keys)
    parent, grown = np.zeros(len(keys), np.int32), np.zeros((len(keys), 13), np.int32)
    top = np.zeros(len(keys), np.int32)
    for rank in deck.ranks:
        holders = np.flatnonzero(counts[:, rank])
        parent[holders] = by_key[np.searchsorted(keys[by_key], keys[holders] - RANK_KEY[rank])]
        top[holders] = rank
        grown[parent[holders], rank] = holders
    held = [((counts > n) @ (1 << np.arange(13))).astype(np.int32) for n in range(5)]
    return Patterns(
        np.cumsum([0, *map(len, levels)]),
        keys,
        counts.astype(np.int8),
        parent,
        top,
        grown,
        grade(unsuited_strength(held, ranking, deck)).astype(np.uint8),
        grade(suited_strength(ranking, deck)).astype(np.uint8),
    )


class Suitings(NamedTuple):
    """The ways to give suits to a hand's ranks, as far as a flush can tell them apart.

    They depend only on the hand's *shape*: which neighbours differ, once its ranks are in order.
    """

    first: Array
    """Where the suitings of each shape begin."""
    keys: Array
    suits: Array
    """One example: the suit of each card, in the order of `arranged`."""
    ways: Array


def shapes(ranks: Array) -> Array:
    return np.asarray((np.diff(ranks) != 0) @ (1 << np.arange(ranks.shape[1] - 1)))


def arranged(hands: Array, flush_draw: int) -> tuple[Array, Array]:
    """Each hand from its lowest card up, and the key of its suiting.

    Of equal ranks, the card in the shorter suit comes first, then that in the lower suit: the one
    whose top card is lower. Suits of under `flush_draw` cards are all alike.
    """
    hands = hands.astype(np.int64)
    masks = suit_masks(hands)
    standing = np.argsort(np.argsort(LENGTH[masks] << 13 | masks, kind="stable"), kind="stable")
    marks = np.take_along_axis(
        np.where(LENGTH[masks] < flush_draw, 0, standing + 1), hands // 13, 1
    )
    order = np.argsort(hands % 13 * 5 + marks, kind="stable")
    hands, marks = np.take_along_axis(hands, order, 1), np.take_along_axis(marks, order, 1)
    size = hands.shape[1]
    return hands, shapes(hands % 13) * 5**size + marks @ 5 ** np.arange(size)


@cache
def suitings(size: int, flush_draw: int, suits: int) -> Suitings:
    examples = []
    for steps in product((0, 1), repeat=size - 1):
        hands = np.zeros((1, 0), np.int64)
        for rank, cards in enumerate(np.bincount(np.cumsum((0, *steps)))):
            more = np.array(list(combinations(range(suits), cards)), np.int64).reshape(-1, cards)
            more = np.tile(more * 13 + rank, (len(hands), 1))
            hands = np.hstack([hands.repeat(len(more) // max(len(hands), 1), axis=0), more])
        examples.append(hands)
    hands, keys = arranged(np.concatenate(examples), flush_draw)
    keys, example, ways = np.unique(keys, return_index=True, return_counts=True)
    first = np.searchsorted(keys, np.arange((1 << size - 1) + 1) * 5**size)
    return Suitings(first, keys, hands[example] // 13, ways)
