"""The sums of money in a pay table: stakes, the payout cap and the jackpot meter."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from ..errors import InputError, Place
from ..text.numbers import Pay


@dataclass(frozen=True)
class Jackpot:
    """How a meter is fed: the sum that it starts from, and the share of each stake that it gets."""

    seed: Fraction = Fraction(0)
    contribution: Fraction = Fraction(0)


@dataclass(frozen=True)
class Limits:
    ante: Fraction | None = None
    max_payout: Fraction | None = None
    meter: Fraction | None = None
    side_bets: Mapping[str, Fraction] = field(default_factory=dict)
    place: Place | None = None
    max_payouts: Mapping[str, Fraction] = field(default_factory=dict)
    """Caps by bet, in place of `max_payout`."""
    aggregate_payout: Fraction | None = None
    """A cap on one seat's winnings in a round, over all its bets, before losses and fees."""
    chip: Fraction | None = None
    """Each win is rounded down to a multiple of this."""
    meters: Mapping[str, Fraction] = field(default_factory=dict)
    """Meters by name, in place of `meter`."""
    jackpots: Mapping[str, Jackpot] = field(default_factory=dict)
    """By the meter's name, which is "" for a lone one."""

    def stake(self, bet: str) -> Fraction:
        """The money that one unit of a bet stands for."""
        return self.side_bets.get(bet) or self.ante or Fraction(1)

    def cap(self, bet: str) -> Fraction | None:
        """The most that one round of a bet can win, in the bet's own units."""
        most = self.max_payouts.get(bet, self.max_payout)
        return None if most is None else most / self.stake(bet)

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
