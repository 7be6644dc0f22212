"""A grid of pay tables. Each process counts once, and only chooses again for each table."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import product
from math import prod

from ..errors import InputError
from ..progress import track
from ..results import Result
from ..rules.paytable import PayTable
from ..rules.table import Line
from ..tabular import Record, Tabular, exactly
from ..text.figures import pay_words
from ..text.numbers import percentage
from ..text.pays import pay
from ..text.words import plain, quoted
from ..workers import spread
from .bets import exact_result, solve_bet, solve_each

MOST_TABLES = 100_000
_BATCH = 20
Pays = tuple[Fraction, ...]


@dataclass(frozen=True)
class Axis:
    table: str
    line: Line
    pays: Pays


@dataclass(frozen=True)
class Row:
    pays: Pays
    house_edge: Fraction | None
    """None where the player takes back every wager."""
    expected_value: Fraction
    standard_deviation: float
    hit_frequency: Fraction


@dataclass(frozen=True, repr=False)
class Sweep(Tabular):
    """The tables of a grid that were kept, lowest house edge first."""

    result: Result
    """That of the table as written."""
    axes: tuple[Axis, ...]
    rows: tuple[Row, ...]
    """The first of the `kept` tables."""
    per: str
    swept: int
    kept: int

    @property
    def names(self) -> list[str]:
        """What each axis varies. Where two lines have one name, each is given its table's."""
        names = [axis.line.name for axis in self.axes]
        if len(set(names)) < len(names):
            return [f"{axis.table}.{axis.line.name}" for axis in self.axes]
        return names

    def records(self) -> list[Record]:
        """A row for each table."""
        return [
            {name: float(pay) for name, pay in zip(self.names, row.pays, strict=True)}
            | exactly("house_edge", row.house_edge)
            | exactly("expected_value", row.expected_value)
            | {"standard_deviation": row.standard_deviation}
            | {"hit_frequency": float(row.hit_frequency)}
            for row in self.rows
        ]

    def caption(self) -> str:
        return f"{len(self.rows):,} of {self.swept:,} tables for {self.result.bet}"


def sweep_study(
    paytable: PayTable,
    bet: str,
    axes: Sequence[Axis],
    in_band: Callable[[Fraction], bool] | None,
    top: int | None,
    per: str,
    scheduler: str | None,
) -> Sweep:
    result = exact_result(solve_bet(paytable, bet), "a sweep")
    kept = rows = sweep_grid(paytable, bet, axes, per, scheduler)
    if in_band:
        kept = [row for row in rows if row.house_edge is not None and in_band(row.house_edge)]
    return Sweep(result, tuple(axes), tuple(kept[:top]), per, len(rows), len(kept))


def read_axes(paytable: PayTable, bet: str, texts: Sequence[str]) -> list[Axis]:
    """Each text is LINE=PAYS, with pays as `5..8`, `1..3 by 0.5` or `25, 30, 40`."""
    axes: list[Axis] = []
    for text in texts:
        name, equals, pays = text.partition("=")
        if not equals:
            raise InputError(f"{quoted(text)} has no pays. Write it like flush=5..8.")
        table, line = paytable.line_named(bet, name)
        if any((axis.table, axis.line) == (table, line) for axis in axes):
            raise InputError(f"{quoted(name)} is varied twice. Give its pays in one list.")
        axes.append(Axis(table, line, _pays(plain(pays), line)))
        _check_size(prod(len(axis.pays) for axis in axes))
    return axes


def _pays(text: str, line: Line) -> Pays:
    def amount(one: str) -> Fraction:
        read, is_bare = pay(one), not one.strip("0123456789., ")
        if read.kind != line.pay.kind and not (is_bare and line.pay.kind == "sum"):
            raise InputError(
                f"{quoted(one)} is another kind of pay than {line.quoted} has. "
                f'Write it like "{pay_words(line.pay)}".'
            )
        if 0 < read.amount < 1 and re.search("-|to|:", one) and line.pay.kind == "odds":
            raise InputError(
                f"{quoted(one)} may be odds or a range. Write a range like 5..8, "
                "and such odds as a fraction or a decimal."
            )
        return read.amount

    if span := re.fullmatch(r"(.+?)\.\.(.+?)(?:(?: by | step |\.\.)(.+))?", text):
        if re.search(":(?!1$)", span[2]):
            raise InputError(f"{quoted(text)} is unclear. Write a step like 1..3 by 0.5.")
        unit = Fraction(1, 100 if line.pay.kind == "meter" else 1)
        first, last, step = amount(span[1]), amount(span[2]), amount(span[3]) if span[3] else unit
        if last < first or step <= 0:
            raise InputError(f"{quoted(text)} does not rise. Write it like 5..8, or 1..3 by 0.5.")
        count = int((last - first) / step) + 1
        _check_size(count)
        return tuple(first + step * n for n in range(count))
    if re.fullmatch(r"[0-9]+,[0-9]+|[0-9]{1,3}(,[0-9]{3})+|[0-9,]*,0[0-9][0-9,]*", text):
        raise InputError(
            f"{quoted(text)} may be one pay or a list. Put a space after each comma of a list."
        )
    items = re.split(", |;" if re.search(", |;", text) else ",", text)
    return tuple(dict.fromkeys(amount(item) for item in items))


def read_band(text: str) -> Callable[[Fraction], bool]:
    """A test for edges from LOW..HIGH, ends included. Either end may be left out."""
    band = re.fullmatch(r"(.*?)(?:\.\.| to |(?<=[0-9%]) ?- ?)(.*)", plain(text))
    if not band:
        raise InputError(f"{quoted(text)} is not a band. Write it like 2%..6%, or ..6%.")
    first, last = band[1].strip(), band[2].strip()
    first += "%" * (last.endswith("%") and first[-1:].isdigit())  # "2..6%"
    low, high = (percentage(end) if end else None for end in (first, last))
    if low is not None and high is not None and low > high:
        raise InputError(f"{quoted(text)} does not rise. Put the lower edge first.")
    return lambda edge: (low is None or low <= edge) and (high is None or edge <= high)


def _check_size(tables: int) -> None:
    if tables > MOST_TABLES:
        raise InputError(
            f"{tables:,} tables is past the limit of {MOST_TABLES:,}. Narrow the ranges."
        )


def sweep_grid(
    paytable: PayTable, bet: str, axes: Sequence[Axis], per: str, scheduler: str | None = None
) -> list[Row]:
    """Every table of the grid, lowest house edge first."""
    grid = list(product(*(axis.pays for axis in axes)))
    price = partial(_price, paytable, bet, [(axis.table, axis.line) for axis in axes], per)
    size = _BATCH if len(grid) > 2 * _BATCH else 1
    if size == 1 and not scheduler:  # too few to repay the start of a process
        rows = price(grid)
    else:
        batches = [grid[start : start + size] for start in range(0, len(grid), size)]
        rows = [row for batch in spread(price, batches, "Sweeping", scheduler) for row in batch]
    return sorted(rows, key=lambda row: (row.house_edge is None, row.house_edge or 0))


def _price(
    paytable: PayTable, bet: str, lines: list[tuple[str, Line]], per: str, batch: list[Pays]
) -> list[Row]:
    tables, rows = [], []
    for pays in batch:
        for (table, line), amount in zip(lines, pays, strict=True):
            paytable = paytable.with_pay(table, line, amount)
        tables.append(paytable)
    ready = track(solve_each(tables, bet), len(tables), "Sweeping")
    for pays, solved in zip(batch, ready, strict=True):
        result = exact_result(solved, "a sweep")
        edge = result.house_edge(per) if result.has_edge(per) else None
        figures = (result.expected_value, result.standard_deviation, result.hit_frequency)
        rows.append(Row(pays, edge, *figures))
    return rows
