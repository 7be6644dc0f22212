"""The best discard of one hand, from each discard's weight on each line.

Floating point only sets aside the discards that are clearly worse. Integers settle the rest.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...hands.strength import Array
from ..compiled import kernel
from .limbs import BITS, limbs_for, split

# A rough mean is at most 1. It adds a few hundred terms at most, each rounded at 2**-53.
_CLEARLY = 2.0**-40


class Prices(NamedTuple):
    """The pays of several tables that have the same lines."""

    moments: Array
    """By table: the pays and their squares, by limb and line."""
    rough: Array
    """By table and line: the pay as a share of the top pay, per unit of weight."""

    @classmethod
    def of(cls, tables: Sequence[Sequence[int]], total: int) -> "Prices":
        """Pays are whole numbers from 0 up, and `total` is the weight of all draws."""
        limbs = limbs_for(max(map(max, tables)) ** 2)
        moments = [[split([pay**n for pay in pays], limbs) for n in (1, 2)] for pays in tables]
        rough = [[pay / (max(pays) * total or 1) for pay in pays] for pays in tables]
        return cls(np.array(moments), np.array(rough))


@kernel
def rough_means(ways: Array, rough: Array, room: Array, means: Array) -> None:
    """Fill `means`, by table and discard, for one layer."""
    discards, limbs, lines = ways.shape
    for discard in range(discards):
        for line in range(lines):
            weight = 0.0
            for limb in range(limbs - 1, -1, -1):
                weight = weight * (1 << BITS) + ways[discard, limb, line]
            room[line, discard] = weight
    for table in range(len(rough)):
        for discard in range(discards):
            mean = 0.0
            for line in range(lines):
                mean += room[line, discard] * rough[table, line]
            means[table, discard] = mean


@kernel
def best_discard(
    ways: Array, means: Array, layers: Array, table: int, prices: Prices, room: Array
) -> tuple[int, bool]:
    """The first discard of the highest mean and then the lowest variance; and if means tie."""
    top = 0.0
    for discard in range(means.shape[2]):
        mean = 0.0
        for layer in layers:
            mean += means[layer, table, discard]
        room[0, discard], top = mean, max(top, mean)
    best, tied = -1, False
    for discard in range(means.shape[2]):
        if room[0, discard] < top - _CLEARLY:
            continue
        gain = 1 if best < 0 else _sign(ways, layers, discard, best, prices.moments[table, 0])
        if gain > 0:
            best, tied = discard, False
        elif gain == 0:
            tied = True
            if _sign(ways, layers, discard, best, prices.moments[table, 1]) < 0:
                best = discard
    return best, tied


@kernel
def _sign(ways: Array, layers: Array, one: int, other: int, pays: Array) -> int:
    """The exact sign of one discard's sum of weight times pay, less the other's."""
    limbs, above, rest = ways.shape[2], 0, 0
    for place in range(limbs + len(pays) - 1):
        for limb in range(max(place - len(pays) + 1, 0), min(place + 1, limbs)):
            for layer in layers:
                for line in range(ways.shape[3]):
                    gap = ways[layer, one, limb, line] - ways[layer, other, limb, line]
                    above += gap * pays[place - limb, line]
        rest |= above & (1 << BITS) - 1
        above >>= BITS
    return -1 if above < 0 else int(above > 0 or rest > 0)
