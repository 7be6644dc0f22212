"""`analyze`: the answer, then each bet's return table and figures."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from ..results import Result
from ..text.figures import amount, decimal, one_in
from .data import SCHEMA, Json, optional_json, table_json
from .document import Block, Grid, Heading, Items, Text, View
from .figures import caveats, figures, headline, provisos, result_json, ties_note, top_award
from .strategy import played_json, strategy_blocks

if TYPE_CHECKING:
    from ..study.analysis import Analysis, BetStudy

_UNITS = {"ante": "antes", "bet": "units of this bet"}
_CSV_HEADERS = (
    *("bet", "kind", "name", "net", "combinations", "probability", "one_in"),
    *("value", "exact", "standard_error", "assumptions"),
)


def analysis_view(analysis: Analysis) -> View:
    blocks: list[Block] = [
        Heading(analysis.paytable.name, 1),
        Items([f"{bet}: {headline(result)}" for bet, result in analysis.items()]),
    ]
    bets: Json = {}
    rows: list[Sequence[object]] = [_CSV_HEADERS]
    for bet, study in analysis.studies.items():
        blocks += [Heading(bet), return_table(study.result), figure_table(study)]
        blocks += [*strategy_blocks(study.strategies), *notes(study)]
        rows += _csv_rows(study)
        bets[bet] = result_json(study.result) | {
            "break_even_meter": optional_json(study.break_even_meter),
            "strategies": {name: played_json(played) for name, played in study.strategies.items()},
        }
    json = {"schema": SCHEMA, **table_json(analysis.paytable), "bets": bets}
    return View(blocks, json, rows, [analysis])


def return_table(result: Result) -> Grid:
    """Long figures are shortened, so that the table fits 80 columns. JSON and CSV have them all."""
    grouping = "," if result.deals < 10**12 else ""

    def ways(chance: Fraction) -> list[str]:
        return [f"{int(chance * result.deals):{grouping}}"] * (
            result.deals < 10**17 and result.covariance is None
        )

    rows = []
    for one in result.outcomes:
        chance = one.probability
        shown = [decimal(chance, 8), one_in(chance)]
        if chance < Fraction(1, 10**7):
            shown = [f"{float(chance):.2e}", f"{float(1 / chance):.2e}"]
        share = decimal(chance * one.net, 6, signed=True)
        rows.append([one.label, amount(one.net, signed=True), *ways(chance), *shown, share])
    total = decimal(result.expected_value, 6, signed=True)
    rows.append(["total", "", *ways(Fraction(1)), decimal(1, 8), "", total])
    counted = ["Combinations" if result.rounds is None else "Rounds dealt"] * len(ways(Fraction(1)))
    return Grid(("Outcome", "Pays", *counted, "Probability", "1 in", "Return"), rows)


def figure_table(study: BetStudy) -> Grid:
    result, meter = study.result, study.break_even_meter
    rows = [[figure.name, figure.text] for figure in figures(result).values()]
    rows.append(["Top award", top_award(result)])
    rows += [["Break-even meter", decimal(meter, 2)]] if meter is not None else []
    return Grid(("Figure", "Value" if result.rounds is None else "Estimate"), rows)


def notes(study: BetStudy) -> list[Block]:
    """The unit, the exact value, the assumptions and the tie rule."""
    result = study.result
    said = [f"Money is in {_UNITS[result.unit]}."]
    said += [f"The expected value is exactly {result.expected_value}."] * (result.rounds is None)
    said += [f"This is {caveat}." for caveat in caveats(result)]
    said += [f"Assumes {'; '.join(result.assumptions)}."] * bool(result.assumptions)
    return [Text(" ".join([*said, ties_note(study.paytable, result)]))]


def _csv_rows(study: BetStudy) -> Iterator[Sequence[object]]:
    result, meter, own = study.result, study.break_even_meter, study.strategies
    assumed = provisos(result)

    def figure(name: str, value: Fraction, exact: str, error: float | None) -> Sequence[object]:
        return result.bet, "figure", name, "", "", "", "", float(value), exact, error, assumed

    for one in result.outcomes:
        chance, share = one.probability, one.probability * one.net
        error = result.outcome_error(one)
        yield (
            *(result.bet, "outcome", one.label, str(one.net), result.combinations(chance)),
            *(float(chance), float(1 / chance), float(share)),
            *((str(share), None) if error is None else ("", error * abs(one.net))),
            assumed,
        )
    for shown in figures(result).values():
        yield figure(shown.name, shown.value, shown.exact, shown.error)
    extras = {} if meter is None else {"Break-even meter": meter}
    extras |= {f"House edge per ante, {name}": one.result.house_edge() for name, one in own.items()}
    for name, value in extras.items():
        yield figure(name, value, str(value), None)
