"""The best hand in many sets of cards at once, from bit masks of their ranks."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..cards.code import ACE, KING
from ..cards.deck import Deck
from .ranking import ACE_KING, LEADS, Category, Ranking

Array = NDArray[Any]

_MASKS = np.arange(1 << 13, dtype=np.int32)
LENGTH = np.bitwise_count(_MASKS).astype(np.int32)
"""How many ranks a mask holds."""
_TOP = np.array([mask.bit_length() for mask in range(1 << 13)], dtype=np.int32)
_TOP_BIT = (1 << _TOP) >> 1


@cache
def _kickers(count: int) -> Array:
    """For each mask, its top `count` ranks as the leading fields of a strength."""
    fields, left = np.zeros_like(_MASKS), _MASKS
    for place in range(count):
        fields |= _TOP[left] << 16 - 4 * place
        left = left ^ _TOP_BIT[left]
    return fields


@cache
def _straight_tops(deck: Deck, length: int) -> Array:
    tops = np.zeros_like(_MASKS)
    for top, ranks in deck.straights(length).items():
        tops[_MASKS & ranks == ranks] = top + 1 << 16
    return tops


def suit_masks(cards: Array) -> Array:
    """Rows of distinct cards as rows of four rank masks."""
    bits = (1 << cards.astype(np.int64)).sum(axis=-1, dtype=np.int64)
    return np.asarray(bits[..., None] >> 13 * np.arange(4) & 0x1FFF, np.int32)


def layers(masks: Array) -> list[Array]:
    """Masks of the ranks held at least once, twice, three, four and five times."""
    held = [np.zeros(masks.shape[:-1], np.int32) for _ in range(5)]
    for suit in range(4):
        for times in range(suit, 0, -1):
            held[times] |= held[times - 1] & masks[..., suit]
        held[0] |= masks[..., suit]
    return held


def unsuited_strength(held: Sequence[Array], ranking: Ranking, deck: Deck) -> Array:
    """The best hand that the ranks alone make. `held` is as `layers` gives it."""
    size, best = ranking.size, _kickers(ranking.size)[held[0]]

    def offer(category: Category, made: Array, fields: Array) -> None:
        np.maximum(best, (ranking.strength(category) | fields) * (made != 0), out=best)

    sets = (Category.PAIR, Category.TRIPS, Category.QUADS, Category.FIVE_OF_A_KIND)
    for times, category in enumerate(sets[: size - 1], 2):
        ranks = held[times - 1]
        kickers = _kickers(size - times)[held[0] ^ _TOP_BIT[ranks]]
        offer(category, ranks, _TOP[ranks] << 16 | kickers >> 4)
    if size >= 4:
        second = held[1] ^ _TOP_BIT[held[1]]
        kickers = _kickers(size - 4)[held[0] ^ _TOP_BIT[held[1]] ^ _TOP_BIT[second]]
        offer(Category.TWO_PAIR, second, _kickers(2)[held[1]] | kickers >> 8)
    if size == 5:
        pair = held[1] ^ _TOP_BIT[held[2]]
        offer(Category.FULL_HOUSE, held[2] * pair, _TOP[held[2]] << 16 | _TOP[pair] << 12)
    straight = _straight_tops(deck, size)[held[0]]
    offer(Category.STRAIGHT, straight, straight)
    return best


@cache
def suited_strength(ranking: Ranking, deck: Deck) -> Array:
    """For each mask of one suit, its flush or straight flush, or 0."""
    flush = ranking.strength(Category.FLUSH) | _kickers(ranking.size)
    straight = _straight_tops(deck, ranking.size)
    best = np.where(straight, ranking.strength(Category.STRAIGHT_FLUSH) | straight, flush)
    return np.where(ranking.size <= LENGTH, best, 0)


def strength(masks: Array, ranking: Ranking, deck: Deck) -> Array:
    """The best hand in each row of four suit masks. Too few cards make only sets and high cards."""
    best = unsuited_strength(layers(masks), ranking, deck)
    for suit in range(4):
        np.maximum(best, suited_strength(ranking, deck)[masks[..., suit]], out=best)
    return best


def grade(strengths: Array) -> Array:
    ace_king = strengths >> 12 == (ACE + 1 << 4 | KING + 1)
    lead = np.maximum((strengths >> 16 & 15) - 1, 0)
    return np.where(ace_king, ACE_KING, (strengths >> 20) * LEADS + lead)
