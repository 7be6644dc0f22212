"""The return as a linear expression in the pays, and how far each pay can move under it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from ..progress import track
from ..results import LineKey, Outcome, Result
from ..rules.paytable import PayTable
from ..rules.table import Line
from ..tabular import Record, Tabular, exactly
from .bets import analyze_bet, exact_result, solve_bet

FARTHEST = Fraction(10**12)
"""A formula that holds this far is reported as having no upper limit."""
_NEAR_PUSH = Fraction(1, 1000)


@dataclass(frozen=True)
class Term:
    symbol: str
    line: Line
    cost: Fraction
    """What one more unit of this pay costs the house, each round."""
    holds: tuple[Fraction, Fraction | None] | None
    """The range of this pay, with the others fixed, in which the formula is the true return."""


@dataclass(frozen=True, repr=False)
class Formula(Tabular):
    """A bet's expected value as a constant, plus each line's cost times its pay."""

    paytable: PayTable
    result: Result
    constant: Fraction
    terms: tuple[Term, ...]

    def records(self) -> list[Record]:
        """A row for each line."""
        records: list[Record] = []
        for term in self.terms:
            low, high = term.holds or (None, None)
            records.append(
                {"line": term.line.name, "symbol": term.symbol}
                | exactly("pay", term.line.pay.amount)
                | exactly("cost", term.cost)
                | exactly("holds_from", low)
                | exactly("holds_to", high)
            )
        return records

    def caption(self) -> str:
        return f"the expected value of {self.result.bet} in {len(self.terms)} pays"

    def written(self, latex: bool = False) -> str:
        import sympy

        symbols = {term.symbol: sympy.Symbol(term.symbol) for term in self.terms}
        parts = [sympy.Rational(term.cost) * symbols[term.symbol] for term in self.terms]
        parts = [part for part in (*parts, sympy.Rational(self.constant)) if part != 0]
        expression = sympy.Add(*parts, evaluate=False)
        if not latex:
            return str(sympy.sstr(expression, order="none"))
        names = {
            symbol: rf"p_{{\text{{{name.replace('_', ' ')}}}}}" for name, symbol in symbols.items()
        }
        return str(sympy.latex(expression, order="none", symbol_names=names))


def return_formula(paytable: PayTable, bet: str) -> Formula:
    solved, rules = solve_bet(paytable, bet), paytable.game.bets[bet]
    result = exact_result(solved, "a formula")
    ranged = solved.seconds <= 1  # a range takes dozens of solves
    endings = list(solved.endings)
    lines, terms = paytable.lines_of(bet), []
    for table, line in track(lines, len(lines), "Finding ranges"):
        name = line.name if len(rules.tables) == 1 else f"{table} {line.name}"
        symbol = re.sub("^(?=[0-9])", "pay_", re.sub("[^0-9A-Za-z]+", "_", name))
        cost = result.exposure((table, line.name)) * line.rate
        holds = _Range(paytable, result, table, line, endings).ends() if ranged else None
        terms.append(Term(symbol, line, cost, holds))
    constant = result.expected_value - sum(term.cost * term.line.pay.amount for term in terms)
    return Formula(paytable, result, constant, tuple(terms))


class _Range:
    """Between the pays at which a cap starts to bite, the best return is convex in a pay, and the
    formula is its tangent. Newton's method from outside finds exactly where the two part."""

    def __init__(
        self, paytable: PayTable, result: Result, table: str, line: Line, endings: list[Outcome]
    ) -> None:
        self.paytable, self.result, self.table, self.line = paytable, result, table, line
        self.key: LineKey = (table, line.name)
        self.cap = paytable.limits.cap(result.bet)
        self.pay = line.pay.amount
        self.slope = result.exposure(self.key) * line.rate
        # At 0 a hand stops being a paying hand, which some rules turn on.
        self.kinks = {*self._cap_pays(endings), Fraction(0), _NEAR_PUSH}

    def ends(self) -> tuple[Fraction, Fraction | None]:
        own = list(self._cap_pays(list(self.result.outcomes)))
        most = Fraction(1) if self.line.pay.kind == "meter" else max(FARTHEST, self.pay)
        low = self._end(max([min(self.pay, Fraction(0)), *(p for p in own if p < self.pay)]))
        high = self._end(min([most, *(p for p in own if p >= self.pay)]))
        return low, None if high >= FARTHEST else high

    def _cap_pays(self, outcomes: list[Outcome]) -> Iterator[Fraction]:
        for one in outcomes:
            if self.cap is not None and (stake := dict(one.paid_by).get(self.key)):
                yield self.pay + (self.cap - one.net - one.withheld) / stake / self.line.rate

    def _end(self, limit: Fraction) -> Fraction:
        between = (kink for kink in self.kinks if (kink - self.pay) * (limit - kink) > 0)
        good = self.pay
        for stop in sorted({*between, limit} - {self.pay}, reverse=limit < self.pay):
            good = self._parting(good, stop)
            if good != stop:
                break
        return good

    def _parting(self, good: Fraction, at: Fraction) -> Fraction:
        """The formula holds at `good`. How far toward `at` does it go on holding?"""
        rising = at > good
        while True:
            there = analyze_bet(self.paytable.with_pay(self.table, self.line, at), self.result.bet)
            gain = there.expected_value - self.result.expected_value - self.slope * (at - self.pay)
            if gain == 0:
                return at
            # The slope on the side toward `good`: above its pay, a win just at the cap is flat.
            moving = (o for o in there.outcomes if not o.withheld and (rising or o.net != self.cap))
            slope = sum(one.probability * dict(one.paid_by).get(self.key, 0) for one in moving)
            steeper = slope * self.line.rate - self.slope
            meeting = at - gain / steeper if steeper else good
            if (meeting - good) * (at - meeting) <= 0:
                return good
            # Long fractions make the solver slow: stop a little short while that still gains.
            short = Fraction((ceil if rising else floor)(meeting * 1000), 1000)
            gains = (short - meeting) * (at - short) > 0
            at = short if meeting.denominator > 10**6 and gains else meeting
