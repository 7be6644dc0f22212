"""Commands about playing: the chart, one hand, and dealt rounds."""

from typing import Annotated

import typer

from .options import AsJson, Bet, Form, Format, Settings, Table
from .running import progress_bar, show

MOST_ROUNDS = 10**9


def strategy(
    table: Table,
    bet: Bet = None,
    settings: Settings = None,
    form: Form = Format.TEXT,
    as_json: AsJson = False,
) -> None:
    """Print the best play as a chart, with its exact cost.

    CSV gives every class of hand instead, with the value of each action.

    \b
    Examples:
      paytable strategy let-it-ride
      paytable strategy three-card-poker --format csv > hands.csv
    """
    from casino_math.render.document import View
    from casino_math.render.strategy import class_rows, strategy_view
    from casino_math.study.bets import solve_bet
    from casino_math.study.charts.derive import derive_chart
    from casino_math.study.charts.playback import play_chart, play_strategies

    from .loading import open_table

    paytable = open_table(table, settings)
    with progress_bar():
        best = solve_bet(paytable, paytable.bet_named(bet))
        _ = best.decisions
        if form == Format.CSV and not as_json:
            view = View((), None, class_rows(best))
        else:
            optimum = best.result
            chart = play_chart(best, derive_chart(best))
            view = strategy_view(best, optimum, chart, play_strategies(best))
    show(view, form, as_json)


def advise(
    table: Table,
    hand: Annotated[str, typer.Option(metavar="CARDS", help="Your cards, in order dealt.")] = "",
    dealer: Annotated[str, typer.Option(metavar="CARD", help="The dealer's shown card.")] = "",
    bank: Annotated[str, typer.Option(metavar="CARDS", help="The bank, in bank-draw.")] = "",
    history: Annotated[
        list[str] | None,
        typer.Option(metavar="ACTIONS", help="Earlier actions, with commas; by default the best."),
    ] = None,
    bet: Bet = None,
    settings: Settings = None,
    form: Form = Format.TEXT,
    as_json: AsJson = False,
) -> None:
    """Give the exact value of each action for one hand.

    \b
    Examples:
      paytable advise three-card-poker --hand "Qh 6d 4c"
      paytable advise caribbean-stud --hand "Ah Kd 9c 7s 2d" --dealer 9h
      paytable advise mississippi-stud --hand "Ah Kd 7c" --history "bet 3"
    """
    from casino_math.cards.code import parse_cards
    from casino_math.render.play import advice_view
    from casino_math.study.advice import advise_bet

    from .loading import flag, open_table

    paytable = open_table(table, settings)
    held, shown = flag("--hand", parse_cards, hand), flag("--dealer", parse_cards, dealer)
    banked = flag("--bank", parse_cards, bank)
    with progress_bar():
        advice = advise_bet(paytable, bet, held, shown, banked, history or ())
    show(advice_view(advice), form, as_json)


def simulate(
    table: Table,
    rounds: Annotated[str, typer.Option(metavar="N", help="Rounds to deal.")] = "1,000,000",
    seed: Annotated[int, typer.Option(metavar="S", min=0, help="The shuffle's seed.")] = 1,
    bet: Bet = None,
    settings: Settings = None,
    form: Form = Format.TEXT,
    as_json: AsJson = False,
) -> None:
    """Deal rounds, and show them beside the exact figures.

    \b
    Example:
      paytable simulate boston-5 --rounds 200000 --seed 7
    """
    from casino_math.render.play import witness_view
    from casino_math.study.simulation import simulate_bet
    from casino_math.text.numbers import whole_number

    from .loading import flag, open_table

    count = flag("--rounds", lambda text: whole_number(text, 2, MOST_ROUNDS), rounds)
    paytable = open_table(table, settings)
    bets = [paytable.bet_named(bet)] if bet else paytable.bets
    with progress_bar():
        witnesses = [simulate_bet(paytable, name, count, seed) for name in bets]
    show(witness_view(paytable, witnesses, seed), form, as_json)
