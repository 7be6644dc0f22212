"""Suit classes: sets of cards that play alike, and the class that each next card leads to.

Two hands are in one class when a change of suits turns one into the other. A suit that can no
longer make a flush is *dead*: only the ranks of its cards matter, which merges more hands.
Once a dealer card is shown, its suit is kept as suit 0, and a class has a state for each of the
13 ranks that the card may have. So arrays over a stage have the shape (1 or 13, classes).
"""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from ..cards.deck import Deck
from ..hands.strength import LENGTH, Array

NO_DEAD_SUITS = 99
_MASKS = np.arange(1 << 13)
_QUINARY = sum(((_MASKS >> rank & 1) * 5**rank for rank in range(13)), np.zeros_like(_MASKS))
_CARD_MASKS = np.kron(np.eye(4, dtype=np.int32), 1 << np.arange(13, dtype=np.int32))


@dataclass(frozen=True, eq=False)
class Stage:
    """Every class of the cards that the player has seen at some point."""

    deck: Deck
    cards: int
    live: int
    """The fewest cards with which a suit can still make a flush."""
    shown: bool
    keys: Array
    masks: Array
    """One hand of each class, as four masks of ranks."""
    hands: Array
    """How many hands each class holds; with a card shown, how many pairs of hand and suit."""
    link: Array
    """For each class of the stage before, the class here after each of the 52 cards (or each of
    the 4 suits of the shown card); -1 where that cannot come."""

    @property
    def unseen(self) -> int:
        return self.deck.size - self.cards - self.shown

    @cached_property
    def possible(self) -> Array:
        """Which states can occur: the shown card is in the deck, and not in the hand."""
        if not self.shown:
            return np.ones((1, len(self.keys)), bool)
        ranks = np.arange(13, dtype=np.int32)[:, None]
        return np.asarray((self.masks[:, 0] >> ranks & 1 == 0) & (ranks >= self.deck.lowest))

    def index(self, masks: Array) -> Array:
        """The class of each hand. With a card shown, suit 0 must be its suit."""
        return np.searchsorted(self.keys, _keys(list(masks.T), self.live, self.shown))

    def state(self, masks: Array, shown: Array | None) -> tuple[Array, Array]:
        """Where each hand, with the dealer's card if one is shown, lies in the stage's arrays."""
        if shown is None or not self.shown:
            return np.zeros(len(masks), int), self.index(masks)
        suits = (shown[:, None] // 13 + np.arange(4)) % 4
        return shown % 13, self.index(np.take_along_axis(masks, suits, axis=1))

    def back(self, values: Array) -> Array:
        """For each state of the stage before, the sum of the values that it leads to."""
        padded = np.pad(values * self.possible if self.shown else values, ((0, 0), (0, 1)))
        if values.dtype == object:
            padded[:, -1] = 0  # np.pad fills with machine integers, which overflow
        if self._shows:
            padded = padded.sum(axis=0, keepdims=True)
        return np.stack([row[self.link].sum(axis=1) for row in padded])

    def forward(self, ways: Array) -> Array:
        """For each state here, the sum of the ways to the states that lead to it."""
        reached = np.zeros((len(ways), len(self.keys) + 1), np.int64)
        for row, before in zip(reached, ways, strict=True):
            live = np.flatnonzero(before)
            np.add.at(row, self.link[live].ravel(), np.repeat(before[live], self.link.shape[1]))
        return np.asarray(reached[:, :-1] * self.possible)

    @property
    def _shows(self) -> bool:
        return bool(self.link.shape[1] == 4)


def _keys(masks: list[Array], live: int, shown: bool) -> Array:
    """A number for each hand, equal within a class and nowhere else."""
    suits = [(LENGTH << 13 | _MASKS).astype(np.int32)[mask] for mask in masks]
    if shown:
        suits[0] |= 1 << 17  # first in the order, and never dead
    for a, b in ((0, 1), (2, 3), (0, 2), (1, 3), (1, 2)):
        suits[a], suits[b] = np.maximum(suits[a], suits[b]), np.minimum(suits[a], suits[b])
    first, second, third, fourth = (suit & 0x1FFF for suit in suits)
    every_suit = (first << 13 | second).astype(np.int64) << 26 | (third << 13 | fourth)
    if live <= 0:
        return np.asarray(every_suit)
    alive = [suit >> 13 >= live for suit in suits[:3]]
    ranks = sum(_QUINARY[mask] for mask in masks)
    return np.where(
        alive[2], every_suit, 1 << 62 | ranks << 26 | (first * alive[0] << 13 | second * alive[1])
    )


def _grouped(before: Stage, masks: list[Array], can_come: Array, live: int, shows: bool) -> Stage:
    """The stage whose hands are `masks`, given by class of the stage before and by card."""
    shown, cards = before.shown or shows, before.cards + (not shows)
    parent = np.nonzero(can_come)[0]
    masks = [mask[can_come] for mask in masks]
    keys = _keys(masks, live, shown)
    order = np.argsort(keys)
    starts_class = np.diff(keys[order], prepend=-1) != 0
    starts = np.flatnonzero(starts_class)
    classes = np.empty(len(keys), np.intp)
    classes[order] = np.cumsum(starts_class) - 1
    link = np.full(can_come.shape, -1, np.intp)
    link[can_come] = classes
    first = np.minimum.reduceat(order, starts)  # the same example whatever the sort does
    hands = np.add.reduceat(before.hands[parent[order]], starts) // (1 if shows else cards)
    examples = np.stack([mask[first] for mask in masks], axis=1)
    return Stage(before.deck, cards, live, shown, keys[first], examples, hands, link)


@cache
def no_cards(deck: Deck) -> Stage:
    none = np.zeros((1, 4), np.int32)
    return Stage(deck, 0, 0, False, np.zeros(1, np.int64), none, np.ones(1, np.int64), none[:, :0])


def after_card(before: Stage, spare: int) -> Stage:
    """The stage after one more card, in a game that deals `spare` more than a flush takes."""
    return _after_card(before, max(before.cards + 1 - spare, 0))


@cache
def _after_card(before: Stage, live: int) -> Stage:
    can_come = np.isin(np.arange(52), before.deck.cards) & (
        np.repeat(before.masks, 13, axis=1) & _CARD_MASKS.sum(axis=0, dtype=np.int32) == 0
    )
    masks = [before.masks[:, suit, None] | _CARD_MASKS[suit] for suit in range(4)]
    return _grouped(before, masks, can_come, live, shows=False)


@cache
def after_show(before: Stage, spare: int) -> Stage:
    """The stage after a dealer card is shown. `before` must have no dead suits."""
    suits = before.deck.suits
    turns = [[(shown + n) % suits if n < suits else n for shown in range(4)] for n in range(4)]
    can_come = np.broadcast_to(np.arange(4) < suits, before.masks.shape)
    masks = [before.masks[:, turn] for turn in turns]
    return _grouped(before, masks, can_come, max(before.cards - spare, 0), shows=True)


def suit_classes(deck: Deck, cards: int) -> Stage:
    """The classes of some cards when every suit matters."""
    return after_card(suit_classes(deck, cards - 1), NO_DEAD_SUITS) if cards else no_cards(deck)


def cards_of(masks: Array) -> Array:
    """Rows of four suit masks as rows of cards, rising."""
    bits = np.unpackbits(masks.astype("<u2", order="C").view(np.uint8), axis=1, bitorder="little")
    places = np.nonzero(bits)[1].reshape(len(masks), -1)
    return np.asarray(places // 16 * 13 + places % 16)
