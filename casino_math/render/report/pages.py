"""A whole report: a page for each game, an index, and a page of the published claims."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ... import __version__
from ...progress import track
from ...results import TOTAL_WAGER
from ...text.figures import decimal
from .. import markdown
from ..document import Block, Grid, Heading, Link, Text
from ..figures import caveats, edge
from ..verdicts import verdict_blocks
from .files import MARKER, slug
from .game_page import game_page

if TYPE_CHECKING:
    from ...study.report import GameReport, Readings, TableReport

INDEX, CLAIMS = "README.md", "claims.md"


def page_names(sources: Iterable[str]) -> dict[str, str]:
    """The name of each game's page, by the source of its rules."""
    names: dict[str, str] = {}
    for source in sources:
        names[source] = slug(Path(source).stem, ["readme", "claims", *names.values()])
    return names


def page_files(sources: Iterable[str]) -> list[str]:
    return [INDEX, CLAIMS, *(f"{name}.md" for name in page_names(sources).values())]


def report_files(games: Sequence[GameReport]) -> dict[str, bytes]:
    """Each page and picture, by its path in the report's folder."""
    names = page_names(game.source for game in games)
    pages = {names[game.source]: game for game in games}
    tables = [table for game in games for table in game.tables]
    files = {INDEX: _page(_index(pages)), CLAIMS: _page(_claims(tables))}
    for name, game in track(pages.items(), len(pages), "Writing pages"):
        blocks, pictures = game_page(name, game)
        files |= {f"{name}.md": _page(blocks), **pictures}
    return files


def _page(blocks: Sequence[Block]) -> bytes:
    return f"{MARKER}\n\n{markdown.render(blocks)}".encode()


def _index(pages: Mapping[str, GameReport]) -> list[Block]:
    bets = [
        (Link(table.paytable.name, f"{page}.md"), bet.study.result, bet.volatility.index)
        for page, game in pages.items()
        for table in game.tables
        for bet in table.bets
    ]
    bets.sort(key=lambda bet: bet[1].house_edge())
    variances = sorted(result.variance for _, result, _ in bets)
    rows: list[list[str | Link]] = [
        [
            *(str(rank), link, "; ".join([result.bet, *caveats(result)])),
            *(edge(result).text, edge(result, TOTAL_WAGER).text),
            *(decimal(result.standard_deviation, 2), decimal(volatility_index, 2)),
            str(variances.index(result.variance) + 1),
        ]
        for rank, (link, result, volatility_index) in enumerate(bets, 1)
    ]
    headers = (
        *("Edge rank", "Table", "Bet", "Edge per ante or bet", "Edge per total wager"),
        *("Standard deviation", "Volatility index", "Volatility rank"),
    )
    links = [
        [Link(game.tables[0].paytable.game.name, f"{page}.md")] for page, game in pages.items()
    ]
    return [
        Heading("Reports", 1),
        Grid(("Page",), [*links, [Link("Published claims", CLAIMS)]]),
        Heading("Every bet, by house edge"),
        Text(
            "The lowest edge comes first; a negative one is the player's. Volatility rank 1 is the "
            "steadiest bet. Each game's page says what its figures assume."
        ),
        Grid(headers, rows, words=(1, 2)),
        Text(f"Computed by casino-math {__version__}."),
    ]


def _claims(tables: Sequence[TableReport]) -> list[Block]:
    verdicts = [verdict for table in tables for verdict in table.verdicts]
    blocks: list[Block] = [
        Heading("Published claims", 1),
        Text(
            "A decimal holds when the exact value rounds to the digits printed, and a fraction "
            "when it is equal. The rules are never adjusted to meet a figure."
        ),
        *(verdict_blocks(verdicts, 2) if verdicts else [Text("These tables have no claims.")]),
    ]
    noted = [table for table in tables if table.paytable.notes]
    if noted:
        blocks.append(Heading("Findings"))
    for table in noted:
        blocks += [Heading(table.paytable.name, 3), Text(table.paytable.notes)]
        if table.readings and (grid := _readings_grid(table.readings)) not in blocks:
            blocks.append(grid)
    return blocks


def _readings_grid(readings: Readings) -> Grid:
    rows = []
    for values, result in readings.results.items():
        ahead = "player" if result.expected_value > 0 else "house"
        rows.append([*values, ahead, edge(result).text, decimal(result.standard_deviation, 4)])
    headers = (*readings.options, "Favours", "House edge per ante", "Standard deviation")
    return Grid(headers, rows, words=range(len(readings.options) + 1))
