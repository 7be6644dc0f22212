"""A table with its caps lifted, and with a seat's bets counted as one."""

from dataclasses import replace
from fractions import Fraction

from ..results import Result
from ..rules.paytable import COMBINED, PayTable
from ..text.figures import amount

_OUT_OF_REACH = Fraction(10**60)
"""More than the largest pay wins on the largest stake."""


def jointly(paytable: PayTable) -> PayTable:
    """With the bet `combined`, if it has several bets, even where no aggregate cap joins them."""
    if paytable.limits.aggregate_payout is not None or len(paytable.bets) == 1:
        return paytable
    return paytable.with_limit("aggregate_payout", _OUT_OF_REACH)


def is_capped(paytable: PayTable, bet: str) -> bool:
    """Whether a cap applies to a bet. With several bets, the aggregate cap is `combined`'s."""
    limits = paytable.limits
    has_aggregate = limits.aggregate_payout not in (None, _OUT_OF_REACH)
    if bet == COMBINED:
        return bool(has_aggregate or limits.max_payout or limits.max_payouts)
    return limits.cap(bet) is not None or (has_aggregate and len(paytable.bets) == 1)


def escapes_aggregate_cap(paytable: PayTable, bet: str) -> bool:
    """Whether the table has an aggregate cap that this bet, taken alone, does not feel."""
    has_aggregate = paytable.limits.aggregate_payout not in (None, _OUT_OF_REACH)
    return has_aggregate and bet != COMBINED and len(paytable.bets) > 1


def uncapped(paytable: PayTable, bet: str) -> PayTable:
    limits = replace(paytable.limits, max_payout=None, max_payouts={}, aggregate_payout=None)
    lifted = paytable.with_limits(limits)
    return lifted if bet in lifted.bets else jointly(lifted)


def real_assumptions(result: Result) -> tuple[str, ...]:
    """Without the cap that `jointly` puts in."""
    return tuple(note for note in result.assumptions if amount(_OUT_OF_REACH) not in note)
