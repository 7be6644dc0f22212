"""`paytable policies`."""

import click

import casino_math

from .options import Reading, output_flags, reading_flags, table_argument
from .output import Output


@click.command("policies")
@table_argument
@reading_flags
@output_flags
def command(table: str, reading: Reading, output: Output) -> None:
    """Show a bank-draw table under every discard policy.

    For each bet, it names the worst case for the house. All four bets take a minute or two.

    \b
    Examples:
      paytable policies bank-draw-6-1-free
      paytable policies bank-draw --bet bank_hand --set players=3
    """
    from casino_math.render.policies import policies_view

    output.show(policies_view(casino_math.policies(table, **reading)))
