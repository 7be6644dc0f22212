"""`report`."""

import os
from pathlib import Path

from ..read import shipped
from ..render.report.files import check_free, write_files
from ..render.report.pages import page_files, report_files
from ..study.report import by_game, report_study
from .tables import Options, Sources, open_tables


def report(
    tables: Sources | None = None,
    out: str | os.PathLike[str] = "reports",
    *,
    force: bool = False,
    bet: str | None = None,
    options: Options = None,
    game: str | None = None,
    column: str | None = None,
) -> list[Path]:
    """Write a report on a table, on several, or on all that are shipped. Returns the files.

    Only with `force` is a file overwritten that a report did not write.
    """
    sources = list(shipped.tables()) if tables is None else tables
    games = by_game(open_tables(sources, options, game, column, bet))
    # Refuse before the long work, as well as after it.
    check_free(Path(out), page_files(games), force)
    return write_files(Path(out), report_files(report_study(games)), force)
