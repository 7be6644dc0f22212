"""Figures for programs and spreadsheets."""

import csv
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TextIO

from .document import one_line

SCHEMA = 1
Json = dict[str, object]
_NUMBER = re.compile(r"[-+]?[0-9][0-9.,/]*(e[-+][0-9]+)?%?")


def figure_json(value: Fraction, standard_error: float | None = None) -> Json:
    if standard_error is None:
        return {"exact": str(value), "value": float(value)}
    return {"exact": None, "value": float(value), "standard_error": standard_error}


def write_csv(rows: Iterable[Sequence[object]], file: TextIO) -> None:
    csv.writer(file, lineterminator="\n").writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(value, str):
        return value
    text = value if value.isprintable() else one_line(value)
    return (
        f"'{text}" if text.lstrip()[:1] in tuple("=+-@") and not _NUMBER.fullmatch(text) else text
    )
