"""One table of pays: its lines, and the line on which each hand falls."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from ..errors import InputError, Place
from ..hands.patterns import Grades, Kind, Pattern
from ..text.nodes import Node
from ..text.numbers import Pay
from ..text.words import quoted
from .table_rules import TableRules


@dataclass(frozen=True)
class Line:
    name: str
    grades: range
    pay: Pay
    rate: Fraction = Fraction(1)
    """The net win that one unit of `pay.amount` adds: other than 1 for sums and meter shares."""
    written: Node | None = field(default=None, compare=False)
    """The line's name as it stands in the file."""
    written_pay: str = field(default="", compare=False)

    @property
    def hands(self) -> Pattern:
        return Grades(frozenset(self.grades))

    @property
    def net(self) -> Fraction:
        """The net win on one unit. A sum or a share of the meter does not return the stake."""
        return self.pay.amount * self.rate - (self.pay.kind != "odds")

    @property
    def is_for_one(self) -> bool:
        return "for" in self.written_pay.lower()

    @property
    def place(self) -> Place | None:
        return self.written.place if self.written else None

    @property
    def quoted(self) -> str:
        return quoted(self.written.scalar if self.written else self.name)


@dataclass(frozen=True)
class Table:
    name: str
    rules: TableRules
    lines: tuple[Line, ...]
    """Highest hand first."""

    @classmethod
    def of(cls, name: str, rules: TableRules, lines: Iterable[Line]) -> "Table":
        return cls(name, rules, tuple(sorted(lines, key=line_order)))

    @cached_property
    def line_of_grade(self) -> tuple[int, ...]:
        """The narrowest line that covers each grade, or `len(lines)` where none does."""
        indexes = [len(self.lines)] * self.rules.grades
        for index, line in sorted(enumerate(self.lines), key=lambda one: -len(one[1].grades)):
            indexes[line.grades.start : line.grades.stop] = [index] * len(line.grades)
        return tuple(indexes)

    @property
    def patterns(self) -> tuple[Pattern, ...]:
        """What each line covers. A `Kind` of this table is a bit mask over these."""
        return tuple(line.hands for line in self.lines)

    @property
    def is_plain(self) -> bool:
        """Whether every line sees only a hand's grade."""
        return all(isinstance(pattern, Grades) for pattern in self.patterns)

    def paying_line(self, kind: Kind, dealable: Collection[Kind]) -> Line | None:
        """The line that pays a kind of hand, if any covers it.

        Which lines lie inside which is read from `dealable`, the kinds that the whole deck can
        deal. A plain table does not need them.
        """
        covering = [line for place, line in enumerate(self.lines) if kind >> place & 1]
        return min(covering, key=lambda line: len(line.grades), default=None)

    def line_for(self, grade: int) -> Line | None:
        return (*self.lines, None)[self.line_of_grade[grade]]

    def pays_on(self, grade: int) -> bool:
        line = self.line_for(grade)
        return line is not None and line.net > 0

    def named(self, text: str) -> Line | None:
        """The line that covers just the hands that the text names."""
        grades = self.rules.parse_line(text)
        return next((line for line in self.lines if line.grades == grades), None)

    def with_line(self, line: Line) -> "Table":
        """With this line added, or in place of the one for the same hands."""
        others = [other for other in self.lines if other.grades != line.grades]
        for other in others:
            check_nested(line, other)
        return Table.of(self.name, self.rules, [*others, line])


def line_order(line: Line) -> tuple[int, int]:
    return -line.grades.start, len(line.grades)


def check_nested(line: Line, other: Line) -> None:
    there = f"{other.quoted} on line {other.place.line}" if other.place else other.quoted
    if line.grades == other.grades:
        raise InputError(f"{line.quoted} is the same hand as {there}. Keep one of the two.")
    shared = len(set(line.grades) & set(other.grades))
    if shared not in (0, len(line.grades), len(other.grades)):
        raise InputError(
            f"{line.quoted} overlaps {there}, and neither lies inside the other. "
            'Name bands that do not cross, like "pair of 2s to 10s" and "jacks or better".'
        )
