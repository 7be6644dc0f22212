"""What a bet with a jackpot meter returns as the meter moves."""

from dataclasses import replace
from fractions import Fraction

from ..results import Result
from ..rules.paytable import PayTable
from ..text.numbers import LARGEST
from .bets import analyze_bet, has_meter
from .roots import find_root


def break_even_meter(paytable: PayTable, result: Result) -> Fraction | None:
    """The meter at which a progressive bet has no edge, if it has a meter and there is one."""
    bet, limits = result.bet, paytable.limits
    if not has_meter(paytable, bet) or result.rounds is not None:
        return None
    shares = [(table, line) for table, line in paytable.lines_of(bet) if line.pay.kind == "meter"]

    def gap(meter: Fraction) -> tuple[Fraction, Fraction]:
        there = analyze_bet(paytable.with_limits(replace(limits, meter=meter)), bet)
        slope = sum(there.exposure((table, line.name)) * line.pay.amount for table, line in shares)
        return there.expected_value, slope / limits.stake(bet)

    meter, exact = find_root(gap, limits.meter or Fraction(0), Fraction(LARGEST))
    return meter if exact else None
