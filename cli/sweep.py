"""`paytable sweep`."""

from typing import Annotated

import typer

import casino_math

from .options import Per, Reading, Scheduler, Table
from .output import Output


def command(
    table: Table,
    vary: Annotated[
        list[str],
        typer.Option(metavar="LINE=PAYS", help='Pays as 5..8, "1..3 by 0.5" or "25, 30, 40".'),
    ],
    edge: Annotated[
        str | None, typer.Option(metavar="LOW..HIGH", help="Keep house edges in this band.")
    ] = None,
    top: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Show only the first.")
    ] = None,
    per: Per = "ante",
    scheduler: Scheduler = None,
    *,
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
