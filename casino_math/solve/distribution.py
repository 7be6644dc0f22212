"""Forward from the first card: how often each state is reached, and each ending."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from math import comb, factorial, lcm

import numpy as np

from ..count.classes import Stage
from ..count.one_shot import count_lines
from ..hands.strength import Array
from ..results import Outcome, Result, merged
from ..rules.game import Deal
from ..rules.paytable import PayTable
from ..text.figures import amount
from .induction import Solution
from .settling import side_bet_ending
from .tree import Branch, Point


def side_bet_result(paytable: PayTable, bet: str) -> Result:
    table, deck = paytable.tables[bet], paytable.game.deck
    assert table.rules.ranking
    ways = count_lines(table.line_of_grade, table.rules.cards, table.rules.ranking, deck)
    deals = comb(deck.size, table.rules.cards)
    outcomes = (
        side_bet_ending(paytable, bet, line, Fraction(ways.get(index, 0), deals))
        for index, line in enumerate((*table.lines, None))
    )
    return Result(bet, merged(outcomes), deals=deals)


def follow(branch: Branch, ways: Array, reached: dict[Point, Array]) -> None:
    """Add the ways that take a branch to those that reach its point."""
    if branch.point and ways.any():
        for stage in branch.stages:
            ways = stage.forward(ways)
        reached[branch.point] = reached[branch.point] + ways if branch.point in reached else ways


def reach(solution: Solution) -> dict[Point, Array]:
    """For each point that play comes to, in order, how many of its `paths` lead to each state."""
    reached: dict[Point, Array] = {}
    follow(solution.tree.opening, np.ones((1, 1), np.int64), reached)
    for point in solution.tree.points:
        for index, branch in enumerate(point.branches if point in reached else ()):
            follow(branch, reached[point] * (solution.choices[point].chosen == index), reached)
    return {point: reached[point] for point in solution.tree.points if point in reached}


def round_result(solution: Solution) -> Result:
    reached = reach(solution)
    played = merged(end for point in reached for end in _endings(solution, point, reached[point]))
    folds = merged(end for point in reached for end in _folds(solution, point, reached[point]))
    outcomes = [*sorted(played, key=_table_order(solution)), *folds]
    labels = [outcome.label for outcome in outcomes]
    return Result(
        "main",
        tuple(
            replace(one, label=f"{one.label} ({amount(one.wagered)} in)")
            if labels.count(one.label) > 1
            else one
            for one in outcomes
        ),
        initial_wager=[solution.tree.opening, *solution.before_the_deal()][-1].stakes.total,
        deals=lcm(_deals(solution, reached), *(one.probability.denominator for one in outcomes)),
        unit="ante",
        ties=_ties(solution, reached) if solution.choices else None,
    )


def _endings(solution: Solution, point: Point, ways: Array) -> Iterator[Outcome]:
    if point.decision is None:
        deals = point.paths * solution.tree.dealer_hands(point.stage)
        cells = solution.cells(point)
        for row, counts in zip(solution.endings[point], solution.dealer_counts(point), strict=True):
            totals = np.zeros(len(row), np.int64)
            np.add.at(totals, cells, np.einsum("ij,ij->j", ways, counts))
            for ending, total in zip(row, totals.tolist(), strict=True):
                yield replace(ending, probability=Fraction(total, deals))


def _folds(solution: Solution, point: Point, ways: Array) -> Iterator[Outcome]:
    for index, branch in enumerate(point.branches):
        if branch.action.folds and point.decision:
            folded = int(np.vdot(ways, solution.choices[point].chosen == index))
            name = point.decision.name
            when = name if name.startswith(("with ", "before ")) else f"at {name}"
            label = "fold" if len(solution.main.decisions) == 1 else f"fold {when}"
            lost = branch.stakes.total
            yield Outcome(label, -lost, Fraction(folded, point.paths), lost, folded=True)


def _table_order(solution: Solution) -> Callable[[Outcome], tuple[int, Fraction, Fraction]]:
    """Highest line first, as the pay table reads; within a line, the best result first."""
    starts = {(t, line.name): line.grades.start for t, line in solution.paytable.lines_of("main")}
    return lambda one: (
        -max((starts[line] for line, _ in one.paid_by), default=-1),
        -one.net,
        one.wagered,
    )


def _deals(solution: Solution, reached: dict[Point, Array]) -> int:
    """The deals of the longest round played, with cards that come together left unordered."""
    last = max(reached, key=lambda point: (point.step, point.stage.cards))
    orders = 1
    for step in solution.main.steps[: last.step]:
        if isinstance(step, Deal) and not step.to_dealer:
            orders *= factorial(step.cards)
    return last.paths // orders * (1 if last.decision else solution.tree.dealer_hands(last.stage))


def _ties(solution: Solution, reached: dict[Point, Array]) -> int:
    """Hands, with the shown card if any, that meet a tie: each counted once for a decision."""
    tied: dict[tuple[int, Stage], Array] = {}
    for point, ways in reached.items():
        if point.decision:
            here = solution.choices[point].tied & (ways > 0)
            tied[point.step, point.stage] = tied.get((point.step, point.stage), here) | here
    return sum(int(stage.hands[np.nonzero(states)[1]].sum()) for (_, stage), states in tied.items())
