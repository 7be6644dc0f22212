"""The exact value of each action open to one hand."""

from collections.abc import Sequence

from ..cards.zones import Holding
from ..results import Advice
from ..rules.paytable import PayTable
from .bets import solve_bet

Cards = Sequence[int]


def advise_bet(
    paytable: PayTable,
    bet: str | None,
    hand: Cards,
    dealer: Cards = (),
    bank: Cards = (),
    history: Sequence[str] = (),
) -> Advice:
    holding = Holding(tuple(hand), (), tuple(dealer), tuple(bank))
    return solve_bet(paytable, paytable.bet_named(bet)).advise(holding, history)
