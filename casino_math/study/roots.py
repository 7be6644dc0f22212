"""The exact zero of a return that is piecewise linear in a pay or a meter."""

from collections.abc import Callable
from fractions import Fraction

_MOST_STEPS = 100
_SMALL_DENOMINATOR = 10**4


def find_root(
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
