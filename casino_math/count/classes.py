"""Suit classes: sets of cards that play alike, and the class that each next card leads to.

Two hands are in one class when a change of like suits turns one into the other. The 1,326 pairs
of cards make 169 classes: pairs, suited cards and unsuited cards.

>>> two = suit_classes(Deck(), 2)
>>> two.size, sorted(set(two.hands.tolist())), int(two.hands.sum())
(169, [4, 6, 12], 1326)

A suit that can no longer make a flush is *spent*: only the ranks of its cards matter, which merges
more hands. If a flush takes both cards, that changes nothing here; if it takes three, and no more
are to come, just the 91 pairs of ranks are left.

>>> suit_classes(Deck(), 1).after_card(live=3).size
91

A hand is a mask of ranks for each suit. Its jokers are the cards that the masks lack.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from math import comb

import numpy as np

from ..arrays import Booleans, Integers
from ..cards.code import ALL_RANKS, JOKERS, PACK_SIZE, RANK_COUNT, SUIT_COUNT
from ..cards.deck import Deck
from ..cards.masks import LENGTH, MASKS, cards_of, mask_of
from .symmetry import Block, Symmetry, jokers_of, ranks_by_suit

CANNOT_COME = -1
_CHUNK = 1 << 10
"""Classes whose links are worked on at once, so that they stay in the processor's cache."""
_CARD_MASKS = np.kron(
    np.eye(SUIT_COUNT, dtype=np.int32), 1 << np.arange(RANK_COUNT, dtype=np.int32)
)
"""By suit and card, what the card adds to that suit's mask."""
_RANK_DIGITS = np.sum(
    [((MASKS >> rank) & 1) * (SUIT_COUNT + 1) ** rank for rank in range(RANK_COUNT)], 0, np.int32
)
"""By mask, a number with a digit for each rank. Their sum over the suits counts each rank."""
_SORTING_STEPS = {
    1: (),
    2: ((0, 1),),
    3: ((0, 1), (1, 2), (0, 1)),
    4: ((0, 1), (2, 3), (0, 2), (1, 3), (1, 2)),
}
"""The comparisons that put so many things in order."""
_HAS_SPENT_SUITS = 1 << 62


@dataclass(frozen=True, eq=False)
class SuitClasses:
    """Every class of so many cards of a deck. It keeps the classes that have been dealt from it."""

    deck: Deck
    symmetry: Symmetry
    cards: int
    live: int
    """The fewest cards, wild ones included, with which a suit is not spent."""
    keys: Integers
    masks: Integers
    """By class and suit, one hand of each class."""
    hands: Integers
    """How many hands each class holds; with a suit shown, how many pairs of hand and suit."""
    link: Integers
    """For each class that these were dealt from, the class here after each card (or after each
    suit of a block is shown), or `CANNOT_COME`."""
    _after: dict[object, "SuitClasses"] = field(default_factory=dict, repr=False)

    @property
    def size(self) -> int:
        return len(self.keys)

    @cached_property
    def jokers(self) -> Integers:
        """How many jokers each class has."""
        return self.cards - sum((LENGTH[mask] for mask in self.masks.T), np.zeros(1, np.int32))

    @cached_property
    def examples(self) -> Integers:
        """By class and card, the hand of `masks` in rising order."""
        cards = cards_of(self.masks, self.cards)
        if JOKERS[0] in self.deck.dead:
            cards[cards == JOKERS[0]] = JOKERS[1]
        return cards

    def index(self, masks: Integers) -> Integers:
        """The class of each row of four masks."""
        keys = _keys(list(masks.T), self.cards, self.live, self.deck, self.symmetry)
        return np.searchsorted(self.keys, keys)

    def back(self, values: Integers, columns: int | None = None) -> Integers:
        """For each class before, the sum of the values that its links lead to: all of them, or
        only the first so many."""
        padded = np.append(values, 0)  # which is the value at CANNOT_COME
        sums = np.empty(len(self.link), np.int64)
        for rows in chunks(len(self.link), _CHUNK):
            np.einsum("ij->i", padded.take(self.link[rows, :columns]), out=sums[rows])
        return sums

    def forward(self, reach: Integers, columns: int | None = None) -> Integers:
        """For each class here, the sum of `reach` over the links that lead to it."""
        reached, before = np.zeros(self.size + 1, np.int64), np.flatnonzero(reach)
        for rows in chunks(len(before), _CHUNK):
            links = self.link[before[rows], :columns]
            np.add.at(reached, links.ravel(), reach[before[rows]].repeat(links.shape[1]))
        return reached[:CANNOT_COME]

    def after_card(self, live: int = 0) -> "SuitClasses":
        """The classes of one more card, in which a suit of fewer than `live` cards is spent."""
        live = max(live, 0)
        if live not in self._after:
            self._after[live] = self._with_card(live)
        return self._after[live]

    def after_showing(self, block: Block, live: int = 0) -> "SuitClasses":
        """The classes of these hands beside a card of one of a block's suits, which is renamed as
        the block's first. No suit may be spent yet."""
        live = max(live, 0)
        if (block, live) not in self._after:
            turns = np.tile(np.arange(SUIT_COUNT), (len(block), 1))
            turns[:, block] = [block[place:] + block[:place] for place in range(len(block))]
            can_come = np.ones((self.size, len(block)), bool)
            nothing = np.zeros_like(turns, np.int32)
            symmetry = self.symmetry.showing(block)
            self._after[block, live] = self._grouped(can_come, turns, nothing, symmetry, 0, live)
        return self._after[block, live]

    def _with_card(self, live: int) -> "SuitClasses":
        jokers = len(jokers_of(self.deck))
        left = np.zeros((self.size, SUIT_COUNT, 1), np.int16)
        left[:, : self.deck.suits, 0] = ranks_by_suit(self.deck) & ~self.masks[:, : self.deck.suits]
        in_pack = (left & (1 << np.arange(RANK_COUNT, dtype=np.int16))) != 0
        joker_left = self.jokers[:, None] + np.arange(jokers) < jokers
        can_come = np.hstack([in_pack.reshape(self.size, PACK_SIZE), joker_left])
        added = np.pad(_CARD_MASKS.T, ((0, jokers), (0, 0)))
        return self._grouped(can_come, None, added, self.symmetry, 1, live)

    def _grouped(
        self,
        can_come: Booleans,
        turns: Integers | None,
        added: Integers,
        symmetry: Symmetry,
        more: int,
        live: int,
    ) -> "SuitClasses":
        """The classes that links lead to. `can_come` is by class and link. By link and suit,
        `turns` is the suit that takes its place, if any does, and `added` what its mask gains."""
        cards, width = self.cards + more, can_come.shape[1]
        keys = np.empty(can_come.shape, np.int64)
        for rows in chunks(self.size, _CHUNK):
            masks = [
                self.masks[rows][:, [suit] if turns is None else turns[:, suit]] | added[:, suit]
                for suit in range(SUIT_COUNT)
            ]
            keys[rows] = _keys(masks, cards, live, self.deck, symmetry)
        np.putmask(keys, ~can_come, CANNOT_COME)

        order = np.argsort(keys, axis=None)[can_come.size - np.count_nonzero(can_come) :]
        keys = keys.take(order)
        starts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1]))
        keys = keys[starts]
        link = np.full(can_come.size, CANNOT_COME, np.int32)
        link[order] = np.arange(len(keys), dtype=np.int32).repeat(
            np.diff(starts, append=len(order))
        )
        # The first link into a class gives its example, whatever order the sort left them in.
        parent, column = np.divmod(np.minimum.reduceat(order, starts), width)
        examples = (
            self.masks[parent] if turns is None else self.masks[parent[:, None], turns[column]]
        )
        order //= width
        hands = np.add.reduceat(self.hands.take(order), starts)
        if more:
            hands //= cards  # a hand is reached once for each of its cards
        if symmetry.shown_suit is None and hands.sum() != comb(self.deck.size, cards):
            raise ArithmeticError("the suit classes do not add up to the number of hands")
        examples |= added[column]
        link = link.reshape(can_come.shape)
        return SuitClasses(self.deck, symmetry, cards, live, keys, examples, hands, link)


def suit_classes(deck: Deck, cards: int, symmetry: Symmetry | None = None) -> SuitClasses:
    """The classes of so many cards when no suit is spent. By default all like suits are alike."""
    classes = _no_cards(deck, symmetry or Symmetry.of(deck))
    for _ in range(cards):
        classes = classes.after_card()
    return classes


@lru_cache(maxsize=4)
def _no_cards(deck: Deck, symmetry: Symmetry) -> SuitClasses:
    """The owner of all the classes of one deck."""
    masks, key = np.zeros((1, SUIT_COUNT), np.int32), np.zeros(1, np.int64)
    return SuitClasses(deck, symmetry, 0, 0, key, masks, np.ones(1, np.int64), masks[:0])


def chunks(items: int, each: int) -> Iterator[slice]:
    return (slice(start, min(start + each, items)) for start in range(0, items, each))


def _keys(
    masks: Sequence[Integers], cards: int, live: int, deck: Deck, symmetry: Symmetry
) -> Integers:
    """A number for each hand, equal within a class and nowhere else. `masks` is by suit."""
    standing = _standing(mask_of(deck.wild_ranks))
    suits = [standing.take(mask) for mask in masks]
    for block in symmetry.blocks:
        for first, second in _SORTING_STEPS[len(block)]:
            high, low = suits[block[first]], suits[block[second]]
            suits[block[first]], suits[block[second]] = np.maximum(high, low), np.minimum(high, low)
    ranks = [suit & ALL_RANKS for suit in suits]
    keys = ((ranks[0] << RANK_COUNT) | ranks[1]).astype(np.int64) << (2 * RANK_COUNT)
    keys |= (ranks[2] << RANK_COUNT) | ranks[3]
    if not live:
        return keys

    # With two suits spent, the key is the count of each rank, the live suits, and which those are.
    lengths = [suit >> RANK_COUNT for suit in suits]
    needed = live - (cards - sum(lengths)) if deck.has_wilds else live
    live_ranks, which = np.zeros_like(suits[0]), np.zeros_like(suits[0])
    for suit in reversed(range(deck.suits)):
        is_live = (lengths[suit] >= needed) | (suit == symmetry.shown_suit)
        live_ranks >>= is_live * np.int32(RANK_COUNT)
        live_ranks |= (ranks[suit] << RANK_COUNT) * is_live
        which |= is_live * np.int32(1 << suit)
    counts = np.asarray(sum(_RANK_DIGITS.take(mask) for mask in masks), np.int64)
    merged = (counts << (2 * RANK_COUNT + SUIT_COUNT)) | ((live_ranks << SUIT_COUNT) | which)
    return np.where(np.bitwise_count(which) > 2, keys, merged | _HAS_SPENT_SUITS)


@lru_cache(maxsize=8)
def _standing(wild_ranks: int) -> Integers:
    """By mask, what suits are sorted by: their natural cards, and then the mask itself."""
    return (LENGTH[MASKS & ~wild_ranks] << RANK_COUNT) | MASKS
