"""The exact pay, or meter, that gives a target edge, with play chosen again as it moves."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor

from ..results import Result
from ..rules.paytable import PayTable
from ..rules.table import Line
from ..text.numbers import LARGEST
from .bets import analyze_bet, exact_result, has_meter

_MOST_STEPS = 100
_SMALL_DENOMINATOR = 10**4


@dataclass(frozen=True)
class Target:
    """Pays are amounts of the line's own kind: odds, money or a share of the meter."""

    bet: str
    line: Line
    edge: Fraction
    per: str
    pay: Fraction | None
    """None if no pay gives the edge."""
    nearby: tuple[tuple[Fraction, Result], ...]
    """The whole pays on either side; or with no pay, the one that comes nearest."""


def solve_pay(paytable: PayTable, bet: str, line_name: str, edge: Fraction, per: str) -> Target:
    table, line = paytable.line_named(bet, line_name)

    def result_at(pay: Fraction) -> Result:
        return exact_result(paytable.with_pay(table, line, pay), bet, "solve")

    def gap(pay: Fraction) -> tuple[Fraction, Fraction]:
        result = result_at(pay)
        slope = result.exposure((table, line.name)) * line.rate
        return result.expected_value + edge * result.base(per), slope

    shares = line.pay.kind == "meter"
    most, whole = (Fraction(1), Fraction(1, 100)) if shares else (Fraction(LARGEST), Fraction(1))
    pay, exact = _root(gap, max(line.pay.amount, Fraction(0)), most)
    sides = {floor(pay / whole) * whole, ceil(pay / whole) * whole}
    nearby = tuple((side, result_at(side)) for side in sorted(sides))
    return Target(bet, line, edge, per, pay if exact else None, nearby)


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

    meter, exact = _root(gap, limits.meter or Fraction(0), Fraction(LARGEST))
    return meter if exact else None


def _root(
    gap: Callable[[Fraction], tuple[Fraction, Fraction]], start: Fraction, most: Fraction
) -> tuple[Fraction, bool]:
    """Where a rising, piecewise linear function is zero, from 0 to `most`; or where it comes
    nearest, and False. `gap` gives its value and slope.

    Newton's method lands on the root exactly once it stands on the right piece. Where a step
    would leave what is known, as a cap or a jump can make it, the bracket is halved.
    """
    below: Fraction | None = None
    above: Fraction | None = None
    at = start
    for _ in range(_MOST_STEPS):
        value, slope = gap(at)
        if value == 0 or at == (0 if value > 0 else most):
            return at, value == 0
        below, above = (below, at) if value > 0 else (at, above)
        aim = at - value / slope if slope else at * 1000 + 1 if value < 0 else Fraction(0)
        aim = min(max(aim, Fraction(0)), most)
        # Long fractions make the solver slow, so take one only for the last step.
        for step in (aim.limit_denominator(_SMALL_DENOMINATOR), aim):
            if (below is None or below < step) and (above is None or step < above):
                at = step
                break
        else:
            assert below is not None
            assert above is not None
            if above - below < Fraction(1, 10**9):
                break
            at = (below + above) / 2
    return at, False
