"""`report`: all the figures of a report, and the points of its plots."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from hashlib import sha256
from itertools import product
from math import prod
from pathlib import Path

from ..errors import InputError
from ..progress import track
from ..read.loader import with_options
from ..results import Result
from ..rules.paytable import PayTable
from ..rules.table import Line
from ..solver.solved import Solved
from .analysis import Analysis, BetStudy, study_bet
from .bets import analyze_bet, solve_bet, solve_each
from .charts.derive import derive_chart
from .charts.playback import Played, play_chart
from .risk import band, chance_ahead, volatility_index
from .strategy import has_chart
from .verdicts import Verdict, verify_claims

Span = tuple[float, float]
_CONFIDENCES = (0.9, 0.95)
_SESSIONS = (100, 1000)
_TABLED_ROUNDS = tuple(10**power for power in range(3, 8))
_PLOTTED_ROUNDS = tuple(10 ** (3 + step / 20) for step in range(81))
_MOST_READINGS = 12
_MOST_SECONDS_A_POINT = 2


@dataclass(frozen=True)
class Bands:
    """Where the return falls after so many rounds."""

    rounds: Sequence[float]
    spans: Mapping[float, Sequence[Span]]
    """By confidence: the span after each of the `rounds`."""


@dataclass(frozen=True)
class Volatility:
    index: float
    chances_ahead: Mapping[int, Span]
    """By the rounds played: bounds on the chance of a net win."""
    bands: Bands


@dataclass(frozen=True)
class EdgeCurve:
    line: Line
    points: tuple[tuple[Fraction, Fraction | None], ...]
    """Pays, each with its house edge: None where the player takes back every wager."""


@dataclass(frozen=True)
class Plots:
    result: Result
    sources: Mapping[str, Fraction]
    """Each line's part of the return, over all the stakes and showdowns that it comes with."""
    bands: Bands
    edge_curve: EdgeCurve | None


@dataclass(frozen=True)
class BetReport:
    study: BetStudy
    uncapped: Result | None
    """With play chosen again. None where there is no cap."""
    chart: Played | None
    volatility: Volatility


@dataclass(frozen=True)
class Readings:
    """The leading bet under every setting of its options, which is where readings differ."""

    options: tuple[str, ...]
    results: Mapping[tuple[str, ...], Result]


@dataclass(frozen=True)
class TableReport:
    analysis: Analysis
    bets: tuple[BetReport, ...]
    verdicts: tuple[Verdict, ...]
    readings: Readings | None
    digest: str
    """The SHA-256 of the rules, the table and the options."""

    @property
    def paytable(self) -> PayTable:
        return self.analysis.paytable


@dataclass(frozen=True)
class GameReport:
    source: str
    """The shipped game's name, or the path of the rules file."""
    tables: tuple[TableReport, ...]
    plots: Plots
    """Of the first table's leading bet."""


def by_game(paytables: Sequence[PayTable]) -> dict[str, list[PayTable]]:
    """The tables, by the source of their rules."""
    games: dict[str, list[PayTable]] = {}
    for paytable in paytables:
        games.setdefault(paytable.origin.rules.place.source, []).append(paytable)
    return games


def report_study(games: Mapping[str, Sequence[PayTable]]) -> list[GameReport]:
    reports = []
    for source, paytables in track(games.items(), len(games), "Studying games"):
        tables = tuple(map(_table_report, paytables))
        reports.append(GameReport(source, tables, _plots(tables[0].analysis)))
    return reports


def _table_report(paytable: PayTable) -> TableReport:
    bets = tuple(_bet_report(solve_bet(paytable, bet)) for bet in paytable.bets)
    analysis = Analysis(paytable, (bet.study for bet in bets))
    verdicts = verify_claims(paytable) if paytable.claims else []
    # A report is passed on, so it names files without the folders that they lay in.
    named = tuple(replace(verdict, table=Path(verdict.table).name) for verdict in verdicts)
    readings = _readings(paytable, _leading(analysis).bet) if paytable.notes else None
    options = "".join(f"{name}={option.value}\n" for name, option in paytable.game.options.items())
    digest = sha256((paytable.origin.text + options).encode()).hexdigest()
    return TableReport(analysis, bets, named, readings, digest)


def _bet_report(solved: Solved) -> BetReport:
    study = study_bet(solved)
    paytable, result = study.paytable, study.result
    uncapped = None
    if paytable.limits.cap(result.bet) is not None:
        limits = replace(paytable.limits, max_payout=None, max_payouts={})
        uncapped = analyze_bet(paytable.with_limits(limits), result.bet)
    chart = play_chart(solved, derive_chart(solved)) if has_chart(solved) else None
    ahead = {rounds: chance_ahead(result, rounds) for rounds in _SESSIONS}
    volatility = Volatility(volatility_index(result), ahead, _bands(result, _TABLED_ROUNDS))
    return BetReport(study, uncapped, chart, volatility)


def _bands(result: Result, rounds: Sequence[float]) -> Bands:
    spans = {level: [band(result, count, level) for count in rounds] for level in _CONFIDENCES}
    return Bands(rounds, spans)


def _leading(analysis: Analysis) -> Result:
    """The bet that a command takes if none is named, or else the one with the most ways to end."""
    with suppress(InputError):
        return analysis[analysis.paytable.bet_named(None)]
    return max(analysis.values(), key=lambda result: len(result.outcomes))


def _plots(analysis: Analysis) -> Plots:
    result = _leading(analysis)
    sources: dict[str, Fraction] = {}
    for outcome in result.outcomes:
        lines = ", ".join(dict.fromkeys(name for (_, name), _ in outcome.paid_by))
        name = "fold" if outcome.folded else lines or outcome.label.partition(" (")[0]
        sources[name] = sources.get(name, 0) + outcome.probability * outcome.net
    curve = _edge_curve(analysis.paytable, result.bet)
    return Plots(result, sources, _bands(result, _PLOTTED_ROUNDS), curve)


def _edge_curve(paytable: PayTable, bet: str) -> EdgeCurve | None:
    lines = paytable.lines_of(bet)
    odds = [(table, line) for table, line in lines if line.pay.kind == "odds" and line.net > 0]
    if not odds or solve_bet(paytable, bet).seconds > _MOST_SECONDS_A_POINT:
        return None
    table, line = odds[len(odds) // 2]  # designers move the middle of a table
    pays = [line.pay.amount * Fraction(step, 16) for step in range(1, 33)]
    trials = solve_each([paytable.with_pay(table, line, pay) for pay in pays], bet)
    edges = (trial.result.house_edge() if trial.result.has_edge() else None for trial in trials)
    return EdgeCurve(line, tuple(zip(pays, edges, strict=True)))


def _readings(paytable: PayTable, bet: str) -> Readings | None:
    declared = paytable.game.options
    options = {name: declared[name].values for name in paytable.game.stated_options}
    options = {name: values for name, values in options.items() if values}
    if not options or prod(map(len, options.values())) > _MOST_READINGS:
        return None
    results = {}
    for values in product(*options.values()):
        with suppress(InputError):  # not every setting makes a game
            table = with_options(paytable, dict(zip(options, values, strict=True)))
            results[values] = analyze_bet(table, bet)
    return Readings(tuple(options), results)
