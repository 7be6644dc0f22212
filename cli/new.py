"""`paytable new`."""

from pathlib import Path

import click


@click.command("new")
@click.argument("game")
@click.option("--rules", is_flag=True, help="Print the game's rules file.")
def command(game: str, rules: bool) -> None:
    """Print a commented file to start from.

    GAME is a shipped game, or a rules file.

    \b
    Examples:
      paytable new bonus-six > mine.yaml
      paytable new let-it-ride --rules > my-game.yaml
    """
    from casino_math.read.finding import open_rules
    from casino_math.render.starter import starter_table

    print(open_rules(game, Path())[0] if rules else starter_table(game), end="")
