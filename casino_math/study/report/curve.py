"""The edge against one pay: where it runs straight, and where best play bends it."""

from fractions import Fraction
from itertools import pairwise

from ...frozen import frozen
from ...results import LineKey, Result
from ...rules.paytable import PayTable
from ...rules.table import Line
from .memo import Memo

_SECONDS_FOR_A_CURVE = 3
_MOST_SECONDS_A_POINT = 5
_MOST_POINTS = 16
_STEP = Fraction(1, 100)
"""Trial pays are multiples of this, which keeps the solver's integers small."""
_SHARP = Fraction(1, 8)
"""A kink that the eye can see changes the slope by this share of the steepest."""


@frozen()
class Point:
    pay: Fraction
    result: Result
    slope: Fraction
    """What one more unit of the pay adds to the expected value, with play as it is here."""

    @property
    def edge(self) -> Fraction | None:
        """None where the player takes back every wager."""
        return self.result.house_edge() if self.result.has_edge() else None

    def tangent(self, pay: Fraction) -> Fraction:
        return self.result.expected_value + self.slope * (pay - self.pay)


@frozen()
class Kink:
    """A sharp turn, between two points that are a hundredth of a unit apart."""

    pay: Fraction
    below: Point
    above: Point


@frozen()
class EdgeCurve:
    table: str
    line: Line
    points: tuple[Point, ...]
    kinks: tuple[Kink, ...]

    @property
    def is_straight(self) -> bool:
        return all(_in_line(*pair) for pair in pairwise(self.points))


def edge_curve(paytable: PayTable, result: Result, seconds: float, memo: Memo) -> EdgeCurve | None:
    """From a quarter of the pay to twice it. Points go only where the curve bends, and a game that
    takes `seconds` to solve gets fewer of them."""
    lines = [
        (table, line)
        for table, line in paytable.lines_of(result.bet)
        if line.pay.kind == "odds" and line.net >= 4 * _STEP and result.exposure((table, line.name))
    ]
    if not lines or seconds > _MOST_SECONDS_A_POINT or result.rounds is not None:
        return None
    table, line = lines[len(lines) // 2]  # designers move the middle of a table
    key: LineKey = table, line.name

    def points_at(*pays: Fraction) -> list[Point]:
        trials = memo.results([paytable.with_pay(table, line, pay) for pay in pays], result.bet)
        return [Point(pay, at, at.exposure(key)) for pay, at in zip(pays, trials, strict=True)]

    now = line.pay.amount
    points = points_at(now / 4 // _STEP * _STEP, now, 2 * now)
    for _ in range(int(min(_SECONDS_FOR_A_CURVE / seconds, _MOST_POINTS)) - 2):
        bends = [(low, high) for low, high in pairwise(points) if _has_room(low, high)]
        if not bends:
            break
        low, high = max(bends, key=lambda pair: _turn(*pair))
        points[points.index(high) : points.index(high)] = points_at(_next_pay(low, high))
    return EdgeCurve(table, line, tuple(points), _kinks(points))


def _in_line(low: Point, high: Point) -> bool:
    return low.slope == high.slope and low.tangent(high.pay) == high.result.expected_value


def _has_room(low: Point, high: Point) -> bool:
    return not _in_line(low, high) and high.pay - low.pay >= 2 * _STEP


def _turn(low: Point, high: Point) -> Fraction:
    return abs(high.slope - low.slope)


def _meeting(low: Point, high: Point) -> Fraction:
    """Where the two tangents meet, which is the kink itself if there is only one between them."""
    if low.slope != high.slope:
        pay = low.pay + (high.tangent(low.pay) - low.result.expected_value) / (
            low.slope - high.slope
        )
        if low.pay <= pay <= high.pay:
            return pay
    return (low.pay + high.pay) / 2


def _next_pay(low: Point, high: Point) -> Fraction:
    return min(max(round(_meeting(low, high) / _STEP) * _STEP, low.pay + _STEP), high.pay - _STEP)


def _kinks(points: list[Point]) -> tuple[Kink, ...]:
    steepest = max(point.slope for point in points)
    return tuple(
        Kink(_meeting(low, high), low, high)
        for low, high in pairwise(points)
        if not _has_room(low, high) and _turn(low, high) >= _SHARP * steepest > 0
    )
