"""What each column of a layout holds: a table's pays, a return table's figures, or neither."""

import re
from dataclasses import dataclass
from typing import Literal

from ...errors import Problem
from ...text.words import quoted, words
from .layout import Layout

Figure = Literal["combinations", "probability", "return"]
_FIGURES: dict[Figure, str] = {
    "return": r".*\b(?:returns?|contributions?|contrib|ev|expected|expectation|rtp|payback)\b.*",
    "probability": r".*\b(?:probability|probabilities|prob|chances?|likelihood|1 in|one in)\b.*|p",
    "combinations": r"(?:(?:number|no\.?|#|total)(?: of)? )?(?:combinations?|combos?|combs?|counts?"
    r"|ways|permutations|hands|deals|occurrences|hits)\b.*|number",
}
_FREQUENCY = r"(?:hit )?freq(?:uency)?\b.*"
_ASIDE = r"(?:notes?|comments?|remarks?|descriptions?|examples?|definition|source|variance)\b.*"
_NUMBERING = r"|#|no|nr|rank|line|row|id|index|order|unnamed: 0"


@dataclass(frozen=True)
class PayColumn:
    column: int
    figures: dict[Figure, int]
    """The columns of its return table."""


def pay_columns(layout: Layout) -> list[PayColumn]:
    used = sorted({column for row in layout.body for column in row.values})
    figures = {column: kind for column in used if (kind := _figure_in(layout, column))}
    pays = [column for column in used if column not in figures and _holds_pays(layout, column)]
    found = []
    for column, following in zip(pays, [*pays[1:], max(used, default=0) + 1], strict=False):
        own: dict[Figure, int] = {}
        for other, kind in figures.items():
            # The chances may be shared by several tables. A return belongs to the pays before it.
            is_shared = kind != "return" and list(figures.values()).count(kind) == 1
            if len(pays) == 1 or is_shared or column < other < following:
                own.setdefault(kind, other)
        found.append(PayColumn(column, own))
    return found


def _figure_in(layout: Layout, column: int) -> Figure | None:
    heading = words(layout.heading(column))
    if re.search(r"\b(?:pays?|payouts?|table|paytable)\b", heading):
        return None
    if re.fullmatch(_FREQUENCY, heading):
        texts = [row.values[column].text for row in layout.body if column in row.values]
        is_chance = any(re.search(r"%|^0?[.,]|^1 in|/", text) for text in texts)
        return "probability" if is_chance else "combinations"
    return next((kind for kind, said in _FIGURES.items() if re.fullmatch(said, heading)), None)


def _holds_pays(layout: Layout, column: int) -> bool:
    heading = words(layout.heading(column))
    cells = [row.values[column] for row in layout.body if column in row.values]
    if re.fullmatch(_ASIDE, heading):
        return False
    if re.fullmatch(_NUMBERING, heading) and _is_numbering(layout, column):
        return False
    if heading:
        return True
    if not any(cell.is_figure for cell in cells):
        message = f"{quoted(cells[0].text)} is under no heading, and is skipped as a note."
        layout.warnings.append(Problem(message, cells[0].place))
        return False
    is_beyond_headings = layout.header and column > max(layout.header.values)
    if 2 * len(cells) <= len(layout.body) or (is_beyond_headings and len(cells) < len(layout.body)):
        raise cells[0].error(
            f"{quoted(cells[0].text)} is under no heading. If it starts a table, give it one. "
            'If a comma split a number, write it like 1500 or "1,500", in quotes.'
        )
    return True


def _is_numbering(layout: Layout, column: int) -> bool:
    """Whether the column counts the rows. With no heading, it must stand before the hands."""
    if not layout.heading(column) and column > layout.hands_column:
        return False
    texts = [row.values[column].text for row in layout.body if column in row.values]
    runs = ([str(start + step) for step in range(len(texts))] for start in (0, 1))
    return any(run in (texts, texts[::-1]) for run in runs)
