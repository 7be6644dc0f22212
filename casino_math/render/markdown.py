"""Blocks as GitHub markdown, in which users' text stays text."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from tabulate import tabulate

from .document import Block, Grid, Heading, Items, Link, Picture, Text, Verbatim, one_line

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def render(blocks: Sequence[Block]) -> str:
    return "\n\n".join(map(_block, blocks)) + "\n"


def escaped(text: str) -> str:
    r"""
    >>> print(escaped("<b>pair_plus | _x_ [red]"))
    &lt;b&gt;pair_plus \| \_x\_ \[red\]
    """
    marked = r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])"
    return re.sub(marked, r"\\\g<0>", one_line(text)).translate(_ENTITIES)


def _paragraph(text: str) -> str:
    """At the start of a line, more signs mean something."""
    return re.sub(r"^([0-9]+(?=[.)] )|(?=[-+=]))", r"\1\\", escaped(text))


def _cell(cell: str | Link) -> str:
    if isinstance(cell, Link):
        return f"[{escaped(cell.text)}]({quote(cell.target, safe='/#')})"
    return escaped(cell)


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {escaped(text)}"
        case Text(text):
            return _paragraph(text)
        case Items(items, numbered):
            marks = (f"{n}." if numbered else "-" for n in range(1, len(items) + 1))
            return "\n".join(
                f"{m} {_paragraph(item)}" for m, item in zip(marks, items, strict=True)
            )
        case Verbatim(text, language):
            return f"```{language}\n{text}\n```"
        case Picture(description, target):
            return "!" + _cell(Link(description, target))
        case Grid(headers, rows, words):
            sides = ["left" if n in words else "right" for n in range(len(headers))]
            return tabulate(
                [[_cell(cell) for cell in row] for row in rows],
                [escaped(header).ljust(1) for header in headers],
                "pipe",
                disable_numparse=True,
                colalign=sides if rows else None,
            )
