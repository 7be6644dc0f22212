"""Backward induction: the value of every action in every state, as integers, and the best one."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

import numpy as np

from ..count.showdown import showdowns
from ..hands.patterns import Band
from ..hands.strength import Array
from ..results import Outcome
from ..rules.game import Paying, Round
from ..rules.paytable import PayTable
from .settling import SHOWDOWNS, round_ending
from .tree import Branch, Point, Tree, grades, strengths

Restriction = Callable[[Point, list[Array]], list[Array]]
"""Narrows, for each branch of a point, the states in which it may be taken."""


@dataclass(frozen=True)
class Choice:
    """A solved decision. Lists run over the point's branches, arrays over its states."""

    values: list[Array]
    """The mean net result of the round, times `denominator`."""
    denominator: int
    open: list[Array]
    chosen: Array
    tied: Array


class Solution:
    """The best play of a main bet under one pay table."""

    def __init__(self, paytable: PayTable, restrict: Restriction | None = None) -> None:
        main = paytable.game.bets["main"]
        assert isinstance(main, Round)
        self.paytable, self.main, self._restrict = paytable, main, restrict
        self.tree = Tree(main, paytable.game.deck)
        self.choices: dict[Point, Choice] = {}

        # Grades that fall on the same line of every table are one cell, and are priced once.
        tables = [paytable.tables[name] for name in main.tables]
        lines = [tuple(t.line_of_grade[g] for t in tables) for g in range(main.ranking.grades)]
        cells = list(dict.fromkeys(lines))
        self.cell_of_grade = np.array([cells.index(line) for line in lines])
        cases = range(len(SHOWDOWNS) if self.tree.dealer_cards else 1)
        self.endings: dict[Point, list[list[Outcome]]] = {
            point: [
                [round_ending(paytable, main, point.stakes, lines.index(c), case) for c in cells]
                for case in cases
            ]
            for point in self.tree.points
            if point.decision is None
        }
        nets = [end.net for rows in self.endings.values() for row in rows for end in row]
        nets += [branch.stakes.total for point in self.tree.points for branch in point.branches]
        self._scale = lcm(*(net.denominator for net in nets))
        self._largest = max(abs(net) for net in nets) * self._scale + 1

        self._values: dict[Point, tuple[Array, int]] = {}
        for point in reversed(self.tree.points):
            self._values[point] = self._decide(point) if point.decision else self._settle(point)
        self._values.clear()

    def before_the_deal(self) -> list[Branch]:
        """The actions taken before any card is seen."""
        taken = [self.tree.opening]
        while not taken[-1].stages and (point := taken[-1].point) and point.decision:
            taken.append(point.branches[self.choices[point].chosen[0, 0]])
        return taken[1:]

    def dealer_counts(self, point: Point) -> Array:
        """Dealer hands by showdown case and state. With no dealer, one of one case."""
        if not self.tree.dealer_cards:
            return np.ones((1, *point.stage.possible.shape), np.int32)
        main = self.main
        return showdowns(
            point.stage,
            self.tree.dealer_cards,
            main.ranking,
            main.qualifier.low if main.qualifier else 0,
        )

    def cells(self, point: Point) -> Array:
        return np.asarray(self.cell_of_grade[grades(point.stage, self.main.ranking)])

    def holds(self, hand: Band | Paying | None, point: Point) -> Array:
        """Which classes of a point meet a condition on the hand."""
        if isinstance(hand, Band):
            strength = strengths(point.stage, self.main.ranking)
            return (hand.low <= strength) & (strength < hand.high)
        if isinstance(hand, Paying):
            table = self.paytable.tables[hand.table]
            meets = np.array([table.pays_on(g) == hand.pays for g in range(table.rules.grades)])
            return np.asarray(meets[grades(point.stage, self.main.ranking)])
        return np.ones(len(point.stage.keys), bool)

    def _dtype(self, deals: int) -> type:
        """Machine integers where a total over so many deals is sure to fit."""
        return np.int64 if self._largest * deals < 1 << 62 else object

    def _settle(self, point: Point) -> tuple[Array, int]:
        """Each state's total over the deals still to come, and how many those are."""
        deals = self.tree.dealer_hands(point.stage)
        nets = [[int(end.net * self._scale) for end in row] for row in self.endings[point]]
        by_class: Array = np.array(nets, self._dtype(deals))[:, self.cells(point)]
        counts = self.dealer_counts(point)
        total = counts[0] * by_class[0]
        for count, net in zip(counts[1:], by_class[1:], strict=True):
            total += count * net
        return total, deals

    def _after(self, branch: Branch) -> tuple[Array, int]:
        if branch.point is None:
            return np.array([[-int(branch.stakes.total * self._scale)]], self._dtype(1)), 1
        values, deals = self._values[branch.point]
        for stage in reversed(branch.stages):
            deals *= stage.unseen + 1
            values = stage.back(values.astype(self._dtype(deals), copy=False))
        return values, deals

    def _decide(self, point: Point) -> tuple[Array, int]:
        totals = [self._after(branch) for branch in point.branches]
        deals = lcm(*(count for _, count in totals))
        shape = point.stage.possible.shape
        values: list[Array] = [
            np.broadcast_to(total.astype(self._dtype(deals), copy=False) * (deals // count), shape)
            for total, count in totals
        ]
        is_open = [
            np.broadcast_to(self.holds(branch.action.hand, point), shape)
            for branch in point.branches
        ]
        allowed = self._restrict(point, is_open) if self._restrict else is_open
        first, *others = self.by_preference(point)
        best, found = values[first], allowed[first]
        chosen, tied = np.full(shape, first, np.int16), np.zeros(shape, bool)
        for index in others:
            better = allowed[index] & (~found | (values[index] > best))
            tied = (tied | allowed[index] & (values[index] == best)) & ~better
            best, found = np.where(better, values[index], best), found | allowed[index]
            np.putmask(chosen, better, index)
        self.choices[point] = Choice(values, deals * self._scale, is_open, chosen, tied)
        return best, deals

    def by_preference(self, point: Point) -> list[int]:
        """A point's branches in the order that wins ties: by money, then as the rules list them."""
        sign = -1 if self.paytable.game.ties_to_more else 1

        def money(index: int) -> tuple[Fraction, int]:
            branch = point.branches[index]
            return sign * branch.stakes.total, sign * -branch.action.folds

        return sorted(range(len(point.branches)), key=money)
