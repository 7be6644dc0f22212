"""`paytable compare`."""

import click

import casino_math

from .options import Reading, output_flags, reading_flags
from .output import Output


@click.command("compare")
@click.argument("tables", nargs=-1, required=True, metavar="TABLE...")
@reading_flags
@output_flags
def command(tables: tuple[str, ...], reading: Reading, output: Output) -> None:
    """Put the pays and figures of tables side by side.

    \b
    Examples:
      paytable compare boston-5 boston-5-flush-3
      paytable compare bonus-six let-it-ride --format markdown
    """
    from casino_math.render.comparison import comparison_view

    output.show(comparison_view(casino_math.compare(tables, **reading)))
