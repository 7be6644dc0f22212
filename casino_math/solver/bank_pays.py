"""What each ending of a bank-draw bet pays."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from ..results import Outcome, merged
from ..rules.bank_bets import OPEN_BANK
from ..rules.paytable import PayTable
from .settling import NO_LINE, capped, rounded, side_bet_ending

RAISED = Fraction(2)
FOLDED = Outcome("fold", Fraction(-1), Fraction(1), folded=True)


def endings(paytable: PayTable, name: str) -> list[Outcome]:
    """How one unit ends on each line and, last, on none, each as if it were certain."""
    lines = (*paytable.tables[name].lines, None)
    return [side_bet_ending(paytable, name, line, Fraction(1)) for line in lines]


def raised_endings(paytable: PayTable) -> list[Outcome]:
    """The same for `open_bank`, with both bets on the table. Each is rounded on its own."""
    ends = []
    for line in paytable.tables[OPEN_BANK].lines:
        net = RAISED * rounded(paytable, OPEN_BANK, line.net)
        paid_by = (((OPEN_BANK, line.name), RAISED),)
        end = Outcome(line.name, net, Fraction(1), RAISED, paid_by=paid_by)
        ends.append(capped(paytable, OPEN_BANK, end))
    return [*ends, Outcome(NO_LINE, -RAISED, Fraction(1), RAISED)]


def weighted(ends: Iterable[Outcome], chances: Iterable[Fraction]) -> tuple[Outcome, ...]:
    """The endings that can happen, with their chances."""
    return merged(replace(end, probability=p) for end, p in zip(ends, chances, strict=True))
