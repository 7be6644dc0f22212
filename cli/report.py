"""`paytable report`."""

import click

import casino_math

from .options import Reading, json_flag, reading_flags, tables_argument
from .output import Output


@click.command("report")
@tables_argument
@click.option("--out", default="reports", show_default=True, metavar="DIR", help="Where to write.")
@click.option("--force", is_flag=True, help="Overwrite files that paytable did not write.")
@json_flag
@reading_flags
def command(
    tables: tuple[str, ...], out: str, force: bool, as_json: bool, reading: Reading
) -> None:
    """Write markdown reports, with plots.

    \b
    Examples:
      paytable report boston-5 boston-5-flush-3 --out boston
      paytable report
    """
    from casino_math.render.data import SCHEMA
    from casino_math.render.document import Items, View

    written = list(map(str, casino_math.report(tables or None, out, force=force, **reading)))
    view = View([Items(written)], {"schema": SCHEMA, "files": written})
    Output.chosen("json" if as_json else "text").show(view)
