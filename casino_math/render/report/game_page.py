"""The page for one game: its rules, its tables compared, and each bet in full."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ... import __version__
from ...rules.wording import RulesInWords, rules_in_words
from ...text.figures import amount, decimal, percent
from ..analysis import figure_table, notes, return_table
from ..comparison import PAYS_KEY, figure_grids, pay_grids
from ..document import Block, Grid, Heading, Items, Picture, Text
from ..figures import edge, headline, top_award
from ..strategy import chart_blocks, strategy_blocks
from ..verdicts import verdict_blocks
from . import plots

if TYPE_CHECKING:
    from ...study.report import BetReport, GameReport, Plots, Span, TableReport

_PICTURES = {
    "sources": "Where the return comes from",
    "bands": "The return settles with play",
    "pay": "The edge against one pay",
}


def game_page(name: str, game: GameReport) -> tuple[list[Block], dict[str, bytes]]:
    """The page's blocks, and its pictures by their paths."""
    tables = game.tables
    paytables = [table.paytable for table in tables]
    names = [paytable.name for paytable in paytables]
    answers = [
        [table.paytable.name, bet, headline(result)]
        for table in tables
        for bet, result in table.analysis.items()
    ]
    usual_rules = rules_in_words(paytables[0].game)
    blocks: list[Block] = [
        Heading(paytables[0].game.name, 1),
        Grid(("Table", "Bet", "Result"), answers, words=(0, 1, 2)),
        Heading("Rules"),
        Text(usual_rules.about),
        *_rules_blocks(usual_rules),
        Heading("Pay tables"),
        *pay_grids(paytables, names),
        Text(PAYS_KEY if len(tables) > 1 else "Odds are to 1."),
    ]
    if len(tables) > 1:
        blocks += figure_grids([table.analysis for table in tables], names)
    drawn = _drawn(game.plots)
    pictures = {kind: Picture(_PICTURES[kind], f"plots/{name}-{kind}.png") for kind in drawn}
    for table in tables:
        blocks.append(Heading(table.paytable.name))
        if table.paytable.notes:
            blocks.append(Text(table.paytable.notes))
        if (rules := rules_in_words(table.paytable.game)) != usual_rules:
            blocks += [Text("With this table's options:"), *_rules_blocks(rules)]
        for bet in table.bets:
            blocks += _bet_blocks(bet, pictures if bet.study.result is game.plots.result else {})
    verdicts = [verdict for table in tables for verdict in table.verdicts]
    blocks.append(Heading("Published claims"))
    blocks += verdict_blocks(verdicts, 3) if verdicts else [Text("These tables have no claims.")]
    blocks += [Heading("Inputs"), *_provenance(tables)]
    return blocks, {pictures[kind].target: data for kind, data in drawn.items()}


def _rules_blocks(rules: RulesInWords) -> list[Block]:
    blocks: list[Block] = [Items(rules.steps, numbered=True)] if rules.steps else []
    if rules.other_bets:
        blocks += [Text("Each of these is a bet of its own:"), Items(rules.other_bets)]
    return blocks


def _drawn(points: Plots) -> dict[str, bytes]:
    drawn = {"sources": plots.return_sources(points), "bands": plots.narrowing_bands(points)}
    if points.edge_curve:
        drawn["pay"] = plots.edge_against_pay(points.result, points.edge_curve)
    return drawn


def _bet_blocks(bet: BetReport, pictures: Mapping[str, Picture]) -> list[Block]:
    def picture(kind: str) -> list[Block]:
        return [pictures[kind]] if kind in pictures else []

    study, result = bet.study, bet.study.result
    blocks: list[Block] = [Heading(result.bet, 3), return_table(result), *picture("sources")]
    blocks += [figure_table(study), *notes(study), Text(_award(bet)), *picture("pay")]
    if bet.chart:
        blocks += [Heading("Strategy", 4), *chart_blocks(bet.chart, result)]
        blocks += strategy_blocks(study.strategies)
    elif result.ties is not None:
        blocks.append(Text("No short chart holds this play: paytable advise values any hand."))
    return [*blocks, Heading("Volatility", 4), *_volatility(bet), *picture("bands")]


def _award(bet: BetReport) -> str:
    result, free = bet.study.result, bet.uncapped
    said = f"The top award is {top_award(result)}."
    cap = bet.study.paytable.limits.cap(result.bet)
    if cap is None or free is None:
        return f"{said} No cap is set."
    cost = free.expected_value - result.expected_value
    return (
        f"{said} The cap holds a win to {amount(cap)} times the {result.unit}. Without it, and "
        f"with play chosen again, the top award is {top_award(free)} and the house edge is "
        f"{edge(free).text} per {result.unit}: the cap adds {percent(cost)}."
    )


def _volatility(bet: BetReport) -> list[Block]:
    def shown(span: Span) -> str:
        return " to ".join(dict.fromkeys(percent(end, 2) for end in span))

    result, volatility, bands = bet.study.result, bet.volatility, bet.volatility.bands
    facts = [
        f"Standard deviation: {decimal(result.standard_deviation, 4)}",
        f"Volatility index at 90%: {decimal(volatility.index, 4)}",
    ]
    for rounds, chance in volatility.chances_ahead.items():
        facts.append(f"Chance of being ahead after {rounds:,} rounds: {shown(chance)}")
    headers = ("Rounds", *(f"{level:.0%} band" for level in bands.spans))
    rows = [
        [f"{count:,}", *(shown(spans[place]) for spans in bands.spans.values())]
        for place, count in enumerate(bands.rounds)
    ]
    method = (
        f"The bands are for the return per {result.unit}, by the normal approximation, which is "
        "poor until the top awards have come many times. The chances come from the distribution "
        "itself."
    )
    if result.rounds is not None:
        method += " All of these rest on the estimate."
    return [Items(facts), Grid(headers, rows, words=()), Text(method)]


def _provenance(tables: Sequence[TableReport]) -> list[Block]:
    rows = [[Path(table.paytable.origin.source).name, table.digest] for table in tables]
    return [
        Text(f"Computed by casino-math {__version__}."),
        Grid(("Table", "SHA-256 of its rules, table and options"), rows, words=(0, 1)),
    ]
