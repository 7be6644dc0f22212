"""`paytable advise`."""

import click

import casino_math

from .options import Reading, output_flags, reading_flags, table_argument
from .output import Output


@click.command("advise")
@table_argument
@click.option("--hand", default="", metavar="CARDS", help="Your cards, in order dealt.")
@click.option("--board", default="", metavar="CARDS", help="The community cards.")
@click.option("--dealer", default="", metavar="CARDS", help="The dealer's cards that are seen.")
@click.option("--bank", default="", metavar="CARDS", help="The bank, in bank-draw.")
@click.option(
    "--history",
    multiple=True,
    metavar="ACTIONS",
    help="Earlier actions, with commas; by default the best.",
)
@reading_flags
@output_flags
def command(
    table: str,
    hand: str,
    board: str,
    dealer: str,
    bank: str,
    history: tuple[str, ...],
    reading: Reading,
    output: Output,
) -> None:
    """Give the exact value of each action for one hand.

    \b
    Examples:
      paytable advise three-card-poker --hand "Qh 6d 4c"
      paytable advise caribbean-stud --hand "Ah Kd 9c 7s 2d" --dealer 9h
      paytable advise mississippi-stud --hand "Ah Kd 7c" --history "bet 3"
    """
    from casino_math.render.advice import advice_view

    advice = casino_math.advise(
        table, hand, board=board, dealer=dealer, bank=bank, history=history, **reading
    )
    output.show(advice_view(advice))
