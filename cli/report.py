"""The command that writes reports."""

from pathlib import Path
from typing import Annotated

import typer

from .options import AsJson, Format, Settings, Tables
from .running import progress_bar, show


def report(
    tables: Tables = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write.")] = Path("reports"),
    force: Annotated[
        bool, typer.Option("--force", help="Overwrite files that paytable did not write.")
    ] = False,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Write markdown reports, with plots.

    \b
    Examples:
      paytable report boston-5 boston-5-flush-3 --out boston
      paytable report
    """
    from casino_math.render.data import SCHEMA
    from casino_math.render.document import Items, View
    from casino_math.render.report.pages import write_report

    from .loading import open_tables

    paytables = open_tables(tables, settings)
    with progress_bar():
        written = [str(path) for path in write_report(paytables, out, force)]
    show(View([Items(written)], {"schema": SCHEMA, "files": written}), Format.TEXT, as_json)
