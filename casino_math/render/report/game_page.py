"""The page for one game: its rules, its tables compared, and each bet in full."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

from ... import __version__
from ...results import Result
from ...rules.bank_bets import BankBet
from ...rules.game import Round
from ...rules.paytable import PayTable
from ...study.bets import analyze_bet, solve_bet
from ...study.charts.derive import derive_chart
from ...study.charts.playback import play_chart, play_strategies
from ...study.risk import band, chance_ahead, volatility_index
from ...study.target import break_even_meter
from ...study.verdicts import Verdict
from ...text.figures import amount, decimal, percent
from ..analysis import figure_table, notes, return_table, strategy_blocks
from ..comparison import PAYS_KEY, figure_grids, pay_grids
from ..document import Block, Grid, Heading, Items, Picture, Text
from ..figures import edge, headline, top_award
from ..strategy import chart_blocks
from ..verdicts import verdict_blocks
from . import plots
from .rules_words import rules_blocks


@dataclass(frozen=True)
class Studied:
    paytable: PayTable
    results: Mapping[str, Result]
    verdicts: Sequence[Verdict]


def game_page(name: str, tables: Sequence[Studied]) -> tuple[list[Block], dict[str, bytes]]:
    """The page's blocks, and its pictures by their paths."""
    first = tables[0].paytable
    paytables = [table.paytable for table in tables]
    names = [paytable.name for paytable in paytables]
    answers = [
        [table.paytable.name, bet, headline(result)]
        for table in tables
        for bet, result in table.results.items()
    ]
    blocks: list[Block] = [
        Heading(first.game.name, 1),
        Grid(("Table", "Bet", "Result"), answers, words=(0, 1, 2)),
        Heading("Rules"),
        *rules_blocks(first.game),
        Heading("Pay tables"),
        *pay_grids(paytables, names),
    ]
    blocks.append(Text(PAYS_KEY if len(tables) > 1 else "Odds are to 1."))
    if len(tables) > 1:
        blocks += figure_grids([(table.paytable, table.results) for table in tables], names)
    pictures = _pictures(name, tables[0])
    for table in tables:
        blocks.append(Heading(table.paytable.name))
        blocks += [Text(table.paytable.notes)] * bool(table.paytable.notes)
        if rules_blocks(table.paytable.game) != rules_blocks(first.game):
            blocks += [Text("With this table's options:"), *rules_blocks(table.paytable.game)[1:]]
        for result in table.results.values():
            shown = [picture for picture, (of, _) in pictures.items() if of is result]
            blocks += _bet_blocks(table.paytable, result, shown)
    verdicts = [verdict for table in tables for verdict in table.verdicts]
    blocks.append(Heading("Published claims"))
    blocks += verdict_blocks(verdicts, 3) if verdicts else [Text("These tables have no claims.")]
    blocks += [Heading("Inputs"), *_provenance(paytables)]
    return blocks, {picture.target: data for picture, (_, data) in pictures.items()}


def _pictures(name: str, table: Studied) -> dict[Picture, tuple[Result, bytes]]:
    """Plots of the first table's leading bet: the one with the most ways to end."""
    paytable = table.paytable
    result = table.results.get("main") or max(table.results.values(), key=lambda r: len(r.outcomes))
    drawn = {
        ("sources", "Where the return comes from"): plots.return_sources(result),
        ("bands", "The return settles with play"): plots.narrowing_bands(result),
    }
    odds = [(t, one) for t, one in paytable.lines_of(result.bet) if one.pay.kind == "odds"]
    odds = [(t, one) for t, one in odds if one.net > 0]
    # Each point is a solve, and a bank-draw solve takes seconds.
    if odds and not isinstance(paytable.game.bets[result.bet], BankBet):
        tuned = odds[len(odds) // 2]  # designers move the middle of a table
        drawn["pay", "The edge against one pay"] = plots.edge_against_pay(paytable, result, *tuned)
    return {
        Picture(title, f"plots/{name}-{kind}.png"): (result, data)
        for (kind, title), data in drawn.items()
    }


def _bet_blocks(paytable: PayTable, result: Result, pictures: list[Picture]) -> list[Block]:
    blocks: list[Block] = [Heading(result.bet, 3), return_table(result), *pictures[:1]]
    blocks += [figure_table(result, break_even_meter(paytable, result)), *notes(paytable, result)]
    blocks += [Text(_award(paytable, result)), *pictures[2:]]
    rules = paytable.game.bets[result.bet]
    if isinstance(rules, Round) and rules.decisions:
        best = solve_bet(paytable, result.bet)
        chart = play_chart(best, derive_chart(best))
        blocks += [Heading("Strategy", 4), *chart_blocks(chart, result)]
        blocks += strategy_blocks(play_strategies(best))
    elif isinstance(rules, BankBet) and result.ties is not None:
        blocks.append(Text("No short chart holds this play: paytable advise values any hand."))
    return [*blocks, Heading("Volatility", 4), *_volatility(result), *pictures[1:2]]


def _award(paytable: PayTable, result: Result) -> str:
    said = f"The top award is {top_award(result)}."
    cap = paytable.limits.cap(result.bet)
    if cap is None:
        return f"{said} No cap is set."
    free = analyze_bet(paytable.with_limits(replace(paytable.limits, max_payout=None)), result.bet)
    cost = free.expected_value - result.expected_value
    return (
        f"{said} The cap holds a win to {amount(cap)} times the {result.unit}. Without it, and "
        f"with play chosen again, the top award is {top_award(free)} and the house edge is "
        f"{edge(free).text} per {result.unit}: the cap adds {percent(cost)}."
    )


def _volatility(result: Result) -> list[Block]:
    def span(low: float, high: float, places: int) -> str:
        return " to ".join(dict.fromkeys(percent(end, places) for end in (low, high)))

    facts = [
        f"Standard deviation: {decimal(result.standard_deviation, 4)}",
        f"Volatility index at 90%: {decimal(volatility_index(result), 4)}",
        *(
            f"Chance of being ahead after {n:,} rounds: {span(*chance_ahead(result, n), 2)}"
            for n in (100, 1000)
        ),
    ]
    rows = [
        [f"{10**n:,}", *(span(*band(result, 10**n, level), 2) for level in (0.9, 0.95))]
        for n in range(3, 8)
    ]
    method = (
        f"The bands are for the return per {result.unit}, by the normal approximation, which is "
        "poor until the top awards have come many times. The chances come from the distribution "
        "itself."
    )
    method += " All of these rest on the estimate." * (result.rounds is not None)
    return [Items(facts), Grid(("Rounds", "90% band", "95% band"), rows, words=()), Text(method)]


def _provenance(paytables: Sequence[PayTable]) -> list[Block]:
    rows = []
    for paytable in paytables:
        options = "".join(f"{name}={one.value}\n" for name, one in paytable.game.options.items())
        digest = sha256((paytable.origin.text + options).encode()).hexdigest()
        rows.append([Path(paytable.origin.source).name, digest])
    return [
        Text(f"Computed by casino-math {__version__}."),
        Grid(("Table", "SHA-256 of its rules, table and options"), rows, words=(0, 1)),
    ]
