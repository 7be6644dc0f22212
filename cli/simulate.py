"""`paytable simulate`."""

import click

import casino_math

from .options import Reading, output_flags, reading_flags, table_argument
from .output import Output


@click.command("simulate")
@table_argument
@click.option(
    "--rounds", default="1,000,000", show_default=True, metavar="N", help="Rounds to deal."
)
@click.option("--seed", default=1, show_default=True, metavar="S", help="The shuffle's seed.")
@reading_flags
@output_flags
def command(table: str, rounds: str, seed: int, reading: Reading, output: Output) -> None:
    """Deal rounds, and show them beside the exact figures.

    \b
    Example:
      paytable simulate boston-5 --rounds 200000 --seed 7
    """
    from casino_math.render.simulation import simulation_view

    output.show(simulation_view(casino_math.simulate(table, rounds, seed, **reading)))
