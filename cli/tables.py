"""Commands that list, start, analyse, compare and verify pay tables."""

from pathlib import Path
from typing import Annotated

import typer

from .options import AsJson, Bet, Form, Format, Settings, Table, Tables
from .running import progress_bar, show


def list_(form: Form = Format.TEXT, as_json: AsJson = False) -> None:
    """List the shipped games and tables.

    \b
    Example:
      paytable list
    """
    from casino_math.render.catalogue import catalogue_view

    show(catalogue_view(), form, as_json)


def new(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A shipped game, or a rules file.")],
    rules: Annotated[bool, typer.Option("--rules", help="Print the game's rules file.")] = False,
) -> None:
    """Print a commented file to start from.

    \b
    Examples:
      paytable new bonus-six > mine.yaml
      paytable new let-it-ride --rules > my-game.yaml
    """
    from casino_math.read.loader import open_rules
    from casino_math.render.starter import starter_table

    print(open_rules(game, Path())[0] if rules else starter_table(game), end="")


def analyze(
    table: Table,
    bet: Bet = None,
    settings: Settings = None,
    form: Form = Format.TEXT,
    as_json: AsJson = False,
) -> None:
    """Give every figure and the return table of each bet.

    \b
    Examples:
      paytable analyze bonus-six
      paytable analyze bonus-six --set insurance=always
      paytable analyze three-card-poker --bet pair_plus --json
    """
    from casino_math.render.analysis import analysis_view
    from casino_math.study.bets import analyze_bet

    from .loading import open_table

    paytable = open_table(table, settings)
    bets = [paytable.bet_named(bet)] if bet else paytable.bets
    with progress_bar():
        view = analysis_view(paytable, [analyze_bet(paytable, name) for name in bets])
    show(view, form, as_json)


def compare(
    tables: Annotated[
        list[str], typer.Argument(metavar="TABLE...", help="Files or shipped names.")
    ],
    settings: Settings = None,
    form: Form = Format.TEXT,
    as_json: AsJson = False,
) -> None:
    """Put the pays and figures of tables side by side.

    \b
    Examples:
      paytable compare boston-5 boston-5-flush-3
      paytable compare bonus-six let-it-ride --format markdown
    """
    from casino_math.render.comparison import comparison_view
    from casino_math.study.bets import analyze_bet, counted_together

    from .loading import open_tables

    paytables = counted_together(open_tables(tables, settings))
    with progress_bar():
        analysed = [(one, {bet: analyze_bet(one, bet) for bet in one.bets}) for one in paytables]
    show(comparison_view(analysed), form, as_json)


def verify(
    tables: Tables = None,
    strict: Annotated[bool, typer.Option("--strict", help="Let disputed claims fail.")] = False,
    settings: Settings = None,
    form: Form = Format.TEXT,
    as_json: AsJson = False,
) -> None:
    """Check published figures against the exact ones.

    \b
    Examples:
      paytable verify
      paytable verify pair-plus-6-4
    """
    from casino_math.render.verdicts import verdict_view
    from casino_math.study.verdicts import verify_claims

    from .loading import open_tables

    paytables = [one for one in open_tables(tables, settings) if tables or one.claims]
    with progress_bar():
        verdicts = [verdict for one in paytables for verdict in verify_claims(one)]
    show(verdict_view(verdicts, strict), form, as_json)
    if any(verdict.fails_run(strict) for verdict in verdicts):
        raise typer.Exit(1)
