"""How large the counting of a stud game will be, worked out before any of it is done."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, prod

from ..cards.deck import Deck
from .symmetry import Symmetry, jokers_of

# Each of these takes about 2 GB, or the better part of a minute.
MOST_LINKS = 60_000_000
MOST_STATES = 16_000_000
MOST_COUNTS = 110_000_000
MOST_LOOKUPS = 3_000_000_000

_SECONDS_TO_A_LINK, _SECONDS_TO_A_LOOKUP, _SECONDS_TO_A_STATE = 8e-8, 1e-8, 1e-7


@dataclass(frozen=True)
class Cost:
    """The work of one game."""

    links: int
    """From one class to the next, in the largest stage or in the dealer's classes."""
    states: int
    """In the last stage."""
    counts: int = 0
    """That are kept for those states: one for each way to end, or for each hold."""
    lookups: int = 0
    """Of subsets, for the showdown."""

    @property
    def fits(self) -> bool:
        return (
            self.links <= MOST_LINKS
            and self.states <= MOST_STATES
            and self.counts <= MOST_COUNTS
            and self.lookups <= MOST_LOOKUPS
        )

    @property
    def seconds_to_count(self) -> float:
        return self.links * _SECONDS_TO_A_LINK + self.lookups * _SECONDS_TO_A_LOOKUP

    @property
    def seconds_to_solve(self) -> float:
        """With the counts at hand."""
        passes = self.links + self.counts
        return passes * _SECONDS_TO_A_LOOKUP + self.states * _SECONDS_TO_A_STATE


@lru_cache(maxsize=64)
def about_classes(deck: Deck, symmetry: Symmetry, cards: int, live: int = 0) -> int:
    """Roughly how many suit classes there are. The true numbers here are 134,459 and 7,462:

    >>> [about_classes(Deck(), Symmetry.of(Deck()), 5, live) for live in (0, 5)]
    [134459, 7475]
    """
    wild_ranks, jokers = len(deck.wild_ranks), len(jokers_of(deck))
    total = 0
    for wilds in range(min(wild_ranks * deck.suits + jokers, cards) + 1):
        naturals = cards - wilds
        for shape in _shapes(deck.suits, symmetry, naturals, live - wilds):
            live_suits = sum(map(len, shape))
            spent_ranks = wild_ranks if live_suits < deck.suits else 0
            wild_choices = sum(
                comb(wild_ranks * live_suits, suited) * _multisets(spent_ranks, ranked - suited)
                for ranked in range(max(wilds - jokers, 0), wilds + 1)
                for suited in range(ranked + 1)
            )
            total += wild_choices * _classes_of_shape(shape, len(deck.ranks) - wild_ranks, naturals)
    return total


Shape = tuple[tuple[int, ...], ...]
"""For each block, the lengths of its live suits in rising order."""


def _shapes(suits: int, symmetry: Symmetry, cards: int, live: int) -> set[Shape]:
    shapes = set()
    for dealt in combinations_with_replacement(range(suits), cards):
        kept = [s for s in range(suits) if dealt.count(s) >= live or s == symmetry.shown_suit]
        if len(kept) >= suits - 1:
            kept = list(range(suits))
        lengths = ([dealt.count(s) for s in block if s in kept] for block in symmetry.blocks)
        shapes.add(tuple(tuple(sorted(block)) for block in lengths))
    return shapes


def _classes_of_shape(shape: Shape, ranks: int, cards: int) -> int:
    spent_cards = cards - sum(map(sum, shape))
    return _multisets(ranks, spent_cards) * prod(
        _multisets(comb(ranks, length), suits)
        for block in shape
        for length, suits in Counter(block).items()
    )


def _multisets(things: int, chosen: int) -> int:
    return comb(max(things + chosen - 1, 0), chosen)


def subset_count(cards: int, most: int) -> int:
    """How many subsets of up to `most` cards a hand has."""
    return sum(comb(cards, size) for size in range(most + 1))
