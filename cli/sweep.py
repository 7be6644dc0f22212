"""`paytable sweep`."""

import click

import casino_math

from .options import Reading, output_flags, per_flag, reading_flags, scheduler_flag, table_argument
from .output import Output


@click.command("sweep")
@table_argument
@click.option(
    "--vary",
    required=True,
    multiple=True,
    metavar="LINE=PAYS",
    help='Pays as 5..8, "1..3 by 0.5" or "25, 30, 40".',
)
@click.option("--edge", metavar="LOW..HIGH", help="Keep house edges in this band.")
@click.option("--top", type=int, metavar="N", help="Show only the first.")
@per_flag
@scheduler_flag
@reading_flags
@output_flags
def command(
    table: str,
    vary: tuple[str, ...],
    edge: str | None,
    top: int | None,
    per: str,
    scheduler: str | None,
    reading: Reading,
    output: Output,
) -> None:
    """Rank a grid of tables by house edge, lowest first.

    \b
    Examples:
      paytable sweep bonus-six --vary flush=5..8
      paytable sweep bonus-six --vary flush=5..9 --vary straight=4..6 --edge 2%..6%
    """
    from casino_math.render.design import sweep_view

    sweep = casino_math.sweep(
        table, vary, edge=edge, top=top, per=per, scheduler=scheduler, **reading
    )
    output.show(sweep_view(sweep))
