"""How many of the dealer's hands are below a longest flush.

A hand is below a flush of L cards when every suit is: it has fewer than L cards, or L lower ones.
So each suit has a polynomial, whose term in x**k counts its ways to give k cards, and the count is
one term of their product. Only the term in x**L depends on which ranks are left.

From two suits of queen, king and ace, the two-card hands below king-queen suited are the nine with
a card of each suit. Below ace-king suited there are four more:

>>> from casino_math.cards.masks import mask_of
>>> left, suit = mask_of([10, 11, 12]), [mask_of([10, 11]), mask_of([11, 12])]
>>> hands_below(np.array([[left, left, 0, 0]] * 2), 2, np.array(suit), cards=2).tolist()
[9, 13]
"""

from functools import lru_cache
from math import comb

import numpy as np

from ...arrays import Integers
from ...cards.code import RANK_COUNT, SUIT_COUNT
from ...cards.masks import HEIGHT, LENGTH
from ..compiled import kernel

_BINOMIALS = np.array([[comb(n, k) for k in range(RANK_COUNT + 1)] for n in range(RANK_COUNT + 1)])


def hands_below(left: Integers, length: int, floors: Integers, cards: int) -> Integers:
    """For each row of the four suits' masks of ranks `left`, the hands of so many cards that are
    below a flush of `length` cards whose mask is that row's floor.

    Every row must have as many ranks left in each suit as the first has.
    """
    left, floors = (np.ascontiguousarray(masks, np.int32) for masks in (left, floors))
    counts = np.empty(len(left), np.int32)
    weights = _weights(tuple(LENGTH[left[0]].tolist()), length, cards)
    _count(
        left, length, floors, weights, LENGTH, HEIGHT, _BINOMIALS, np.empty_like(weights), counts
    )
    return counts


@lru_cache(maxsize=1024)
def _weights(left: tuple[int, ...], length: int, cards: int) -> Integers:
    """By the set of suits that give `length` cards, as a bit mask: the ways in which the other
    suits give the rest of the hand, each with fewer."""
    weights = np.zeros(1 << SUIT_COUNT, np.int64)
    for long_suits in range(len(weights)):
        product = np.ones(1, np.int64)
        for suit, ranks in enumerate(left):
            if not (long_suits >> suit) & 1:
                product = np.convolve(product, _BINOMIALS[ranks, :length])
        rest = cards - length * long_suits.bit_count()
        weights[long_suits] = product[rest] if 0 <= rest < len(product) else 0
    return weights


@kernel
def _count(
    left: Integers,
    length: int,
    floors: Integers,
    weights: Integers,
    ranks_in: Integers,
    height: Integers,
    binomials: Integers,
    terms: Integers,
    counts: Integers,
) -> None:
    """Each suit in turn is multiplied into `terms`, which starts as the weights: a set with that
    suit in it, times the suit's lower flushes, is added to the same set without it."""
    for row in range(len(left)):
        for long_suits in range(len(weights)):
            terms[long_suits] = weights[long_suits]
        for suit in range(SUIT_COUNT - 1, -1, -1):
            # A lower flush shares the floor's top ranks, and then goes on below the next one.
            lower, wanted, floor = 0, length, floors[row]
            while floor and wanted >= 0:
                top = 1 << (height[floor] - 1)
                lower += binomials[ranks_in[left[row, suit] & (top - 1)], wanted]
                if not left[row, suit] & top:
                    break
                floor, wanted = floor ^ top, wanted - 1
            for others in range(1 << suit):
                terms[others] += lower * terms[others + (1 << suit)]
        counts[row] = terms[0]
