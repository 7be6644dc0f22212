"""`paytable analyze`."""

import click

import casino_math

from .options import Reading, output_flags, reading_flags, scheduler_flag, table_argument
from .output import Output


@click.command("analyze")
@table_argument
@click.option(
    "--lines/--no-lines",
    default=None,
    help="Show how each line was read. By default, for lines beyond plain poker hands.",
)
@scheduler_flag
@reading_flags
@output_flags
def command(
    table: str, lines: bool | None, scheduler: str | None, reading: Reading, output: Output
) -> None:
    """Give every figure and the return table of each bet.

    \b
    Examples:
      paytable analyze bonus-six
      paytable analyze bonus-six --set insurance=always
      paytable analyze three-card-poker --bet pair_plus --json
    """
    from casino_math.render.analysis import analysis_view

    analysis = casino_math.analyze(table, lines=lines, scheduler=scheduler, **reading)
    output.show(analysis_view(analysis))
