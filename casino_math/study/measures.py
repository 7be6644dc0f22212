"""The exact value behind each figure of a claim, and whether the two agree."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from ..errors import InputError, located
from ..results import Outcome, Result, deviation_error, edge_error
from ..rules.claims import Claim
from ..rules.paytable import PayTable
from ..rules.table import Line, Table
from ..text.numbers import Pay, Printed
from ..text.words import find, quoted, words
from .bets import analyze_bet


@dataclass(frozen=True)
class Measure:
    """An exact figure. A standard deviation is held as its square, which is rational."""

    value: Fraction
    squared: bool = False
    error: float | None = None
    """The standard error, if the figure is only estimated."""

    def __float__(self) -> float:
        return float(self.value) ** 0.5 if self.squared else float(self.value)

    def against(self, figure: Fraction) -> Fraction:
        """Above zero if this is above the figure."""
        return self.value - (figure * abs(figure) if self.squared else figure)

    def rounds_to(self, figure: Printed) -> bool:
        """A value half way between two printed figures may be either."""
        half = (figure.step or Fraction(0)) / 2
        return self.against(figure.value - half) >= 0 >= self.against(figure.value + half)

    def truncates_to(self, figure: Printed) -> bool:
        step = figure.step or 0
        if self.value < 0:
            return self.against(figure.value - step) > 0 >= self.against(figure.value)
        return self.against(figure.value) >= 0 > self.against(figure.value + step)


def measure(name: str, claim: Claim, paytable: PayTable, result: Result) -> Measure:
    match name:
        case "house_edge":
            return Measure(result.house_edge(claim.per), error=edge_error(result, claim.per))
        case "return":
            return Measure(1 - result.house_edge(claim.per), error=edge_error(result, claim.per))
        case "standard_deviation":
            base, error = result.base(claim.per), deviation_error(result)
            return Measure(result.variance / base**2, squared=True, error=error and error / base)
        case "average_wager":
            return Measure(
                result.average_wager, error=result.standard_error(lambda outcome: outcome.wagered)
            )
        case "hit_frequency":
            chance, error = _chance(result, lambda outcome: outcome.net > 0)
        case _:
            assert claim.outcome
            with located(claim.outcome.place):
                chance, error = _probability(claim.outcome.text(), paytable, result)
    if chance and dict(claim.figures)[name].one_in:
        return Measure(1 / chance, error=error and error / chance**2)
    return Measure(chance, error=error)


def all_hold(claim: Claim, paytable: PayTable, result: Result) -> bool:
    return all(
        measure(name, claim, paytable, result).rounds_to(figure) for name, figure in claim.figures
    )


def _chance(result: Result, counts: Callable[[Outcome], bool]) -> tuple[Fraction, float | None]:
    """The chance of the outcomes that count, and its standard error."""
    return result.mean(counts), result.standard_error(counts)


def _probability(named: str, paytable: PayTable, result: Result) -> tuple[Fraction, float | None]:
    def is_named(outcome: Outcome) -> bool:
        # "win" and "flush" each name every row that they are part of.
        parts = outcome.label.partition(" (")[0].split(", ")
        return bool(find(named, [outcome.label, *parts]))

    if words(named) == "fold":
        return _chance(result, lambda outcome: outcome.folded)
    if any(map(is_named, result.outcomes)):
        return _chance(result, is_named)
    tables = [paytable.tables[name] for name in paytable.game.bets[result.bet].tables]
    lines = {(table.name, line.name) for table in tables if (line := table.named(named))}
    if not lines and len(tables) == 1 and result.ties is None:
        # Where nothing is decided, a hand has its chance whether or not the table pays it.
        name, rules = tables[0].name, tables[0].rules
        alone = Table.of(name, rules, [Line(named, rules.parse(named), Pay(Fraction(1)))])
        result = analyze_bet(replace(paytable, tables={name: alone}), result.bet)
        lines = {(name, named)}
    if not lines:
        raise InputError(
            f"{quoted(named)} is no outcome of {result.bet}. Name a line of its table, "
            'a row of its return table, or "fold".'
        )
    return _chance(result, lambda outcome: any(line in lines for line, _ in outcome.paid_by))
