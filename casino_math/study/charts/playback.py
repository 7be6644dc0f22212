"""A chart played through the engine exactly as it is written."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ...hands.strength import Array
from ...results import Result
from ...rules.chart import Chart, Rule
from ...rules.conditions import meets
from ...rules.paytable import PayTable
from ...solve.distribution import reach
from ...solve.induction import Solution
from ...solve.tree import Point
from ..bets import solved_result


@dataclass(frozen=True)
class Played:
    result: Result
    cost: Fraction
    """What the chart gives up against the best play, in antes a round."""
    rules: Mapping[str, Mapping[str, Fraction]]
    """For each decision met, each rule's words and the share of all rounds that it decides."""
    limits: tuple[str, ...]
    """The actions that only some hands may take, in words."""

    @property
    def idle_rules(self) -> list[str]:
        """Rules that decide no round, which is seldom what their writer meant."""
        used = {rule for rules in self.rules.values() for rule, share in rules.items() if share}
        written = (rule for rules in self.rules.values() for rule in rules)
        return [rule for rule in dict.fromkeys(written) if rule not in used]


def play_chart(best: Solution, optimum: Result, chart: Chart) -> Played:
    deciding: dict[Point, dict[str, Array]] = {}

    def restrict(point: Point, is_open: list[Array]) -> list[Array]:
        assert point.decision
        rules = chart.get(point.decision.name, ())
        allowed, deciding[point] = apply_rules(best, point, rules, is_open)
        return allowed

    played = Solution(best.paytable, restrict)
    shares: dict[str, dict[str, Fraction]] = {}
    for point, ways in reach(played).items():
        if point.decision and len(point.branches) > 1:
            rules = shares.setdefault(point.decision.name, {})
            for rule in chart.get(point.decision.name, ()):
                rules.setdefault(rule.text, Fraction(0))
            for text, states in deciding[point].items():
                if share := Fraction(int((ways * states).sum()), point.paths):
                    rules[text] = rules.get(text, 0) + share
    result = solved_result(played)
    limits = tuple(
        f"{action.name} is open only with {action.hand_words}"
        for decision in best.main.decisions
        for action in decision.actions
        if action.hand and decision.name in shares
    )
    return Played(result, optimum.expected_value - result.expected_value, shares, limits)


def play_strategies(paytable: PayTable, optimum: Result) -> dict[str, Played]:
    """The strategies that the pay-table file holds."""
    if not paytable.strategies:
        return {}
    best = Solution(paytable)
    return {name: play_chart(best, optimum, chart) for name, chart in paytable.strategies.items()}


def apply_rules(
    solution: Solution, point: Point, rules: tuple[Rule, ...], is_open: list[Array]
) -> tuple[list[Array], dict[str, Array]]:
    """The states in which each branch may be taken, and those that each rule decides.

    Hands that no rule takes get the cheapest action that no rule names. If the rules only say
    "never", or name every action, those hands are played at their best.
    """
    names = [branch.action.name for branch in point.branches]
    named = {rule.action for rule in rules}
    if not all(rule.never for rule in rules):
        cheapest = sorted(point.branches, key=lambda one: (one.stakes.total, one.action.folds))
        unnamed = (one.action.name for one in cheapest if one.action.name not in named)
        rules += tuple(Rule(f"otherwise {name}", name) for name in unnamed)
    allowed = [np.array(states) for states in is_open]
    left = np.ones(point.stage.possible.shape, bool)
    decided: dict[str, Array] = {}
    banned = ~left
    for rule in (rule for rule in rules if rule.action in names):
        index = names.index(rule.action)
        applies = left & allowed[index]
        for condition in rule.conditions:
            applies &= meets(solution, condition, point)
        others = [states for other, states in enumerate(allowed) if other != index]
        if rule.never:
            applies &= np.any(others, axis=0)  # a hand must be left something to do
            allowed[index] &= ~applies
            banned |= applies
        else:
            for states in others:
                states &= ~applies
            left &= ~applies
        decided[rule.text] = decided.get(rule.text, applies) | applies
    return allowed, decided | {"otherwise the best play": left & ~banned}
