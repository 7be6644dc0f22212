"""The one result type: a bet's distribution of net results, and the figures that follow from it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import sqrt

from .text.words import choose

BASES = ("ante", "initial wager", "total wager")
LineKey = tuple[str, str]
"""A table's name and the name of one of its lines."""


@dataclass(frozen=True)
class Outcome:
    """One way for a round to end. Money is in antes, or in units of a side bet."""

    label: str
    net: Fraction
    probability: Fraction
    wagered: Fraction = Fraction(1)
    folded: bool = False
    withheld: Fraction = Fraction(0)
    """What a payout cap took off the win."""
    paid_by: tuple[tuple[LineKey, Fraction], ...] = ()
    """The lines that the hand fell on, each with the stake that it pays."""


def merged(outcomes: Iterable[Outcome]) -> tuple[Outcome, ...]:
    """Outcomes that can happen, with those that differ only in probability added up."""
    chances: dict[Outcome, Fraction] = {}
    for outcome in outcomes:
        kind = replace(outcome, probability=Fraction(0))
        chances[kind] = chances.get(kind, 0) + outcome.probability
    return tuple(replace(kind, probability=p) for kind, p in chances.items() if p)


@dataclass(frozen=True)
class Result:
    """Everything known about one bet. Every figure derives from `outcomes`."""

    bet: str
    outcomes: tuple[Outcome, ...]
    initial_wager: Fraction = Fraction(1)
    deals: int = 1
    """The natural number of equally likely deals, for showing outcomes as combinations."""
    unit: str = "bet"
    """What one unit of money is: the "ante", or the side "bet"."""
    assumptions: tuple[str, ...] = ()
    ties: int | None = None
    """Hands reached whose best actions are exactly equal. None where nothing is decided."""
    rounds: int | None = None
    """For an estimate, the number of rounds dealt. None for an exact result."""
    lower_bound: bool = False
    """Whether better play than that assumed may exist."""
    covariance: tuple[tuple[Fraction, ...], ...] | None = None
    """For an estimate, the covariance of the errors in each two outcomes' probabilities. Without
    it, each probability is taken to be a plain share of the rounds dealt."""

    def __post_init__(self) -> None:
        if sum(outcome.probability for outcome in self.outcomes) != 1:
            raise ArithmeticError(f"the outcomes of {self.bet} do not add up to all the deals")

    def mean(self, of: Callable[[Outcome], Fraction | bool]) -> Fraction:
        return sum((outcome.probability * of(outcome) for outcome in self.outcomes), Fraction(0))

    def standard_error(
        self, of: Callable[[Outcome], Fraction | bool] = lambda outcome: outcome.net
    ) -> float | None:
        """The standard error of a mean, or None if the result is exact."""
        if self.rounds is None:
            return None
        if self.covariance is not None:
            values = [of(outcome) for outcome in self.outcomes]
            terms = (
                first * second * entry
                for first, row in zip(values, self.covariance, strict=True)
                for second, entry in zip(values, row, strict=True)
            )
            return sqrt(sum(terms))
        mean = self.mean(of)
        return sqrt(self.mean(lambda outcome: (of(outcome) - mean) ** 2) / self.rounds)

    @cached_property
    def expected_value(self) -> Fraction:
        return self.mean(lambda outcome: outcome.net)

    @cached_property
    def variance(self) -> Fraction:
        return self.mean(lambda outcome: outcome.net**2) - self.expected_value**2

    @property
    def standard_deviation(self) -> float:
        return sqrt(self.variance)

    @cached_property
    def average_wager(self) -> Fraction:
        return self.mean(lambda outcome: outcome.wagered)

    @property
    def hit_frequency(self) -> Fraction:
        return self.mean(lambda outcome: outcome.net > 0)

    @property
    def push_rate(self) -> Fraction:
        return self.mean(lambda outcome: outcome.net == 0)

    @property
    def fold_rate(self) -> Fraction:
        return self.mean(lambda outcome: outcome.folded)

    def base(self, per: str) -> Fraction:
        """The money that an edge is quoted on: "ante", "initial wager" or "total wager"."""
        bases = Fraction(1), self.initial_wager, self.average_wager
        return bases[BASES.index(choose(per, BASES, "base"))]

    def house_edge(self, per: str = "ante") -> Fraction:
        return -self.expected_value / self.base(per)

    @property
    def return_to_player(self) -> Fraction:
        """What comes back of all the money wagered."""
        return 1 - self.house_edge("total wager")

    def exposure(self, line: LineKey) -> Fraction:
        """What one more unit on a line adds to the expected value, if play stays as it is."""
        return self.mean(lambda one: dict(one.paid_by).get(line, Fraction(0)) * (not one.withheld))

    @property
    def top_award(self) -> tuple[Fraction, Fraction]:
        """The largest net result, and its probability."""
        top = max(outcome.net for outcome in self.outcomes)
        return top, self.mean(lambda outcome: outcome.net == top)


@dataclass(frozen=True)
class ActionValue:
    """The net result of the whole round after one action, with best play from there."""

    name: str
    expected_value: Fraction
    outcomes: tuple[Outcome, ...] = ()
    """How the round then ends, where the game can tell."""


@dataclass(frozen=True)
class Advice:
    """The actions open to one hand, best first."""

    bet: str
    actions: tuple[ActionValue, ...]
    assumptions: tuple[str, ...] = ()

    @property
    def best(self) -> str:
        return self.actions[0].name


def base_name(result: Result, per: str) -> str:
    return f"per {result.unit if per == BASES[0] else per}"


def edge_error(result: Result, per: str) -> float | None:
    """The standard error of an estimated house edge."""
    base = result.base(per)
    # On total wager the base is itself a mean, whose error enters by the delta method.
    moving = result.house_edge(per) if per == BASES[2] else 0
    return result.standard_error(lambda one: (one.net + moving * one.wagered) / base)


def deviation_error(result: Result) -> float | None:
    error = result.standard_error(lambda one: (one.net - result.expected_value) ** 2)
    return error and error / 2 / result.standard_deviation


def chance_error(result: Result, chance: Fraction) -> float | None:
    return None if result.rounds is None else sqrt(chance * (1 - chance) / result.rounds)
