"""How results spread over many rounds."""

from fractions import Fraction
from math import ceil, floor, gcd, lcm, sqrt
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..results import Result

_MOST_STEPS = 1 << 20


def volatility_index(result: Result, confidence: float = 0.9) -> float:
    return NormalDist().inv_cdf((1 + confidence) / 2) * result.standard_deviation


def band(result: Result, rounds: float, confidence: float) -> tuple[float, float]:
    """Where the return per ante falls after some rounds, by the normal approximation, but never
    below that of losing every round."""
    centre = 1 + float(result.expected_value)
    reach = volatility_index(result, confidence) / sqrt(rounds)
    worst = 1 + float(min(outcome.net for outcome in result.outcomes))
    return max(centre - reach, worst), centre + reach


def chance_ahead(result: Result, rounds: int) -> tuple[float, float]:
    """Bounds on the chance of a net win over some rounds, from the real distribution.

    Measured up from the worst result, a total is not ahead while it stays within `rounds` worst
    losses. So the convolution can drop everything beyond, however large the top award. The
    bounds differ only where results need a finer grid than fits, and are rounded both ways.
    """
    worst = min(outcome.net for outcome in result.outcomes)
    if worst >= 0:
        ahead = 1 - float(result.push_rate) ** rounds
        return ahead, ahead
    room = -worst * rounds
    rises = [(one.net - worst, float(one.probability)) for one in result.outcomes]
    rises = [(rise, chance) for rise, chance in rises if rise <= room]
    scale = lcm(worst.denominator, *(rise.denominator for rise, _ in rises))
    step = Fraction(gcd(int(worst * scale), *(int(rise * scale) for rise, _ in rises)), scale)
    step = max(step, room / _MOST_STEPS)
    bounds = []
    for rounded in (floor, ceil):
        one_round = np.zeros(int(room / step) + 1)
        for rise, chance in rises:
            one_round[rounded(rise / step)] += chance
        bounds.append(min(max(1 - float(_power(one_round, rounds).sum()), 0.0), 1.0))
    return bounds[0], bounds[1]


def _power(chances: NDArray[Any], times: int) -> NDArray[Any]:
    """A distribution convolved with itself, cut to its own length."""
    if times == 1:
        return chances
    other = chances if times % 2 else _power(chances, times // 2)
    first = _power(chances, times - 1) if times % 2 else other
    size = 1 << (2 * len(chances)).bit_length()
    return np.fft.irfft(np.fft.rfft(first, size) * np.fft.rfft(other, size), size)[: len(chances)]
