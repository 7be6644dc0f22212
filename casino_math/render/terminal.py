"""Blocks as plain text that fits a terminal."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby

import tabulate
from wcwidth import wcswidth

from .document import Block, Grid, Heading, Items, Link, Text, Verbatim, one_line

_GAP = 2
_ITEM = "- "
_NARROWEST_WORDS = 18
_NARROWEST_HEADER = 12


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
            yield from _grids(_regrouped(block) if block.grouped else block, width)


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
    rows: list[Sequence[str | Link]] = []
    for heading, group in groupby(grid.rows, key=lambda row: row[0]):
        rows.append([heading, *[""] * (len(grid.headers) - 2)])
        rows += [[f"{_ITEM}{row[1]}", *row[2:]] for row in group]
    return Grid(grid.headers[1:], rows, [n - 1 for n in grid.words if n])


def _grids(grid: Grid, width: int) -> Iterator[str]:
    """Headers wrap, then words; what still does not fit goes on below, by the first column."""
    rows = [[one_line(c.text if isinstance(c, Link) else c) for c in row] for row in grid.rows]
    columns = range(len(grid.headers))
    cells = [max((_width(row[n]) for row in rows), default=0) for n in columns]
    widths = [max(cells[n], _width(one_line(grid.headers[n]))) for n in columns]

    def over(part: Sequence[int]) -> int:
        return sum(widths[n] + _GAP for n in part) - _GAP - width

    def fitted(text: str, n: int) -> str:
        mark = _ITEM * text.startswith(_ITEM)
        return _wrapped(text[len(mark) :], widths[n], mark) if _width(text) > widths[n] else text

    for least in (_NARROWEST_HEADER, 1):
        if over(columns) > 0:
            headers = [_wrapped(grid.headers[n], max(cells[n], least)) for n in columns]
            widths = [max(cells[n], _width(headers[n])) for n in columns]

    def slack(n: int) -> int:
        words = (word for row in (grid.headers, *rows) for word in row[n].split())
        return max(widths[n] - max([_NARROWEST_WORDS, *map(_width, words)]), 0)

    if over(columns) > sum(map(slack, grid.words)):
        # It must be split whatever we do, so wrap only what takes half a line.
        widths = [min(widths[n], width // 2) if n in grid.words else widths[n] for n in columns]
    else:
        while over(columns) > 0:
            widths[max(grid.words, key=slack)] -= 1
    parts = [[0]]
    for n in columns[1:]:
        if len(parts[-1]) > 1 and over([*parts[-1], n]) > 0:
            parts.append([0])
        parts[-1].append(n)
    for part in parts:
        yield _aligned(
            [[fitted(row[n], n) for n in part] for row in rows],
            [_wrapped(grid.headers[n], widths[n] or 1) for n in part] if any(grid.headers) else [],
            ["left" if n in grid.words else "right" for n in part],
        )


def _aligned(rows: list[list[str]], headers: list[str], sides: list[str]) -> str:
    # tabulate spends two columns on every header. The setting is global, so it is put back.
    usual, tabulate.MIN_PADDING = tabulate.MIN_PADDING, 0
    try:
        style = "simple" if headers else "plain"
        table = tabulate.tabulate(
            rows, headers, style, disable_numparse=True, colalign=sides if rows else None
        )
    finally:
        tabulate.MIN_PADDING = usual
    return "\n".join(line.rstrip() for line in table.split("\n"))
