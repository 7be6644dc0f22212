"""The sums of money in a pay table: stakes, the payout cap and the jackpot meter."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from ..errors import InputError, Place, Problems
from ..text.nodes import Node
from ..text.numbers import Pay, money

KEYS = ("ante", "max_payout", "side_bets", "meter")


@dataclass(frozen=True)
class Limits:
    ante: Fraction | None = None
    max_payout: Fraction | None = None
    meter: Fraction | None = None
    side_bets: Mapping[str, Fraction] = field(default_factory=dict)
    place: Place | None = None

    def stake(self, bet: str) -> Fraction:
        """The money that one unit of a bet stands for."""
        return self.side_bets.get(bet) or self.ante or Fraction(1)

    def cap(self, bet: str) -> Fraction | None:
        """The most that one round of a bet can win, in the bet's own units."""
        return None if self.max_payout is None else self.max_payout / self.stake(bet)

    def rate(self, pay: Pay, bet: str, takes_sums: bool = True) -> Fraction:
        """What one unit of a pay's amount wins, in the bet's own units."""
        if pay.kind == "odds":
            return Fraction(1)
        if not takes_sums:
            raise InputError(
                "a sum of money or a share of the meter needs a side bet with one stake. "
                'On this table write odds, like "100 to 1"; for a cap, set limits: max_payout.'
            )
        if pay.kind == "sum":
            return 1 / self.stake(bet)
        if self.meter is None:
            raise InputError('a share of the meter needs its size. Add "limits: {meter: 200000}".')
        return self.meter / self.stake(bet)


def read_limits(node: Node | None, side_bets: Iterable[str], problems: Problems) -> Limits:
    if node is None:
        return Limits()

    def sums(fields: Mapping[str, Node]) -> dict[str, Fraction]:
        amounts = dict.fromkeys(fields, Fraction(1))
        for name, value in fields.items():
            with problems.caught():
                amounts[name] = value.read(money)
                if not amounts[name] and name != "meter":
                    raise value.error(f'"{name}" must be above 0. Write a sum, or drop the line.')
        return amounts

    fields = node.fields(KEYS, problems)
    stakes = fields.pop("side_bets", Node(node.place))
    limits = sums(fields)
    return Limits(
        ante=limits.get("ante"),
        max_payout=limits.get("max_payout"),
        meter=limits.get("meter"),
        side_bets=sums(stakes.fields(side_bets, problems, "side bet")),
        place=node.place,
    )
