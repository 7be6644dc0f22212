"""Where a worksheet's table lies: its hands, its headings, its totals, and the words around it.

"Row" and "column" are as in a table whose hands run down. One whose hands run across is turned.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from ...errors import Problem, Problems
from ...frozen import frozen
from ...text.remarks import without_marks
from ...text.words import quoted, words
from .cells import Cell, Worksheet, column_letters
from .subject import Subject

MOST_ROWS_OF_PAYS = 300
_COLUMNS_TRIED = 3
_NAMES_TRIED = 12
_LONGEST_NAME = 120
_WORDS_OF_PROSE = 5
_POKER_WORD = re.compile(
    r"\b(?:pair|flush|straight|kind|royal|full|ace|king|queen|jack|deuce|suit|card|trip|quad|wild"
    r"|better|high|joker|colou?r)"
)
_CORNER = re.compile(
    r"(?:(?:poker|winning|player|player's|final|paying|of|the|[0-9] card|five card|three card"
    r"|hands?|outcomes?|results?|events?|combinations?|(?:pay ?)?tables?|schedules?|lines?|names?"
    r"|versions?|variants?|options?|category|holding|types?|ranks?|rankings?|awards?|label|coins"
    r"|pays?|payouts?|odds|decks?|bet|played|id|no|number|to 1|for 1)\b[ /\\:()#]*)+"
)
_TABLE_CODE = re.compile(r".[- ]?[0-9]*")
"""A table's heading such as "A", "K9" or "T-52", which would pass for cards."""
_UNITS = re.compile(r"[(\[]?(?:-|x|units?|(?:pays?|payouts?|odds)? ?\(?(?:(?:to|for) 1)?)[)\]]?")
SUMMARY = re.compile(
    r"(?:(?:grand|sub|overall|total|expected|player|player's) ?)*(?:totals?|sums?|all|overall|σ|∑"
    r"|all hands|all outcomes|hands|combinations|wins|winners|house (?:edge|advantage)|edge"
    r"|returns?|return to player|rtp|payback|value|ev|hit (?:frequency|rate)|variance"
    r"|standard deviation|std\.? dev|sd|element of risk|hold)(?: ?[(:%].*)?"
)
_NOTE = re.compile(
    r"[*†‡#©¹²³]|\([0-9a-z]\)|\[[0-9]\]|(?:foot)?notes?\b|n\.?b\b|sources?\b|see\b|comments?\b"
    r"|(?:last )?(?:updated|revised|modified)|(?:approved|effective|prepared|printed|exported"
    r"|generated|created|copyright|dated?|page|version|revision|all (?:pays|payouts|odds|wins))\b"
    r"|(?:the |table )?(?:max(?:imum)?|min(?:imum)?|aggregate|limits?|cap|pays|payouts|odds)\b"
)

IsHand = Callable[[str], bool]
Cells = Mapping[tuple[int, int], Cell]


@frozen()
class Row:
    number: int
    name: Cell | None
    """In the column of hands."""
    values: Mapping[int, Cell]
    """The other cells, by column."""

    @property
    def cells(self) -> list[Cell]:
        return [self.name, *self.values.values()] if self.name else [*self.values.values()]

    @property
    def words(self) -> str:
        return words(without_marks(self.name.text)) if self.name else ""

    @property
    def as_remark(self) -> Cell:
        return Cell(", ".join(cell.text for cell in self.cells), self.cells[0].place)

    @property
    def figures(self) -> int:
        """How many of its cells hold one. With no name, a row of dashes is only a ruled line."""
        cells = (cell for cell in self.values.values() if self.name or cell.text.strip("-–—"))
        return sum(cell.is_figure for cell in cells)


@dataclass
class Layout:
    sheet: Worksheet
    is_turned: bool
    hands_column: int
    has_hands: bool
    """Whether any name was read as a hand."""
    header: Row | None = None
    body: list[Row] = field(default_factory=list)
    summaries: list[Row] = field(default_factory=list)
    """Totals and the like."""
    remarks: list[Cell] = field(default_factory=list)
    """Titles and notes."""
    warnings: list[Problem] = field(default_factory=list)

    def heading(self, column: int) -> str:
        cell = self.header.values.get(column) if self.header else None
        return cell.text if cell else ""

    def position(self, column: int) -> str:
        return f"row {column + 1}" if self.is_turned else f"column {column_letters(column)}"


def find_layout(sheet: Worksheet, subject: Subject) -> Layout | None:
    """None if no name has a figure beside it."""
    is_hand = subject.is_hand
    turned = {(column, row): cell for (row, column), cell in sheet.cells.items()}
    down, across = _hands_column(sheet.cells, is_hand), _hands_column(turned, is_hand)
    is_turned = across[:2] > down[:2]
    hands, names, column = across if is_turned else down
    if not names:
        return None
    layout = Layout(sheet, is_turned, column, has_hands=hands > 0)
    rows = _rows(turned if is_turned else sheet.cells, column)
    first = _first_line(rows, subject)
    with_figures = [row for row in rows[first:] if row.figures]
    if len(with_figures) > MOST_ROWS_OF_PAYS:
        if not hands:
            return layout  # other data, with no rows for us
        message = f"the table is past the limit of {MOST_ROWS_OF_PAYS} rows. Drop all but its pays."
        raise with_figures[MOST_ROWS_OF_PAYS].cells[0].error(message)
    problems = Problems()
    layout.header = header = _header(rows[:first], rows[first])
    if header is None and (name := rows[first].name) and subject.is_bet(name.text):
        raise name.error(
            f"{quoted(name.text)} may be a line, or the bet's name beside the headings. Start the "
            'row of headings with "Hand".'
        )
    for row in rows[:first]:
        if header and row.number < header.number:
            layout.remarks.append(row.as_remark)
        elif row is not header:
            with problems.caught():
                _add_remark(layout, row, is_hand)
    for row in rows[first:]:
        with problems.caught():
            _add_row(layout, row, is_hand, subject.is_near_hand)
    problems.check()
    _warn_of_breaks(layout, rows, is_hand)
    return layout


def _header(above: list[Row], first_line: Row) -> Row | None:
    """The nearest row that stands over the pays; or if that only gives their units, the next."""
    rows = [
        row for row in above if row.values and (row.name or row.values.keys() & first_line.values)
    ]
    if len(rows) > 1 and rows[-2].values.keys() >= rows[-1].values.keys():
        units = rows[-1].values.values()
        is_apart = len(units) > 1 or not rows[-1].name
        if is_apart and all(_UNITS.fullmatch(cell.text.lower()) for cell in units):
            return rows[-2]
    return rows[-1] if rows else None


def _hands_column(cells: Cells, is_hand: IsHand) -> tuple[int, int, int]:
    """The column with the most hands beside figures: their count, that of all names, and itself."""
    figures = {at for at, cell in cells.items() if cell.is_figure}
    rows_with_figures = {row for row, _ in figures}
    names: dict[int, list[str]] = {}
    for (row, column), cell in sorted(cells.items(), key=lambda item: item[0]):
        if row in rows_with_figures and (row, column) not in figures:
            names.setdefault(column, []).append(cell.text)
    scored = []
    for column in sorted(names, key=lambda column: (-len(names[column]), column))[:_COLUMNS_TRIED]:
        short = (name for name in names[column][:_NAMES_TRIED] if len(name) < _LONGEST_NAME)
        tried = (name for name in short if not _TABLE_CODE.fullmatch(name))
        scored.append((sum(map(is_hand, tried)), len(names[column]), column))
    return max(scored, key=lambda score: (*score[:2], -score[2]), default=(0, 0, 0))


def _rows(cells: Cells, hands: int) -> list[Row]:
    by_row: dict[int, dict[int, Cell]] = {}
    for row, column in sorted(cells):
        by_row.setdefault(row, {})[column] = cells[row, column]
    return [Row(number, values.pop(hands, None), values) for number, values in by_row.items()]


def _first_line(rows: list[Row], subject: Subject) -> int:
    """The place of the first row of pays, whether or not its hand is spelt rightly."""

    def names_hand(row: Row) -> bool:
        name = row.name.text if row.name else ""
        return 0 < len(name) < _LONGEST_NAME and subject.is_hand(name) and not subject.is_bet(name)

    def has_pays(row: Row) -> bool:
        texts = [cell.text for cell in row.values.values()]
        is_numbering = len(texts) > 1 and texts == [str(n + 1) for n in range(len(texts))]
        is_topmost = all(len(above.values) < len(texts) for above in rows[: rows.index(row)])
        is_misspelt = row.name and subject.is_near_hand(row.name.text[:_LONGEST_NAME])
        is_header = not row.name or _CORNER.fullmatch(row.words)
        if is_numbering and is_topmost and not is_misspelt:
            return False
        return not is_header and 2 * row.figures > len(row.values)

    paid = [place for place, row in enumerate(rows) if row.figures and row.name]
    first = next((place for place in paid[:_NAMES_TRIED] if names_hand(rows[place])), None)
    if first is None:
        first = next((place for place in paid if has_pays(rows[place])), paid[0])
    # Headings that look like pays, such as 9/6, stand beside a word like "Hand".
    for place in reversed(range(first)):
        row = rows[place]
        is_below_header = any(len(above.cells) > 1 for above in rows[:place])
        lacks_a_part = not row.name if row.figures else bool(row.values) and names_hand(row)
        if has_pays(row) or (is_below_header and lacks_a_part):
            first = place
        elif row.values:
            break
    return first


def _add_row(layout: Layout, row: Row, is_hand: IsHand, is_near_hand: IsHand) -> None:
    header, name = layout.header, row.name
    if header and [cell.text for cell in row.cells] == [cell.text for cell in header.cells]:
        return  # repeated at the top of a page
    if name is None:
        if _adds_up(row, layout.body):
            layout.summaries.append(row)
        elif row.figures:
            layout.body.append(row)
        else:
            _add_remark(layout, row, is_hand)
        return
    is_short = len(name.text) < _LONGEST_NAME
    if row.values and is_short and is_hand(name.text):
        layout.body.append(row)
    elif row.values and SUMMARY.fullmatch(row.words):
        layout.summaries.append(row)
    elif row.values and is_short and is_near_hand(name.text):
        layout.body.append(row)
    elif row.values and header and row.words == header.words:
        raise name.error(
            "a second table starts here. Put it beside the first, or on its own sheet."
        )
    elif _NOTE.match(name.text.lower()) or not row.values:
        _add_remark(layout, row, is_hand)
    elif row.figures and not _is_prose(row.words):
        layout.body.append(row)
    else:
        _add_remark(layout, row, is_hand)
        if row.figures or len(row.words.split()) < _WORDS_OF_PROSE:
            message = f"{quoted(name.text)} is no hand, and its row is skipped as a note."
            layout.warnings.append(Problem(message, name.place))


def _is_prose(text: str) -> bool:
    """A sentence that a comma has split may have a number beside it."""
    return len(text.split()) >= _WORDS_OF_PROSE and not _POKER_WORD.search(text)


def _adds_up(row: Row, above: list[Row]) -> bool:
    """Whether each cell of a row is the sum of the whole numbers above it."""
    for column, cell in row.values.items():
        texts = [other.values[column].text for other in above if column in other.values]
        *terms, total = (text.replace(",", "") for text in (*texts, cell.text))
        is_whole = all(re.fullmatch("[0-9]{1,15}", text) for text in (*terms, total))
        if len(terms) < 2 or not is_whole or sum(map(int, terms)) != int(total):
            return False
    return True


def _add_remark(layout: Layout, row: Row, is_hand: IsHand) -> None:
    first = row.cells[0]
    joined = re.fullmatch(r"(.{2,60}?)[\s;,:|=]+(?:pays )?([$€£¥]?[0-9].{0,20})", first.text)
    has_pay = joined and Cell(joined[2], first.place).is_figure
    if joined and has_pay and is_hand(joined[1]) and not is_hand(first.text):
        raise first.error(
            f"{quoted(first.text)} holds both a hand and its pay. Give each a cell of its own."
        )
    layout.remarks.append(row.as_remark)


def _warn_of_breaks(layout: Layout, rows: list[Row], is_hand: IsHand) -> None:
    """Words between two rows of pays may head another bet's table."""
    lines = {row.number for row in (*layout.body, *layout.summaries)}
    numbers = [row.number for row in layout.body] or [0]
    for row in rows:
        is_inside = min(numbers) < row.number < max(numbers) and row.number not in lines
        is_header = layout.header and row.words == layout.header.words
        if is_inside and row.name and not is_header and not is_hand(row.name.text[:_LONGEST_NAME]):
            message = f"{quoted(row.name.text)} has no pays, and is skipped as a note."
            layout.warnings.append(
                Problem(f"{message} The rows above and below it are one table.", row.name.place)
            )
