"""`paytable formula`."""

import click

import casino_math

from .options import Reading, output_flags, reading_flags, table_argument
from .output import Output


@click.command("formula")
@table_argument
@click.option("--latex", is_flag=True, help="Write the formula in LaTeX.")
@reading_flags
@output_flags
def command(table: str, latex: bool, reading: Reading, output: Output) -> None:
    """Give the return as an expression in the pays.

    \b
    Examples:
      paytable formula bonus-six
      paytable formula pair-plus-6-4 --latex
    """
    from casino_math.render.design import formula_view

    output.show(formula_view(casino_math.formula(table, **reading), latex))
