"""A whole report: a page for each game, an index, and a page of the published claims."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from math import prod
from pathlib import Path

from ... import __version__
from ...errors import InputError
from ...progress import track
from ...read.loader import with_options
from ...results import BASES
from ...rules.game import Round
from ...rules.paytable import PayTable
from ...study.bets import analyze_bet
from ...study.risk import volatility_index
from ...study.verdicts import verify_claims
from ...text.figures import decimal
from .. import markdown
from ..document import Block, Grid, Heading, Link, Text
from ..figures import caveats, edge
from ..verdicts import verdict_blocks
from .files import MARKER, check_free, slug, write_files
from .game_page import Studied, game_page

INDEX, CLAIMS = "README.md", "claims.md"
_MOST_READINGS = 12


def write_report(paytables: Sequence[PayTable], folder: Path, force: bool) -> list[Path]:
    games: dict[str, list[PayTable]] = {}
    for paytable in paytables:
        games.setdefault(paytable.origin.rules.place.source, []).append(paytable)
    pages: dict[str, list[PayTable]] = {}
    for source, tables in games.items():
        pages[slug(Path(source).stem, ["readme", "claims", *pages])] = tables
    # Refuse before the long work, as well as after it.
    check_free(folder, [INDEX, CLAIMS, *(f"{name}.md" for name in pages)], force)

    files: dict[str, bytes] = {}
    studied: dict[str, list[Studied]] = {}
    for name, tables in track(pages.items(), len(pages), "Writing pages"):
        studied[name] = [_studied(paytable) for paytable in tables]
        blocks, pictures = game_page(name, studied[name])
        files |= {f"{name}.md": _page(blocks), **pictures}
    claims = _claims([table for tables in studied.values() for table in tables])
    return write_files(
        folder, {INDEX: _page(_index(studied)), CLAIMS: _page(claims)} | files, force
    )


def _studied(paytable: PayTable) -> Studied:
    results = {bet: analyze_bet(paytable, bet) for bet in paytable.bets}
    verdicts = verify_claims(paytable) if paytable.claims else []
    # A report is passed on, so it names files without the folders that they lay in.
    named = [replace(verdict, table=Path(verdict.table).name) for verdict in verdicts]
    return Studied(paytable, results, named)


def _page(blocks: Sequence[Block]) -> bytes:
    return f"{MARKER}\n\n{markdown.render(blocks)}".encode()


def _index(studied: Mapping[str, Sequence[Studied]]) -> list[Block]:
    bets = [
        (Link(table.paytable.name, f"{page}.md"), result)
        for page, tables in studied.items()
        for table in tables
        for result in table.results.values()
    ]
    variances = sorted(result.variance for _, result in bets)
    rows: list[list[str | Link]] = [
        [
            *(str(rank), link, "; ".join([result.bet, *caveats(result)])),
            *(edge(result).text, edge(result, BASES[2]).text),
            *(decimal(result.standard_deviation, 2), decimal(volatility_index(result), 2)),
            str(variances.index(result.variance) + 1),
        ]
        for rank, (link, result) in enumerate(sorted(bets, key=lambda b: b[1].house_edge()), 1)
    ]
    headers = (
        *("Edge rank", "Table", "Bet", "Edge per ante or bet", "Edge per total wager"),
        *("Standard deviation", "Volatility index", "Volatility rank"),
    )
    pages = [[Link(tables[0].paytable.game.name, f"{page}.md")] for page, tables in studied.items()]
    return [
        Heading("Reports", 1),
        Grid(("Page",), [*pages, [Link("Published claims", CLAIMS)]]),
        Heading("Every bet, by house edge"),
        Text(
            "The lowest edge comes first; a negative one is the player's. Volatility rank 1 is the "
            "steadiest bet. Each game's page says what its figures assume."
        ),
        Grid(headers, rows, words=(1, 2)),
        Text(f"Computed by casino-math {__version__}."),
    ]


def _claims(tables: Sequence[Studied]) -> list[Block]:
    verdicts = [verdict for table in tables for verdict in table.verdicts]
    blocks: list[Block] = [
        Heading("Published claims", 1),
        Text(
            "A decimal holds when the exact value rounds to the digits printed, and a fraction "
            "when it is equal. The rules are never adjusted to meet a figure."
        ),
        *(verdict_blocks(verdicts, 2) if verdicts else [Text("These tables have no claims.")]),
    ]
    noted = [table.paytable for table in tables if table.paytable.notes]
    blocks += [Heading("Findings")] * bool(noted)
    shown: list[Grid] = []
    for paytable in noted:
        blocks += [Heading(paytable.name, 3), Text(paytable.notes)]
        for grid in _readings(paytable):
            blocks += [grid] * (grid not in shown)
            shown.append(grid)
    return blocks


def _readings(paytable: PayTable) -> Iterator[Grid]:
    """The main bet under every setting of its options, which is where readings of rules differ."""
    options = {n: one.values for n, one in paytable.game.options.items() if one.values}
    del options["ties"]
    is_round = "main" in paytable.bets and isinstance(paytable.game.bets["main"], Round)
    if is_round and options and prod(map(len, options.values())) <= _MOST_READINGS:
        rows = []
        for values in product(*options.values()):
            with suppress(InputError):  # not every setting makes a game
                table = with_options(paytable, dict(zip(options, values, strict=True)))
                result = analyze_bet(table, "main")
                ahead = "player" if result.expected_value > 0 else "house"
                spread = decimal(result.standard_deviation, 4)
                rows.append([*values, ahead, edge(result).text, spread])
        headers = (*options, "Favours", "House edge per ante", "Standard deviation")
        yield Grid(headers, rows, words=range(len(options) + 1))
