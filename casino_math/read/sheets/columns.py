"""What each column of a layout holds: a table's pays, a return table's figures, or neither."""

import re
from typing import Literal

from ...errors import Problem
from ...frozen import frozen
from ...text.words import quoted, words
from .layout import Layout

Figure = Literal["combinations", "probability", "odds", "return"]
"""The odds are the N of "1 in N"."""
_FIGURES: dict[Figure, str] = {
    "return": r".*\b(?:returns?|contributions?|contrib|ev|expected|expectation|rtp|payback)\b.*"
    r"|(?:pay|payout|prob)\w* ?[x*] ?(?:pay|payout|prob)\w*",
    "odds": r".*\b(?:1|one) in\b.*|hit cycle|cycle",
    "probability": r".*\b(?:probability|probabilities|prob|chances?|likelihood)\b.*|p",
    "combinations": r"(?:(?:number|no\.?|#|total)(?: of)? )?(?:combinations?|combos?|combs?|counts?"
    r"|ways|permutations|hands|deals|occurrences|hits)\b.*|number",
}
_FREQUENCY = r"(?:hit )?freq(?:uency)?\b.*"
_ASIDE = (
    r"(?:notes?|comments?|remarks?|descriptions?|examples?|definition|source|variance)\b.*"
    r"|total|sum|average|mean|difference"
    r"|total (?:pay|payout|paid|win)s?|(?:pay|payout|comb)\w* ?[x*] ?(?:pay|payout|comb)\w*"
)
_NUMBERING = r"|#|no|nr|rank|line|row|id|index|order|unnamed: 0"


@frozen()
class PayColumn:
    column: int
    figures: dict[Figure, int]
    """The columns of its return table."""


def pay_columns(layout: Layout) -> list[PayColumn]:
    used = sorted({column for row in layout.body for column in row.values})
    figures = {column: kind for column in used if (kind := _figure_in(layout, column))}
    pays = [column for column in used if column not in figures and _holds_pays(layout, column)]
    # Where the hands run across, titles and notes stand in line with the tables' names.
    headings = layout.header.values if layout.header and not layout.is_turned else {}
    for column, cell in headings.items():
        if column not in used and not re.fullmatch(_ASIDE, words(cell.text)):
            message = f"{quoted(cell.text)} has nothing under it, and is skipped."
            layout.warnings.append(Problem(message, cell.place))
    found = []
    for column, following in zip(pays, [*pays[1:], max(used, default=0) + 1], strict=False):
        own: dict[Figure, int] = {}
        for other, kind in figures.items():
            # The chances may be shared by several tables. A return belongs to the pays before it.
            is_shared = kind != "return" and list(figures.values()).count(kind) == 1
            is_own = len(pays) == 1 or is_shared or column < other < following
            if is_own and own.setdefault(kind, other) != other:
                message = f"{layout.position(other)} gives the {kind} again, and is skipped."
                layout.warnings.append(Problem(message, layout.sheet.place))
        found.append(PayColumn(column, own))
    return found


def _figure_in(layout: Layout, column: int) -> Figure | None:
    heading = words(layout.heading(column))
    texts = [row.values[column].text for row in layout.body if column in row.values]
    if all(text.lower().startswith("1 in ") for text in texts):
        return "odds"
    if re.fullmatch(_ASIDE, heading):
        return None
    if re.fullmatch(_FREQUENCY, heading):
        is_chance = any(re.search(r"%|^0?[.,]|^1 in|/", text) for text in texts)
        return "probability" if is_chance else "combinations"
    kind = next((kind for kind, said in _FIGURES.items() if re.fullmatch(said, heading)), None)
    # A table may be headed "P", or "9/6 (99.5% return)".
    pays = sum(
        bool(re.fullmatch(r"[1-9][0-9]*(?:,[0-9]{3})*(?: ?(?:to|for|:) ?[0-9])?", text))
        for text in texts
    )
    return None if kind in ("probability", "return") and 2 * pays > len(texts) else kind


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
