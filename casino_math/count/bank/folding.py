"""When to fold, once the bank is seen: a rule in small whole numbers that is exactly right."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import ceil, comb, floor, lcm

import numpy as np

from ...errors import InputError
from ...hands.strength import Array
from ...rules.bank_layout import Layout
from .draws import patterns_of
from .fold_kernel import weigh_banks

FOLD = Fraction(-1)
_LARGEST_SUM = 2**62


@dataclass(frozen=True)
class FoldRule:
    """Fold if the gains of a bank's draws add up to less than `even`."""

    layout: Layout
    line_of_grade: tuple[int, ...]
    gains: tuple[int, ...]
    """By line: how much better the raise ends than at its worst, in the units of `even`."""
    even: int
    folds_ties: bool

    @classmethod
    def of(
        cls,
        layout: Layout,
        line_of_grade: tuple[int, ...],
        nets: Sequence[Fraction],
        folds_ties: bool,
    ) -> "FoldRule":
        """`nets` holds the result of raising on each line. The last is a loss of both bets."""
        draws = comb(layout.bank, layout.communal)
        even = draws * (FOLD - min(nets))
        # One draw that gains more than `even` settles the matter, however much more it gains.
        gains = [min(net - min(nets), even + 1) for net in nets]
        finest = max(gains, key=lambda gain: gain.denominator)
        unit = lcm(even.denominator, *(gain.denominator for gain in gains if gain != finest))
        stand_in = _simplified(finest * unit, draws)
        whole = [stand_in if gain == finest else gain * unit for gain in gains]
        scale = stand_in.denominator
        if (even + 2) * unit * scale * (draws + layout.bank**2) > _LARGEST_SUM:
            raise InputError(
                "the pays of open_bank are too finely divided to weigh a fold exactly. "
                "Round them to six decimal places or fewer."
            )
        scaled = tuple(int(gain * scale) for gain in whole)
        return cls(layout, line_of_grade, scaled, int(even * unit * scale), folds_ties)

    def decide(self, kept: Array, banks: Array) -> tuple[Array, Array]:
        """For each row of kept cards and its bank: whether it folds, and whether that is a tie."""
        draws = np.array(list(combinations(range(self.layout.bank), self.layout.communal)))
        gains = np.array(self.gains)[list(self.line_of_grade)]
        kept, banks = (np.ascontiguousarray(cards, np.int64) for cards in (kept, banks))
        totals = weigh_banks(kept, banks, draws, patterns_of(self.layout), gains, self.even)
        return totals < self.even + self.folds_ties, totals == self.even


def _simplified(amount: Fraction, most: int) -> Fraction:
    """A simple fraction whose multiples, up to `most` times, compare with every whole number as
    those of `amount` do. It lets one pay be as fine as `solve` may make it.

    >>> _simplified(Fraction(314159, 100000), 8), _simplified(Fraction(3, 2), 8)
    (Fraction(47, 15), Fraction(3, 2))
    """
    below = max(Fraction(floor(amount * n), n) for n in range(1, most + 1))
    above = min(Fraction(ceil(amount * n), n) for n in range(1, most + 1))
    return Fraction(below.numerator + above.numerator, below.denominator + above.denominator)
