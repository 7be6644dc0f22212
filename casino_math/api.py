"""The public functions. Each takes a path, a shipped table's name, or a loaded table."""

import os
import warnings
from collections.abc import Mapping, Sequence

from .cards.code import parse_cards
from .errors import InputError
from .read import loader
from .results import Advice, Outcome, Result
from .rules.paytable import PayTable
from .study.advice import advise_bet
from .study.bets import analyze_bet
from .study.checks import table_warnings
from .study.verdicts import Verdict, verify_claims

__all__ = ["Advice", "InputError", "Outcome", "PayTable", "Result", "Verdict"]

Source = str | os.PathLike[str] | PayTable
Options = Mapping[str, object] | None


class PayTableWarning(UserWarning):
    """A table that can be analysed, but may not be what its writer meant."""


def load(table: Source, options: Options = None) -> PayTable:
    """Read a pay table. `options` override those in the file."""
    if isinstance(table, PayTable):
        return loader.with_options(table, options) if options else table
    paytable = loader.load(table, options)
    for problem in table_warnings(paytable):
        warnings.warn(str(problem), PayTableWarning, stacklevel=2)
    return paytable


def analyze(table: Source, options: Options = None) -> dict[str, Result]:
    """The result of each bet whose table the file holds, by the bet's name."""
    paytable = load(table, options)
    return {bet: analyze_bet(paytable, bet) for bet in paytable.bets}


def verify(table: Source, options: Options = None) -> list[Verdict]:
    """A verdict on each published figure in the file."""
    return verify_claims(load(table, options))


def advise(
    table: Source,
    hand: str,
    *,
    dealer: str = "",
    bank: str = "",
    history: str | Sequence[str] = (),
    bet: str | None = None,
) -> Advice:
    """The exact value of each action open to a hand, best first."""
    cards = (parse_cards(hand), parse_cards(dealer), parse_cards(bank))
    return advise_bet(load(table), bet, *cards, [history] if isinstance(history, str) else history)
