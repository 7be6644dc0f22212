"""`analyze` and `compare`: every figure of each bet of some tables."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from ..results import Result
from ..rules.paytable import PayTable
from ..solver.solved import Solved
from ..tabular import Record, Tabular
from .bets import solve_each, wagered_result
from .progressive import break_even_meter

if TYPE_CHECKING:
    from .charts.playback import Played


@dataclass(frozen=True)
class BetStudy:
    paytable: PayTable
    result: Result
    break_even_meter: Fraction | None
    strategies: Mapping[str, Played]
    """Those that the file holds, played as written."""


class Analysis(Tabular, dict[str, Result]):
    """A dict of one table's results, by the bet's name."""

    def __init__(self, paytable: PayTable, studies: Iterable[BetStudy]) -> None:
        self.paytable = paytable
        self.studies = {study.result.bet: study for study in studies}
        super().__init__({bet: study.result for bet, study in self.studies.items()})

    def records(self) -> list[Record]:
        """A row of figures for each bet."""
        return [{"table": self.paytable.name} | result.summary() for result in self.values()]

    def caption(self) -> str:
        return "; ".join([self.paytable.name, *(result.caption() for result in self.values())])


@dataclass(frozen=True, repr=False)
class Comparison(Tabular):
    """The analyses of several tables, in the order given."""

    tables: tuple[Analysis, ...]

    def records(self) -> list[Record]:
        """A row of figures for each bet of each table."""
        return [record for analysis in self.tables for record in analysis.records()]

    def caption(self) -> str:
        bets = dict.fromkeys(bet for analysis in self.tables for bet in analysis)
        return f"{len(self.tables)} tables, on {', '.join(bets)}"


def analyze_tables(paytables: Sequence[PayTable], bet: str | None = None) -> list[Analysis]:
    """Each table's bets, or only the one named. The tables of a game are counted together."""
    bets = [bet] if bet else dict.fromkeys(name for table in paytables for name in table.bets)
    studies: list[dict[str, BetStudy]] = [{} for _ in paytables]
    for name in bets:
        places = [place for place, paytable in enumerate(paytables) if name in paytable.bets]
        batch = solve_each([paytables[place] for place in places], name)
        for place, solved in zip(places, batch, strict=True):
            studies[place][name] = study_bet(solved)
    return [
        Analysis(paytable, (found[name] for name in paytable.bets if name in found))
        for paytable, found in zip(paytables, studies, strict=True)
    ]


def study_bet(solved: Solved) -> BetStudy:
    paytable, result = solved.paytable, wagered_result(solved)
    strategies: Mapping[str, Played] = {}
    if paytable.strategies:
        from .charts.playback import play_strategies

        strategies = play_strategies(solved)
    return BetStudy(paytable, result, break_even_meter(paytable, result), strategies)
