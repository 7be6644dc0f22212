"""Counts that have been checked against the number of deals."""

from fractions import Fraction
from math import gcd

from ...frozen import frozen


@frozen()
class Tally:
    """The ways to end on each line. `deals` comes from the rules, never from adding the ways."""

    ways: tuple[int, ...]
    deals: int

    def __post_init__(self) -> None:
        if sum(self.ways) != self.deals or min(self.ways) < 0:
            raise ArithmeticError("the counts do not add up to the number of deals")

    @property
    def chances(self) -> list[Fraction]:
        return [Fraction(ways, self.deals) for ways in self.ways]

    def reduced(self, hands: int) -> "Tally":
        """In the smallest whole numbers that still give each of so many hands an equal share.

        >>> Tally((12, 36), 48).reduced(6)
        Tally(ways=(3, 9), deals=12)
        """
        each, spare = divmod(self.deals, hands)
        if spare:
            raise ArithmeticError("the deals are not shared evenly among the hands")
        common = gcd(each, *self.ways)
        return Tally(tuple(ways // common for ways in self.ways), self.deals // common)
