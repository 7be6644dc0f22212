"""`strategy`: the best play as a chart with its cost, or as every class of hand."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import numpy as np

from ..cards.code import card_names, rank_of
from ..errors import InputError
from ..results import Result
from ..rules.paytable import PayTable
from ..solver.solved import DecisionTable, Solved
from ..tabular import Record, Tabular, exactly
from ..text.figures import percent
from .bets import wagered_result
from .charts.derive import derive_chart
from .charts.playback import Played, play_chart, play_strategies

Cell = str | int | float | None


@dataclass(frozen=True, repr=False)
class Strategy(Tabular):
    """A chart derived from the best play, and the file's own strategies, each with its cost."""

    paytable: PayTable
    optimum: Result
    chart: Played
    strategies: Mapping[str, Played]

    def records(self) -> list[Record]:
        """A row for each rule of the chart."""
        return [
            {"decision": decision, "rule": rule, **exactly("share", share)}
            for decision, rules in self.chart.rules.items()
            for rule, share in rules.items()
        ]

    def caption(self) -> str:
        return f"{self.paytable.name}, a chart that costs {percent(self.chart.cost)} of the ante"


def strategy_study(best: Solved) -> Strategy:
    chart = play_chart(best, derive_chart(best))
    return Strategy(best.paytable, wagered_result(best), chart, play_strategies(best))


def has_chart(best: Solved) -> bool:
    """Whether the bet has decisions that a chart could hold."""
    try:
        return bool(best.decisions)
    except InputError:
        return False


@dataclass(frozen=True, repr=False)
class HandClasses(Tabular):
    """Every class of hand at every decision, with the value of each action."""

    tables: Sequence[DecisionTable]

    @property
    def actions(self) -> list[str]:
        names = (action.name for table in self.tables for action in table.decision.actions)
        return list(dict.fromkeys(names))

    @property
    def headers(self) -> list[str]:
        about = ["decision", "staked", "hand", "dealer", "combinations", "reached", "best"]
        return [*about, *self.actions, *(f"{name} exact" for name in self.actions)]

    def rows(self) -> Iterator[Sequence[Cell]]:
        """One at a time, as there may be millions."""
        for table in self.tables:
            if len(table.actions) > 1:
                yield from _class_rows(table, self.actions)

    def records(self) -> list[Record]:
        headers = self.headers
        return [dict(zip(headers, row, strict=True)) for row in self.rows()]

    def caption(self) -> str:
        decisions = dict.fromkeys(table.decision.name for table in self.tables)
        return f"every class of hand at {', '.join(decisions)}"


def _class_rows(table: DecisionTable, actions: list[str]) -> Iterator[Sequence[Cell]]:
    names = [action.name for action in table.actions]
    columns = [actions.index(name) for name in names]
    states = np.flatnonzero(table.combinations)
    seen, is_open = table.examples(states), table.is_open(states)
    values, denominator = table.values(states)
    as_fraction = cache(lambda total: str(Fraction(total, denominator)))
    hands, combinations, reach, chosen = seen.hand, table.combinations, table.reach, table.chosen
    total_staked = table.stakes.total
    staked = int(total_staked) if total_staked.denominator == 1 else float(total_staked)
    for place, state in enumerate(states):
        decimals: list[Cell] = [None] * len(actions)
        fractions: list[Cell] = [None] * len(actions)
        for column, total, may in zip(columns, values[:, place], is_open[:, place], strict=True):
            if may:
                decimals[column], fractions[column] = total / denominator, as_fraction(total)
        hand = card_names(sorted(hands[place].tolist(), key=lambda card: -rank_of(card)))
        dealer = card_names(seen.dealer[place].tolist())
        reached = "yes" if reach[state] else "no"
        about = (table.decision.name, staked, hand, dealer, int(combinations[state]), reached)
        yield (*about, names[chosen[state]], *decimals, *fractions)
