"""Blocks as plain text that fits a terminal."""

import textwrap
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import ceil

import tabulate
from wcwidth import wcswidth

from .document import Block, Grid, Heading, Items, Text, Verbatim, one_line

_ITEM = "- "
_NARROWEST_WORDS = 18
_HEADER_WIDTHS = (24, 16, 12)


def render(blocks: Sequence[Block], width: int = 80) -> str:
    return "\n\n".join(part for block in blocks for part in _parts(block, width)) + "\n"


def _parts(block: Block, width: int) -> Iterator[str]:
    match block:
        case Heading(text, level):
            title = _wrapped(text, width)
            yield f"{title}\n{'=-'[level - 1] * _width(title)}" if level < 3 else title
        case Text(text):
            yield _wrapped(text, width)
        case Items(items, numbered):
            marks = (f"{n}. " if numbered else "- " for n in range(1, len(items) + 1))
            yield "\n".join(map(_wrapped, items, [width] * len(items), marks))
        case Verbatim(text):
            yield text
        case Grid():
            rows = [[one_line(str(cell)) for cell in row] for row in block.rows]
            grid = replace(block, rows=rows)
            yield from _tables(_regrouped(grid) if grid.grouped else grid, width)


def _wrapped(text: str, width: int, mark: str = "") -> str:
    # Long words stay whole, so that a fraction or an address can be copied.
    return textwrap.fill(
        one_line(text),
        width,
        initial_indent=mark,
        subsequent_indent=" " * len(mark),
        break_long_words=False,
        break_on_hyphens=False,
    )


def _width(text: str) -> int:
    return max(wcswidth(line) for line in text.split("\n"))


def _regrouped(grid: Grid) -> Grid:
    rows: list[Sequence[str]] = []
    for heading, group in groupby(grid.rows, key=lambda row: row[0]):
        rows.append([str(heading), *[""] * (len(grid.headers) - 2)])
        rows += [[f"{_ITEM}{row[1]}", *map(str, row[2:])] for row in group]
    return Grid(grid.headers[1:], rows, [n - 1 for n in grid.words if n])


def _tables(grid: Grid, width: int) -> list[str]:
    """The grid as one table, or failing that as the fewest that fit, each with the first column."""
    others = range(1, len(grid.headers))
    for parts in range(1, len(others) + 1):
        size = ceil(len(others) / parts)
        pieces = [[0, *others[start : start + size]] for start in range(0, len(others), size)]
        tables = [_fitted(_columns(grid, piece), width) for piece in pieces]
        if all(_width(table) <= width for table in tables) or size == 1:
            return tables
    return [_fitted(grid, width)]


def _columns(grid: Grid, kept: Sequence[int]) -> Grid:
    rows = [[row[column] for column in kept] for row in grid.rows]
    words = [place for place, column in enumerate(kept) if column in grid.words]
    return Grid([grid.headers[column] for column in kept], rows, words)


def _fitted(grid: Grid, width: int) -> str:
    """The table with as little wrapping as makes it fit: first of headers, and then of words."""
    columns = zip(*grid.rows, strict=True)
    widest = replace(grid, rows=[[max(map(str, cells), key=_width) for cells in columns]])
    limits = [(headers, width) for headers in (width, *_HEADER_WIDTHS)]
    limits += [(1, words) for words in range(width, _NARROWEST_WORDS - 1, -1)]

    def fits(limit: tuple[int, int]) -> bool:
        return _width(_table(widest if grid.rows else grid, *limit)) <= width

    first = 0 if fits(limits[0]) else bisect_left(limits, True, key=fits)
    return _table(grid, *limits[min(first, len(limits) - 1)])


def _table(grid: Grid, header_width: int, words_width: int) -> str:
    def cell(text: str, column: int) -> str:
        if column not in grid.words or len(text) <= words_width:
            return text
        mark = _ITEM if text.startswith(_ITEM) else ""
        return _wrapped(text.removeprefix(mark), words_width, mark)

    rows = [[cell(str(text), column) for column, text in enumerate(row)] for row in grid.rows]
    headers = [
        _wrapped(header, max([header_width, *(_width(row[column]) for row in rows)]))
        for column, header in enumerate(grid.headers)
    ]
    sides = ["left" if column in grid.words else "right" for column in range(len(headers))]
    # tabulate spends two columns on every header. The setting is global, so it is put back.
    usual, tabulate.MIN_PADDING = tabulate.MIN_PADDING, 0
    try:
        table = tabulate.tabulate(
            rows, headers, "simple", disable_numparse=True, colalign=sides if rows else None
        )
    finally:
        tabulate.MIN_PADDING = usual
    return "\n".join(line.rstrip() for line in table.split("\n"))
