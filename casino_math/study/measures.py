"""The exact value behind each figure of a claim, and whether the two agree."""

from dataclasses import dataclass, replace
from fractions import Fraction

from ..errors import InputError, located
from ..results import Result, chance_error, deviation_error, edge_error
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
                result.average_wager, error=result.standard_error(lambda one: one.wagered)
            )
        case "hit_frequency":
            chance = result.hit_frequency
        case _:
            assert claim.outcome
            with located(claim.outcome.place):
                chance = _probability(claim.outcome.text(), paytable, result)
    error = chance_error(result, chance)
    if chance and dict(claim.figures)[name].one_in:
        return Measure(1 / chance, error=error and error / chance**2)
    return Measure(chance, error=error)


def all_hold(claim: Claim, paytable: PayTable, result: Result) -> bool:
    return all(
        measure(name, claim, paytable, result).rounds_to(figure) for name, figure in claim.figures
    )


def _probability(outcome: str, paytable: PayTable, result: Result) -> Fraction:
    if words(outcome) == "fold":
        return result.fold_rate
    # "win" and "flush" each name every row that they are part of.
    rows = [
        one
        for one in result.outcomes
        if find(outcome, [one.label, *one.label.partition(" (")[0].split(", ")])
    ]
    if rows:
        return sum((one.probability for one in rows), Fraction(0))
    table = paytable.tables.get(result.bet)
    if table and result.ties is None and result.unit == "bet" and not table.named(outcome):
        # Where nothing is decided, a hand has its chance whether or not the table pays it.
        alone = Line(outcome, table.rules.parse_line(outcome), Pay(Fraction(1)))
        tables = {table.name: Table(table.name, table.rules, (alone,))}
        return analyze_bet(replace(paytable, tables=tables), result.bet).hit_frequency
    paying = (paytable.tables[name] for name in paytable.game.bets[result.bet].tables)
    lines = {(table.name, line.name) for table in paying if (line := table.named(outcome))}
    if not lines:
        raise InputError(
            f"{quoted(outcome)} is no outcome of {result.bet}. Name a line of its table, "
            'a row of its return table, or "fold".'
        )
    return result.mean(lambda one: any(line in lines for line, _ in one.paid_by))
