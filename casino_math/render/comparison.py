"""`compare`: the pays and figures of several tables, side by side."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..rules.paytable import PayTable
from ..rules.table import line_order
from ..text.figures import pay_words
from .data import SCHEMA, figure_json, table_json
from .document import Block, Grid, Heading, Items, Text, View
from .figures import figures, provisos, result_json, top_award

if TYPE_CHECKING:
    from ..study.analysis import Analysis, Comparison

PAYS_KEY = 'Odds are to 1. A * marks a line that differs; "none" means no such line.'
_ABSENT = "n/a"


def comparison_view(comparison: Comparison) -> View:
    tables = comparison.tables
    paytables = [results.paytable for results in tables]
    numbers = [f"[{n}]" for n in range(1, len(tables) + 1)]
    blocks: list[Block] = [
        Heading("Pay tables compared", 1),
        Items([f"{one.name} ({one.origin.source})" for one in paytables], numbered=True),
        Heading("Pays"),
        *pay_grids(paytables, numbers),
        Text(PAYS_KEY),
        Heading("Figures"),
        *figure_grids(tables, numbers),
    ]
    assumed: dict[str, list[str]] = {}
    for number, results in zip(numbers, tables, strict=True):
        for bet, result in results.items():
            if notes := provisos(result):
                assumed.setdefault(f"{bet}: {notes}", []).append(number)
    if lines := [" ".join([*alike, notes]) for notes, alike in assumed.items()]:
        blocks += [Heading("Assumptions"), Items(lines)]
    entries = [
        table_json(paytable)
        | {
            "pays": {
                name: {line.name: figure_json(line.net) for line in table.lines}
                for name, table in paytable.tables.items()
            },
            "bets": {bet: result_json(result) for bet, result in results.items()},
        }
        for paytable, results in zip(paytables, tables, strict=True)
    ]
    return View(blocks, {"schema": SCHEMA, "tables": entries}, _csv_rows(tables), tables)


def pay_grids(paytables: Sequence[PayTable], headers: Sequence[str]) -> list[Grid]:
    grids = []
    for name in dict.fromkeys(name for one in paytables for name in one.tables):
        rows = [
            [line + " *" * differs, *pays] for line, differs, pays in _pay_rows(paytables, name)
        ]
        grids.append(_present([name, *headers], rows))
    return grids


def figure_grids(tables: Sequence[Analysis], headers: Sequence[str]) -> list[Grid]:
    bets = dict.fromkeys(bet for results in tables for bet in results)
    return [_present([bet, *headers], _figure_rows(tables, bet)) for bet in bets]


def _present(headers: list[str], rows: list[list[str]]) -> Grid:
    """Without the columns of tables that do not have this bet."""
    kept = [n for n, cell in enumerate(rows[0]) if cell != _ABSENT]
    return Grid([headers[n] for n in kept], [[row[n] for n in kept] for row in rows])


def _pay_rows(paytables: Sequence[PayTable], name: str) -> list[tuple[str, bool, list[str]]]:
    tables = [paytable.tables.get(name) for paytable in paytables]
    lines = sorted((line for table in tables if table for line in table.lines), key=line_order)
    rows = []
    for line in dict.fromkeys(line.name for line in lines):
        pays = [
            next((pay_words(one.pay) for one in table.lines if one.name == line), "none")
            if table
            else _ABSENT
            for table in tables
        ]
        rows.append((line, len(set(pays) - {_ABSENT}) > 1, pays))
    return rows


def _figure_rows(tables: Sequence[Analysis], bet: str) -> list[list[str]]:
    results = [results.get(bet) for results in tables]
    shown = [figures(result) if result else {} for result in results]
    rows = []
    for key in next(filter(None, shown)):
        names = {one[key].name for one in shown if one}
        name = names.pop() if len(names) == 1 else "House edge per ante or bet"
        rows.append([name, *(one[key].text if one else _ABSENT for one in shown)])
    awards = [top_award(result).split(", ") if result else [_ABSENT] * 2 for result in results]
    rows.append(["Top award", *(net for net, _ in awards)])
    return [*rows, ["Top award odds", *(odds for _, odds in awards)]]


def _csv_rows(tables: Sequence[Analysis]) -> list[Sequence[object]]:
    paytables = [results.paytable for results in tables]
    rows: list[Sequence[object]] = [("section", "row", "differs", *(p.name for p in paytables))]
    for name in dict.fromkeys(name for one in paytables for name in one.tables):
        for line, differs, pays in _pay_rows(paytables, name):
            rows.append((f"{name} pays", line, "yes" * differs, *pays))
    for bet in dict.fromkeys(bet for results in tables for bet in results):
        results = [results.get(bet) for results in tables]
        assumed = [provisos(r) if r else _ABSENT for r in results]
        for figure, *cells in (*_figure_rows(tables, bet), ["Assumptions", *assumed]):
            rows.append((f"{bet} figures", figure, "yes" * (len({*cells} - {_ABSENT}) > 1), *cells))
    return rows
