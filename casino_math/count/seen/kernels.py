"""The loops over every hand of a deck."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from ...arrays import Bytes, Integers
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


class Subsets(NamedTuple):
    """The subsets of a hand's cards. Each but the empty first is a smaller one and a later card."""

    smaller: Bytes
    card: Bytes
    size: Bytes

    @classmethod
    def of(cls, cards: int, most: int) -> "Subsets":
        found = [places for size in range(most + 1) for places in combinations(range(cards), size)]
        rows = [
            (found.index(places[:-1]), places[-1] if places else 0, len(places)) for places in found
        ]
        return cls(*np.array(rows, np.uint8).T.copy())


@kernel
def count_standing(
    players: Bytes,
    strengths: Integers,
    possible: Integers,
    dealers: Bytes,
    dealer_strengths: Integers,
    cuts: Integers,
    mine: Subsets,
    theirs: Subsets,
    steps: Integers,
    standing: Integers,
) -> None:
    """Fill `standing` as `RankedEndings` takes it. Both lists of hands are weakest first.

    The dealer's hands that avoid the player's cards follow, by inclusion-exclusion, from those that
    hold each subset of them. Those counts are kept running, one for each column of `standing`.
    `cuts` says how many of the dealer's hands lie below each band, and adding `steps[card, size]`
    to a subset's number gives that of the subset with one more, higher card.
    """
    most, columns = mine.size.max(), standing.shape[1]
    holding = np.zeros((columns, steps[-1, 1 : most + 1].sum() + 1), np.int32)
    numbers = np.zeros(max(len(mine.size), len(theirs.size)), np.uint32)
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
                    holding[column, 0] += 1
                    for n in range(1, len(theirs.size)):
                        card, size = dealers[dealer, theirs.card[n]], theirs.size[n]
                        numbers[n] = numbers[theirs.smaller[n]] + steps[card, size]
                        holding[column, numbers[n]] += -1 if size % 2 else 1
                counted[column] = below[column]
        for n in range(1, len(mine.size)):
            numbers[n] = numbers[mine.smaller[n]] + steps[players[hand, mine.card[n]], mine.size[n]]
        for column in range(columns):
            total = 0
            for n in range(len(mine.size)):
                total += holding[column, numbers[n]]
            standing[hand, column] = total
