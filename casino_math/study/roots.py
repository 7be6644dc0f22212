"""The exact zero of a return that is piecewise linear in a pay or a meter."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor

Gap = Callable[[Fraction], tuple[Fraction, Fraction]]
"""A rising function, which may have flat parts and jumps: its value and its slope at a point."""

_MOST_STEPS = 200
_SMALL_DENOMINATOR = 10**4
_NARROWEST = Fraction(1, 10**8)
_LEAP = 1000


def find_root(
    gap: Gap, start: Fraction, most: Fraction, least: Fraction = Fraction(0)
) -> tuple[Fraction, bool]:
    """Where `gap` is zero, from `least` to `most`, and True. If it is nowhere, False, with the
    point at which it jumps over zero, or else the end at which it comes nearest.

    Newton's method lands on the root exactly once it stands on the right piece. Where a step
    would leave what is known, or has stopped gaining, the bracket is split.

    >>> find_root(lambda x: (floor(3 * x) - Fraction(9, 2), Fraction(3)), Fraction(0), Fraction(9))
    (Fraction(5, 3), False)
    """
    below: Fraction | None = None
    above: Fraction | None = None
    at, last_value, stride = start, None, Fraction(0)
    for _ in range(_MOST_STEPS):
        value, slope = gap(at)
        if value == 0 or at == (least if value > 0 else most):
            return at, value == 0
        below, above = (below, at) if value > 0 else (at, above)
        is_stalled, last_value = value == last_value, value
        if not slope:
            stride = least - at if value > 0 else abs(at) * _LEAP + 1
        else:
            stride = 4 * stride if is_stalled else -value / slope
        aim = min(max(at + stride, least), most)
        # Long fractions make the solver slow, so take one only for the last step.
        steps = [
            step
            for step in (aim.limit_denominator(_SMALL_DENOMINATOR), aim)
            if least <= step <= most
            and (below is None or below < step)
            and (above is None or step < above)
        ]
        if below is None or above is None or (steps and not is_stalled):
            at = steps[0]
        elif above - below < _NARROWEST:
            jump = simplest_between(below, above)
            return jump, gap(jump)[0] == 0
        else:
            third = (above - below) / 3
            at = simplest_between(below + third, above - third)
    return at, False


def simplest_between(low: Fraction, high: Fraction) -> Fraction:
    """The fraction with the least denominator from `low` to `high`.

    >>> simplest_between(Fraction("0.33"), Fraction("0.34"))
    Fraction(1, 3)
    """
    if ceil(low) <= high:
        return Fraction(ceil(low))
    whole = floor(low)
    return whole + 1 / simplest_between(1 / (high - whole), 1 / (low - whole))
