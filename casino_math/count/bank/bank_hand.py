"""The best hand in the bank, line by line."""

from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import comb, lcm

import numpy as np

from ...hands.strength import Array
from ...progress import track
from ...rules.bank_layout import Layout
from ..one_shot import count_lines, rank_counts, ways_below
from .hands import RANK_KEY
from .kitty import Sources, kitty_chances


@lru_cache(maxsize=32)
def bank_hands(layout: Layout, line_of_grade: tuple[int, ...], lines: int) -> list[Fraction]:
    """The chance of each of the lines."""
    ranking, deck = layout.ranking, layout.deck
    if layout.blind:
        counted = count_lines(line_of_grade, layout.bank, ranking, deck)
        return [Fraction(counted.get(n, 0), comb(deck.size, layout.bank)) for n in range(lines)]
    starts = [g for g in range(ranking.grades) if not g or line_of_grade[g] != line_of_grade[g - 1]]
    weights, deals = _banks(layout)
    ways, under = [0] * lines, 0
    spans = list(pairwise([*starts, ranking.grades]))
    for start, stop in track(spans, len(spans), "Counting banks"):
        suitings = ways_below(stop, layout.bank, ranking, deck)
        some = np.flatnonzero(suitings)
        below = weights[some] @ suitings[some].astype(object)
        ways[line_of_grade[start]] += below - under
        under = below
    if under != deals:
        raise ArithmeticError("the banks do not add up to the number of deals")
    return [Fraction(n, deals) for n in ways]


@lru_cache(maxsize=1)
def _banks(layout: Layout) -> tuple[Array, int]:
    """For each pattern of `rank_counts`, the weight of one bank with those ranks; and of all."""
    deck = layout.deck
    sources = Sources.of(layout, [layout.others] * (layout.seats - 1) + [layout.own])
    groups = [(deck.suits, int(RANK_KEY[rank])) for rank in sources.in_order(deck.ranks)]
    keys, by_ranks, unit = kitty_chances(groups, layout.bank, sources)

    counts = rank_counts(layout.bank, layout.ranking, deck)
    wanted = counts @ RANK_KEY
    order = np.argsort(wanted)
    weights = np.zeros(len(wanted), object)
    weights[order[np.searchsorted(wanted[order], keys)]] = by_ranks
    sets = np.array([comb(deck.suits, n) for n in range(5)], np.int8)[counts].prod(axis=1)
    sharing = lcm(*np.unique(sets).tolist())
    total = unit * sharing * comb(layout.kitty, layout.bank)
    return weights * (sharing // sets).astype(object), total
