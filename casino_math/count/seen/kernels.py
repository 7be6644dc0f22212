"""The loops over every hand of a deck."""

import numpy as np

from ...arrays import Integers
from ..compiled import kernel
from ..ranked import BEATEN, BEATEN_OR_TIED, FIRST_CUT


@kernel
def add_larger(values: Integers, possible: Integers, smaller: Integers, totals: Integers) -> None:
    """Add each hand's value to all the hands that lack one of its cards."""
    for hand in range(len(smaller)):
        if possible[hand]:
            for card in range(smaller.shape[1]):
                totals[smaller[hand, card]] += values[hand]


@kernel
def add_smaller(reach: Integers, possible: Integers, smaller: Integers, totals: Integers) -> None:
    """Add to each hand the reach of all the hands that lack one of its cards."""
    for hand in range(len(smaller)):
        if possible[hand]:
            for card in range(smaller.shape[1]):
                totals[hand] += reach[smaller[hand, card]]


@kernel
def _subsets(cards: Integers, most: int, steps: Integers, sizes: Integers, found: Integers) -> int:
    """Fill in the size and number of each subset of up to `most` cards. Returns how many."""
    count = 1
    for card in cards:
        for smaller in range(count):
            if sizes[smaller] < most:
                sizes[count] = sizes[smaller] + 1
                found[count] = found[smaller] + steps[card, sizes[count]]
                count += 1
    return count


@kernel
def count_standing(
    players: Integers,
    strengths: Integers,
    possible: Integers,
    dealers: Integers,
    dealer_strengths: Integers,
    cuts: Integers,
    steps: Integers,
    standing: Integers,
) -> None:
    """Fill `standing` as `RankedEndings` takes it. Both lists of hands are weakest first.

    The dealer's hands that avoid the player's cards follow, by inclusion-exclusion, from those that
    hold each subset of them. Those counts are kept running, one for each column of `standing`.
    `cuts` says how many of the dealer's hands lie below each band, and adding `steps[card, size]`
    to a subset's number gives that of the subset with one more, higher card.
    """
    most, columns = min(players.shape[1], dealers.shape[1]), standing.shape[1]
    holding = np.zeros((steps[-1, 1 : most + 1].sum() + 1, columns), np.int32)
    sizes, found = np.zeros((2, 1 << max(players.shape[1], dealers.shape[1])), np.int64)
    counted, below = np.zeros((2, columns), np.int64)
    below[FIRST_CUT:], strength = cuts, -1
    for hand in range(len(players)):
        if not possible[hand]:
            continue
        if strengths[hand] != strength:
            strength = strengths[hand]
            below[BEATEN] = np.searchsorted(dealer_strengths, strength)
            below[BEATEN_OR_TIED] = np.searchsorted(dealer_strengths, strength + 1)
            for column in range(columns):
                for dealer in range(counted[column], below[column]):
                    for subset in range(_subsets(dealers[dealer], most, steps, sizes, found)):
                        holding[found[subset], column] += -1 if sizes[subset] % 2 else 1
                counted[column] = below[column]
        subsets = _subsets(players[hand], most, steps, sizes, found)
        for column in range(columns):
            total = 0
            for subset in range(subsets):
                total += holding[found[subset], column]
            standing[hand, column] = total
