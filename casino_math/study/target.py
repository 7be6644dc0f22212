"""The exact pay, or meter, that gives a target edge, with play chosen again as it moves."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from ..results import Result
from ..rules.paytable import PayTable
from ..rules.table import Line
from ..tabular import Record, Tabular, exactly
from ..text.figures import decimal, percent
from ..text.numbers import LARGEST
from .bets import exact_result, solve_bet
from .progressive import break_even_meter as break_even_meter  # SHIM
from .roots import find_root


@dataclass(frozen=True, repr=False)
class Target(Tabular):
    """Pays are amounts of the line's own kind: odds, money or a share of the meter."""

    bet: str
    line: Line
    edge: Fraction
    per: str
    pay: Fraction | None
    """None if no pay gives the edge."""
    nearby: tuple[tuple[Fraction, Result], ...]
    """The whole pays on either side; or with no pay, the one that comes nearest."""

    def records(self) -> list[Record]:
        """The pay that gives the edge, and then the nearby ones."""
        rows: list[tuple[str, Fraction | None, Fraction | None]] = [("target", self.pay, self.edge)]
        for pay, result in self.nearby:
            edge = result.house_edge(self.per) if result.has_edge(self.per) else None
            rows.append(("nearby", pay, edge))
        return [
            {"kind": kind, **exactly("pay", pay), **exactly("house_edge", edge), "per": self.per}
            for kind, pay, edge in rows
        ]

    def caption(self) -> str:
        pay = "no pay" if self.pay is None else f"a pay of {decimal(self.pay, 4)}"
        return f"{pay} on {self.line.name} gives a house edge of {percent(self.edge)}"


def solve_pay(paytable: PayTable, bet: str, line_name: str, edge: Fraction, per: str) -> Target:
    table, line = paytable.line_named(bet, line_name)

    def result_at(pay: Fraction) -> Result:
        return exact_result(solve_bet(paytable.with_pay(table, line, pay), bet), "solve")

    def gap(pay: Fraction) -> tuple[Fraction, Fraction]:
        result = result_at(pay)
        slope = result.exposure((table, line.name)) * line.rate
        return result.expected_value + edge * result.base(per), slope

    shares = line.pay.kind == "meter"
    most, whole = (Fraction(1), Fraction(1, 100)) if shares else (Fraction(LARGEST), Fraction(1))
    pay, exact = find_root(gap, max(line.pay.amount, Fraction(0)), most)
    sides = {floor(pay / whole) * whole, ceil(pay / whole) * whole}
    nearby = tuple((side, result_at(side)) for side in sorted(sides))
    return Target(bet, line, edge, per, pay if exact else None, nearby)
