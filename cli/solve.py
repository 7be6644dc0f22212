"""`paytable solve`."""

import click

import casino_math

from .options import Reading, output_flags, per_flag, reading_flags, table_argument
from .output import Output


@click.command("solve")
@table_argument
@click.option("--line", required=True, metavar="HAND", help="The line whose pay may move.")
@click.option("--edge", required=True, metavar="PERCENT", help="The house edge wanted.")
@per_flag
@reading_flags
@output_flags
def command(table: str, line: str, edge: str, per: str, reading: Reading, output: Output) -> None:
    """Find the pay on one line that gives a house edge.

    \b
    Example:
      paytable solve bonus-six --line flush --edge 5%
    """
    from casino_math.render.design import target_view

    output.show(target_view(casino_math.solve(table, line, edge, per=per, **reading)))
