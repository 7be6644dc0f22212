"""What a chart costs, played exactly as it is written."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from ...results import Result
from ...rules.chart import Chart
from ...solver.solved import Solved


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


def play_chart(best: Solved, chart: Chart) -> Played:
    played = best.under(chart)
    shares = played.rule_shares
    decisions = dict.fromkeys(table.decision for table in played.decisions)
    limits = tuple(
        f"{action.name} is open only with {action.hand_words}"
        for decision in decisions
        for action in decision.actions
        if action.hand and decision.name in shares
    )
    cost = best.result.expected_value - played.result.expected_value
    return Played(played.result, cost, shares, limits)


def play_strategies(best: Solved) -> dict[str, Played]:
    """The strategies that the pay-table file holds, which are all for its main bet."""
    charts = best.paytable.strategies if best.result.bet == "main" else {}
    return {name: play_chart(best, chart) for name, chart in charts.items()}
