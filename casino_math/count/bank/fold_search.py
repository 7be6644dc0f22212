"""The search for the banks that one graph folds. A bank is a set of its vertices, and the bank's
worth is the sum of what its edges gain."""

from typing import NamedTuple

import numpy as np

from ...arrays import Bytes, Integers
from ..compiled import kernel
from .folding import FoldRule
from .graphs import Graph

FOLDS, TIES, DRAWS = range(3)
"""The measures of a set of banks: those folded, those that tie, and from `DRAWS` on, the draws of
the folded ones on each level."""


class Found(NamedTuple):
    in_all: Integers
    """By measure."""
    by_pair: Integers
    """By group, group and measure: each bank counted once for each ordered pair of its cards."""


def search(graph: Graph, rule: FoldRule, with_draws: bool) -> Found:
    """The banks that are not worth more than a fold. Leaving out their draws is quicker."""
    gains = np.array(rule.gain_of_level)[graph.levels]
    # The search ends soonest if the groups that gain most come first.
    order = np.argsort(-(gains @ graph.sizes.astype(float)), kind="stable")
    square = np.ix_(order, order)
    measures = DRAWS + len(rule.gain_of_level) if with_draws else DRAWS
    in_order, by_pair = np.zeros((2, *gains.shape, measures), np.int64)
    in_all = _search(
        graph.sizes[order],
        graph.levels[square],
        gains[square],
        rule.layout.bank,
        rule.even,
        rule.folds_ties,
        in_order,
    )
    by_pair[square] = in_order + in_order.transpose(1, 0, 2)
    return Found(in_all, by_pair)


@kernel
def _search(
    sizes: Integers,
    levels: Bytes,
    gains: Integers,
    bank: int,
    even: int,
    folds_ties: bool,
    by_pair: Integers,
) -> Integers:
    """Build each bank card by card, in the order of the groups. No gain is negative, so a part of
    a bank that is already too good is taken no further."""
    groups, measures = len(sizes), by_pair.shape[2]
    cards_from = np.zeros(groups + 1, np.int64)
    for now in range(groups - 1, -1, -1):
        cards_from[now] = cards_from[now + 1] + sizes[now]
    # Each is by the number of cards chosen so far.
    group = np.zeros(bank + 1, np.int64)  # the group of the next card
    run = np.ones(bank + 1, np.int64)  # how many of that group it would make
    ways = np.ones(bank + 1, np.int64)  # the ways to choose such cards
    gain = np.zeros(bank + 1, np.int64)  # what they gain among themselves
    offer = np.zeros((bank + 1, groups), np.int64)  # what a card of each group would add
    draws = np.zeros((bank + 1, measures), np.int64)  # their draws on each level
    found = np.zeros((bank + 1, measures), np.int64)  # the banks that begin with them

    chosen = 0
    while True:
        now, has_banks = group[chosen], False
        if now == groups or cards_from[now] - (run[chosen] - 1) < bank - chosen:
            if chosen == 0:
                break
            has_banks = found[chosen, FOLDS] + found[chosen, TIES] > 0
            chosen -= 1
            now = group[chosen]
        elif gain[chosen] + offer[chosen, now] <= even and run[chosen] <= sizes[now]:
            total = gain[chosen] + offer[chosen, now]
            sets = ways[chosen] * (sizes[now] - run[chosen] + 1)
            if run[chosen] > 1:
                sets //= run[chosen]
            if measures > DRAWS:
                for measure in range(DRAWS, measures):
                    draws[chosen + 1, measure] = draws[chosen, measure]
                for earlier in range(chosen):
                    draws[chosen + 1, DRAWS + levels[group[earlier], now]] += 1
            if chosen + 1 == bank:
                has_banks, folded = True, sets if total < even or folds_ties else 0
                found[bank, FOLDS], found[bank, TIES] = folded, sets if total == even else 0
                for measure in range(DRAWS, measures):
                    found[bank, measure] = folded * draws[bank, measure]
            else:
                least = even + 1
                for other in range(now, groups):
                    offer[chosen + 1, other] = offer[chosen, other] + gains[now, other]
                    least = min(least, offer[chosen + 1, other])
                if total + least * (bank - chosen - 1) <= even:
                    chosen += 1
                    group[chosen], run[chosen] = now, run[chosen - 1] + 1
                    ways[chosen], gain[chosen] = sets, total
                    for measure in range(measures):
                        found[chosen, measure] = 0
                    continue
        if has_banks:
            for measure in range(measures):
                more = found[chosen + 1, measure]
                if more:
                    found[chosen, measure] += more
                    for earlier in range(chosen):
                        by_pair[group[earlier], now, measure] += more
        group[chosen], run[chosen] = now + 1, 1
    in_all: Integers = found[0]
    return in_all
