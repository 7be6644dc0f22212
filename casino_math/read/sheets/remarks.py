"""What the words around a sheet's table say about its pays."""

import re
from collections.abc import Iterator

from ...errors import Problem
from ...rules.game import Game
from ...text.words import quoted, words
from .cells import Cell
from .layout import Layout

_ODDS = re.compile(r"(?<![0-9] )\b(to|for) (?:1|one)\b(?! (?!basis|unless|except|and|odds)[a-z])")
_LIMIT = re.compile(r"\b(?:max|maximum|cap|capped|limit|limited|aggregate|meter)\b")


def stated_odds(layout: Layout, column: int) -> Cell | None:
    """ "for 1" or "to 1", and where it is said: in a column's heading, or else around the table."""
    header = layout.header
    own = [header.values[column]] if header and column in header.values else []
    corner = [header.name] if header and header.name else []
    for cells in (own, corner, layout.remarks):
        said = {way: cell for cell in cells for way in _ODDS.findall(words(cell.text))}
        if len(said) > 1:
            raise said["for"].error(
                'the sheet speaks of pays both "for 1" and "to 1". Say which bare numbers are, '
                'with --set "odds=for 1" or "odds=to 1".'
            )
        for way, cell in said.items():
            return Cell(f"{way} 1", cell.place)
    return None


def remark_warnings(layout: Layout, game: Game, bet: str, sets_limits: bool) -> Iterator[Problem]:
    """Titles and notes that seem to change the bet, which nothing in them does."""
    for cell in layout.remarks:
        said = words(cell.text)
        if not sets_limits and _LIMIT.search(said) and re.search("[0-9]", said):
            yield Problem(
                f"{quoted(cell.text)} is a note, and sets no limit. If it should, add one like "
                "--set ante=25 --set max_payout=50000.",
                cell.place,
            )
    for cell in (*layout.remarks, *(layout.header.cells if layout.header else ())):
        named = [name for name in game.bets if f" {words(name)} " in f" {words(cell.text)} "]
        if named and bet not in named and bet == "main":
            yield Problem(
                f"{quoted(cell.text)} names the bet {named[0]}, but the pays are read as those of "
                f"main. If that is wrong, add --bet {named[0]}.",
                cell.place,
            )
