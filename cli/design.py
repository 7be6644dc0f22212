"""Commands for designing a pay table."""

from typing import Annotated

import typer

from .options import AsJson, Bet, Form, Format, Per, Settings, Table
from .running import progress_bar, show


def formula(
    table: Table,
    latex: Annotated[bool, typer.Option("--latex", help="Write the formula in LaTeX.")] = False,
    bet: Bet = None,
    settings: Settings = None,
    form: Form = Format.TEXT,
    as_json: AsJson = False,
) -> None:
    """Give the return as an expression in the pays.

    \b
    Examples:
      paytable formula bonus-six
      paytable formula pair-plus-6-4 --latex
    """
    from casino_math.render.design import formula_view
    from casino_math.study.formula import return_formula

    from .loading import open_table

    paytable = open_table(table, settings)
    with progress_bar():
        view = formula_view(paytable, return_formula(paytable, paytable.bet_named(bet)), latex)
    show(view, form, as_json)


def solve(
    table: Table,
    line: Annotated[str, typer.Option(metavar="HAND", help="The line whose pay may move.")],
    edge: Annotated[str, typer.Option(metavar="PERCENT", help="The house edge wanted.")],
    per: Per = "ante",
    bet: Bet = None,
    settings: Settings = None,
    form: Form = Format.TEXT,
    as_json: AsJson = False,
) -> None:
    """Find the pay on one line that gives a house edge.

    \b
    Example:
      paytable solve bonus-six --line flush --edge 5%
    """
    from casino_math.render.design import target_view
    from casino_math.study.target import solve_pay
    from casino_math.text.numbers import percentage

    from .loading import base, flag, open_table

    wanted, paytable = flag("--edge", percentage, edge), open_table(table, settings)
    with progress_bar():
        target = solve_pay(paytable, paytable.bet_named(bet), line, wanted, base(per))
    show(target_view(target), form, as_json)


def sweep(
    table: Table,
    vary: Annotated[
        list[str],
        typer.Option(metavar="LINE=PAYS", help='Pays as 5..8, "1..3 by 0.5" or "25, 30, 40".'),
    ],
    edge: Annotated[
        str, typer.Option(metavar="LOW..HIGH", help="Keep house edges in this band.")
    ] = "..",
    top: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Show only the first.")
    ] = None,
    per: Per = "ante",
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    bet: Bet = None,
    settings: Settings = None,
    form: Form = Format.TEXT,
    as_json: AsJson = False,
) -> None:
    """Rank a grid of tables by house edge, lowest first.

    \b
    Examples:
      paytable sweep bonus-six --vary flush=5..8
      paytable sweep bonus-six --vary flush=5..9 --vary straight=4..6 --edge 2%..6%
    """
    from casino_math.errors import Place, located
    from casino_math.render.design import sweep_view
    from casino_math.study.bets import exact_result
    from casino_math.study.sweep import read_axes, read_band, sweep_grid

    from .loading import base, flag, open_table

    in_band, paytable = flag("--edge", read_band, edge), open_table(table, settings)
    name = paytable.bet_named(bet)
    with located(Place("--vary")):
        axes = read_axes(paytable, name, vary)
    with progress_bar():
        result = exact_result(paytable, name, "a sweep")
        rows = sweep_grid(paytable, name, axes, base(per), scheduler)
    kept = [row for row in rows if in_band(row.house_edge)]
    show(sweep_view(result, axes, kept[:top], base(per), len(rows), len(kept)), form, as_json)
