"""The discards of one pattern of ranks, chosen from its layers and added to the totals.

Floating point only sets aside the discards that are clearly worse. Integers settle the rest.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Integers
from ..compiled import inner_kernel
from .layers import Layers, Sheet
from .limbs import BITS, LOW_BITS, carry, limbs_for, split

# A rough mean is at most 1. It adds a few thousand terms at most, each rounded at 2**-53.
_CLEARLY = 2.0**-36


class Prices(NamedTuple):
    """The pays of several tables that have the same lines."""

    pays: Integers
    squares: Integers
    """By table, limb and line."""
    rough: Floats
    """By table and line: the pay as a share of the top pay, per unit of weight."""

    @classmethod
    def of(cls, tables: Sequence[Sequence[int]], total: int) -> "Prices":
        """Pays are whole numbers from 0 up, and `total` is the weight of all draws."""
        limbs = limbs_for(max(map(max, tables)) ** 2)
        return cls(
            np.array([split(pays, limbs) for pays in tables]),
            np.array([split([pay**2 for pay in pays], limbs) for pays in tables]),
            np.array([[pay / (max(pays) * total or 1) for pay in pays] for pays in tables]),
        )


class Totals(NamedTuple):
    """What one part of the hands comes to, by table."""

    ways: Integers
    """By table, limb and line. Each pattern adds under 2**48, so 2**14 of them fit."""
    ties: Integers
    choices: Integers
    """By table and class of hand, the best discard."""


@inner_kernel
def add_by_policy(
    shape: int, shares: Integers, layers: Layers, sheet: Sheet, totals: Totals
) -> None:
    """Add every suiting of the hand, with each discard taken `shares` times."""
    for suiting in range(layers.first_suiting[shape], layers.first_suiting[shape + 1]):
        for layer in layers.of_suiting[suiting, : layers.depth[suiting]]:
            for discard, share in enumerate(shares):
                sheet.taken[layer, discard] += layers.ways[suiting] * share
    _add_taken(layers.first[shape + 1] - layers.first[shape], sheet, totals.ways[0])


@inner_kernel
def add_best(
    shape: int, first_class: int, layers: Layers, prices: Prices, sheet: Sheet, totals: Totals
) -> None:
    """Add every suiting of the hand with its best discard for each table, and note that discard."""
    used, first = layers.first[shape + 1] - layers.first[shape], layers.first_suiting[shape]
    for table in range(len(prices.rough)):
        _rough_means(used, prices.rough[table], sheet)
        for suiting in range(first, layers.first_suiting[shape + 1]):
            parts = layers.of_suiting[suiting, : layers.depth[suiting]]
            hands = layers.ways[suiting]
            best, is_tied = _best_discard(parts, prices.pays[table], prices.squares[table], sheet)
            totals.choices[table, first_class + suiting - first] = best
            if is_tied:
                totals.ties[table] += hands
            for layer in parts:
                sheet.taken[layer, best] += hands
        _add_taken(used, sheet, totals.ways[table])


@inner_kernel
def _rough_means(layers: int, pays: Floats, sheet: Sheet) -> None:
    _, limbs, lines, discards = sheet.ways.shape
    for layer in range(layers):
        for discard in range(discards):
            sheet.means[layer, discard] = 0.0
        scale = 1.0
        for limb in range(limbs):
            for line in range(lines):
                pay = pays[line] * scale
                for discard in range(discards):
                    sheet.means[layer, discard] += sheet.ways[layer, limb, line, discard] * pay
            scale *= 1 << BITS


@inner_kernel
def _best_discard(
    layers: Integers, pays: Integers, squares: Integers, sheet: Sheet
) -> tuple[int, bool]:
    """The first discard of the highest mean and then the lowest variance; and if means tie."""
    sums, top = sheet.sums, 0.0
    for discard in range(len(sums)):
        mean = 0.0
        for layer in layers:
            mean += sheet.means[layer, discard]
        sums[discard], top = mean, max(top, mean)
    best, is_tied = -1, False
    for discard in range(len(sums)):
        if sums[discard] < top - _CLEARLY:
            continue
        if best < 0:
            best = discard
            continue
        differ = _find_gaps(layers, discard, best, sheet)
        gain = _sign(sheet.gaps, pays) if differ else 0
        if gain > 0:
            best, is_tied = discard, False
        elif gain == 0:
            is_tied = True
            if differ and _sign(sheet.gaps, squares) < 0:
                best = discard
    return best, is_tied


@inner_kernel
def _find_gaps(layers: Integers, discard: int, other: int, sheet: Sheet) -> bool:
    """Put one discard's weights less the other's in `sheet.gaps`. False if they are just alike."""
    ways, gaps, differ = sheet.ways, sheet.gaps, False
    for limb in range(len(gaps)):
        for line in range(gaps.shape[1]):
            gap = 0
            if limb < ways.shape[1]:
                for layer in layers:
                    gap += ways[layer, limb, line, discard] - ways[layer, limb, line, other]
            gaps[limb, line] = gap
            differ |= gap != 0
    if differ:
        carry(gaps)
    return differ


@inner_kernel
def _sign(gaps: Integers, pays: Integers) -> int:
    """The exact sign of the sum of gap times pay, by long multiplication."""
    carried = lower_bits = 0
    for place in range(len(gaps) + len(pays) - 1):
        for limb in range(max(place - len(pays) + 1, 0), min(place + 1, len(gaps))):
            for line in range(gaps.shape[1]):
                carried += gaps[limb, line] * pays[place - limb, line]
        lower_bits |= carried & LOW_BITS
        carried >>= BITS
    return -1 if carried < 0 else int(carried > 0 or lower_bits > 0)


@inner_kernel
def _add_taken(layers: int, sheet: Sheet, totals: Integers) -> None:
    """Add each layer's discards as often as they were taken, and clear that count."""
    _, limbs, lines, discards = sheet.ways.shape
    for layer in range(layers):
        for discard in range(discards):
            times = sheet.taken[layer, discard]
            if times == 0:
                continue
            sheet.taken[layer, discard] = 0
            for limb in range(limbs):
                for line in range(lines):
                    wide = sheet.ways[layer, limb, line, discard]
                    totals[limb, line] += times * (wide & LOW_BITS)
                    totals[limb + 1, line] += times * ((wide >> BITS) & LOW_BITS)
                    totals[limb + 2, line] += times * (wide >> (2 * BITS))
