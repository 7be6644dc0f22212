"""`formula`, `solve` and `sweep`."""

from __future__ import annotations

import re
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor
from typing import TYPE_CHECKING

from ..results import Result, base_name
from ..rules.table import Line
from ..tabular import exactly
from ..text.figures import amount, decimal, pay_words, percent
from ..text.numbers import LARGEST, Pay
from .data import SCHEMA, Json, figure_json, optional_json, record_rows
from .document import Block, Grid, Heading, Text, Verbatim, View
from .figures import NO_EDGE, edge, edge_name, provisos

if TYPE_CHECKING:
    from ..study.formula import Formula, Term
    from ..study.sweep import Sweep
    from ..study.target import Target


def _pay(line: Line, pay: Fraction) -> str:
    """A pay of the line's kind, to four places where it is not short."""
    if (pay * 10**4).denominator == 1:
        return pay_words(Pay(pay, line.pay.kind))
    return "about " + pay_words(Pay(round(pay, 4 + 2 * (line.pay.kind == "meter")), line.pay.kind))


def _to_one(line: Line) -> str:
    return ", to 1" * (line.pay.kind == "odds")


def _assumed(result: Result) -> list[Block]:
    said = provisos(result)
    return [Text(f"Assumes {said}.")] if said else []


def formula_view(formula: Formula, latex: bool) -> View:
    result, terms = formula.result, formula.terms
    text, typeset = formula.written(), formula.written(latex=True)
    rows = [
        [term.line.name, pay_words(term.line.pay), percent(term.cost, 6), _holds(term)]
        for term in terms
    ]
    explained = (
        f"One more unit on a line takes its cost off the house edge per {result.unit}. A range is "
        "how far that pay can move, the others fixed, before the best play or the cap changes "
        "the formula."
    )
    if any(term.holds is None for term in terms):
        explained += " Ranges are not sought here: each would take dozens of long counts."
    blocks: list[Block] = [
        Heading(formula.paytable.name, 1),
        Text(
            f"The expected value of {result.bet}, with each symbol its line's pay. Odds are to 1."
        ),
        Verbatim(typeset, "math") if latex else Verbatim(re.sub(" (?=[-+] )", "\n", text)),
        Grid(("Line", "Pays", "One more costs", "Formula holds"), rows, words=(0, 3)),
        Text(explained),
        *_assumed(result),
    ]
    json = {
        "schema": SCHEMA,
        "bet": result.bet,
        "formula": text,
        "latex": typeset,
        "constant": figure_json(formula.constant),
        "lines": [_term_json(term) for term in terms],
        "assumptions": list(result.assumptions),
    }
    constant = {"line": "constant", **exactly("cost", formula.constant)}
    return View(blocks, json, record_rows([*formula.records(), constant]))


def _holds(term: Term) -> str:
    if term.holds is None:
        return "not sought"
    # Ends are rounded inward, so that the range as printed is true.
    low, high = term.holds
    scale = 100 if term.line.pay.kind == "meter" else 1
    unit = "%" * (scale > 1)
    first = amount(Fraction(ceil(low * scale * 10**4), 10**4)) + unit
    if low == high:
        return "at this pay only"
    if high is None:
        return f"{first} and up"
    return f"{first} to {amount(Fraction(floor(high * scale * 10**4), 10**4))}{unit}"


def _term_json(term: Term) -> Json:
    ends = [None if end is None else figure_json(end) for end in term.holds or ()]
    return {
        "line": term.line.name,
        "symbol": term.symbol,
        "pay": figure_json(term.line.pay.amount),
        "cost": figure_json(term.cost),
        "holds": dict(zip(("from", "to"), ends, strict=True)) if ends else None,
    }


def target_view(target: Target) -> View:
    line, result = target.line, target.nearby[0][1]
    goal = f"a house edge of {amount(target.edge * 100)}% {base_name(result, target.per)}"
    pay = target.pay
    if pay is not None:
        said = f"For {goal} on {target.bet}, {line.name} must pay {_pay(line, pay)}"
        said += " to 1" * (line.pay.kind == "odds" and pay > 0)
        said += f" (exactly {pay})" * _pay(line, pay).startswith("about")
        said += f", which is {_pay(line, pay + 1)} for 1." if line.is_for_one else "."
    elif target.nearby[0][0] == LARGEST:
        said = f"No pay on {line.name} gives {goal} on {target.bet}: a cap holds it back, or no "
        said += "hand reaches the line. Even the largest pay leaves this:"
    else:
        said = f"No pay on {line.name} of 0 or more gives {goal} on {target.bet}. The nearest:"
    edges = [
        (pay, edge(there, target.per) if there.has_edge(target.per) else None)
        for pay, there in target.nearby
    ]
    grid = Grid(
        (f"Pay on {line.name}{_to_one(line)}", edge_name(result, target.per)),
        [[_pay(line, pay), figure.text if figure else NO_EDGE] for pay, figure in edges],
    )
    json = {
        "schema": SCHEMA,
        "bet": target.bet,
        "line": line.name,
        "per": target.per,
        "pay": None if target.pay is None else figure_json(target.pay),
        "nearby": [
            {"pay": figure_json(pay), "house_edge": figure.json if figure else None}
            for pay, figure in edges
        ],
        "assumptions": list(result.assumptions),
    }
    return View([Text(said), grid, *_assumed(result)], json, record_rows(target.records()))


def sweep_view(sweep: Sweep) -> View:
    result, axes, rows, per = sweep.result, sweep.axes, sweep.rows, sweep.per
    lines, swept, kept = sweep.names, sweep.swept, sweep.kept
    cells = [
        [
            *(_pay(axis.line, pay) for axis, pay in zip(axes, row.pays, strict=True)),
            NO_EDGE if row.house_edge is None else percent(row.house_edge),
            decimal(row.standard_deviation, 4),
            percent(row.hit_frequency),
        ]
        for row in rows
    ]
    headers = (*lines, edge_name(result, per), "Standard deviation", "Win rate")
    said = f"Tables tried for {result.bet}, each with its own best play: {swept:,}."
    said += f" In the edge band: {kept:,}." * (kept < swept)
    said += f" Shown: {len(rows):,}." * (len(rows) < kept)
    said += " Odds are to 1." * any(axis.line.pay.kind == "odds" for axis in axes)
    # What is chosen before the deal may differ from table to table.
    fixed = tuple(note for note in result.assumptions if not note.startswith("before the deal"))
    blocks: list[Block] = [Text(said), *[Grid(headers, cells, words=())] * bool(rows)]
    tables = [
        {
            "pays": {line: figure_json(pay) for line, pay in zip(lines, row.pays, strict=True)},
            "house_edge": optional_json(row.house_edge),
            "expected_value": figure_json(row.expected_value),
            "standard_deviation": row.standard_deviation,
            "hit_frequency": figure_json(row.hit_frequency),
        }
        for row in rows
    ]
    json = {
        "schema": SCHEMA,
        "bet": result.bet,
        "per": per,
        "swept": swept,
        "assumptions": list(fixed),
        "tables": tables,
    }
    base = base_name(result, per).replace(" ", "_")
    data = [
        (
            *map(float, row.pays),
            None if row.house_edge is None else float(row.house_edge),
            *(row.house_edge, row.standard_deviation, float(row.hit_frequency)),
        )
        for row in rows
    ]
    names = (*lines, f"house_edge_{base}", "exact", "standard_deviation", "hit_frequency")
    return View([*blocks, *_assumed(replace(result, assumptions=fixed))], json, [names, *data])
