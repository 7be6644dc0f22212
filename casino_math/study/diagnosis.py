"""Why a published figure may differ: small changes under which the whole claim would hold."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from ..errors import InputError
from ..progress import track
from ..read.loader import with_options
from ..results import BASES, Result, base_name
from ..rules.claims import Claim
from ..rules.paytable import PayTable
from ..rules.table import Line
from ..text.figures import pay_words
from ..text.numbers import Pay
from .bets import analyze_bet
from .measures import all_hold, measure

MOST_LINE_CAUSES = 3
# The pays that a rack card might print: any small one, and large ones of two figures.
_PAYS = sorted(
    {Fraction(halves, 2) for halves in (-2, *range(21))}
    | {Fraction(whole) for whole in range(200)}
    | {Fraction(digits * 10**zeros) for digits in range(10, 100) for zeros in range(1, 6)}
)


def causes(claim: Claim, paytable: PayTable, result: Result) -> list[str]:
    """The simplest kind of cause that fits. Changed lines come last: some nearly always fit."""
    if all_hold(claim, paytable, result):
        return []
    for search in (_readings, _other_rules, _other_pays):
        if found := list(search(claim, paytable, result)):
            return found
    return []


def _readings(claim: Claim, paytable: PayTable, result: Result) -> Iterator[str]:
    for per in filter(result.has_edge, BASES):
        name = base_name(result, per)
        other = replace(claim, per=per)
        if all_hold(other, paytable, result):
            yield f"it holds on another base: {name}"
        elif per == claim.per or result.base(per) != result.base(claim.per):
            exact = [(measure(key, other, paytable, result), shown) for key, shown in claim.figures]
            if all(one.rounds_to(shown) or one.truncates_to(shown) for one, shown in exact):
                base = f", {name}" * (per != claim.per)
                yield f"it holds if the digits were truncated, not rounded{base}"
    figures = dict(claim.figures)
    for name, other_name in (("house_edge", "return"), ("return", "house_edge")):
        if shown := figures.get(name):
            rest = tuple(figure for figure in claim.figures if figure[0] != name)
            readings = {
                "with the other sign": (name, replace(shown, value=-shown.value)),
                f"as the {other_name.replace('_', ' ')}": (other_name, shown),
            }
            for reading, figure in readings.items():
                if all_hold(replace(claim, figures=(figure, *rest)), paytable, result):
                    yield f"it holds if {shown.text} is read {reading}"


def _other_rules(claim: Claim, paytable: PayTable, result: Result) -> Iterator[str]:
    changes = [
        ('the pays are read "for 1", not "to 1"', _shifted(paytable, claim.bet, -1)),
        ('"for 1" pays are read as "to 1"', _shifted(paytable, claim.bet, 1)),
        *_other_options(paytable, result),
    ]
    for change, table in track(changes, len(changes), "Trying other rules"):
        with suppress(InputError):
            if all_hold(claim, table, analyze_bet(table, claim.bet)):
                yield f"it holds if {change}"


def _shifted(paytable: PayTable, bet: str, by: int) -> PayTable:
    for table, line in paytable.lines_of(bet):
        if line.net > 0 or (line.net == 0 and line.is_for_one):
            paytable = paytable.with_pay(table, line, line.pay.amount + by / line.rate)
    return paytable


def _other_options(paytable: PayTable, result: Result) -> Iterator[tuple[str, PayTable]]:
    for name, option in paytable.game.options.items():
        numbers = map(str, range(1, 11)) if option.value.isdigit() else ()
        for value in option.values or numbers:
            if value != option.value and (name != "ties" or result.ties):
                with suppress(InputError):
                    yield f"the option {name} is {value}", with_options(paytable, {name: value})


def _other_pays(claim: Claim, paytable: PayTable, result: Result) -> list[str]:
    lines = [(table, line, False) for table, line in paytable.lines_of(claim.bet)]
    for table in paytable.game.bets[claim.bet].tables:
        with suppress(InputError):  # not every table has such a hand
            if royal := paytable.tables[table].line_split_off("royal flush"):
                lines.append((table, royal, True))
    found = []
    for table, line, added in track(lines, len(lines), "Trying other pays"):
        start = paytable.with_pay(table, line, line.pay.amount)
        before = analyze_bet(start, claim.bet) if added else result
        if line.pay.kind != "meter" and (pay := _fitting(claim, start, before, table, line)):
            words = pay_words(pay)
            change = f"a line {line.name}: {words} is added"
            change = change if added else f"{line.name} pays {words}, not {pay_words(line.pay)}"
            found.append((_oddness(pay.amount, line), f"it holds if {change}"))
    return [cause for _, cause in sorted(found)[:MOST_LINE_CAUSES]]


def _oddness(pay: Fraction, line: Line) -> tuple[int, Fraction]:
    """Round pays are the likeliest, then near ones."""
    digits = len(str(pay.numerator).rstrip("0").removesuffix("5")) + (pay.denominator > 1)
    return max(digits, 1), abs(pay - line.pay.amount) / (abs(line.pay.amount) + 1)


def _fitting(
    claim: Claim, paytable: PayTable, result: Result, table: str, line: Line
) -> Pay | None:
    """Newton's method over the printable pays: aim with play as it is, then solve again."""
    tried, now = {line.pay.amount}, line
    while fresh := [pay for pay in _aim(claim, paytable, result, table, now) if pay not in tried]:
        pay = min(fresh, key=lambda pay: _oddness(pay, line))
        tried.add(pay)
        now = replace(line, pay=Pay(pay, line.pay.kind))
        paytable = paytable.with_pay(table, line, pay)
        result = analyze_bet(paytable, claim.bet)
        if not result.has_edge(claim.per):
            break
        if all_hold(claim, paytable, result):
            return now.pay
        if len(tried) > 5:
            break
    return None


def _aim(
    claim: Claim, paytable: PayTable, result: Result, table: str, line: Line
) -> list[Fraction]:
    """The pays at which the claim's first figure holds if play does not change; or failing
    that, the two nearest."""
    name, figure = claim.figures[0]
    sign = -1 if name == "house_edge" else 1

    def first_past(edge: Fraction) -> int:
        def is_past(pay: Fraction) -> bool:
            rise = (pay - line.pay.amount) * line.rate
            outcomes = tuple(
                replace(one, net=one.net + rise * dict(one.paid_by).get((table, line.name), 0))
                for one in result.outcomes
            )
            exact = measure(name, claim, paytable, replace(result, outcomes=outcomes))
            return sign * exact.against(figure.value + sign * edge) > 0

        return bisect_left(_PAYS, True, key=is_past)

    half = (figure.step or Fraction(0)) / 2
    first, last = first_past(-half), first_past(half)
    return _PAYS[first:last] or (_PAYS[max(first - 1, 0) : first + 1] if first < len(_PAYS) else [])
