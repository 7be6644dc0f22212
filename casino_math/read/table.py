"""One table under `pays`: its lines and what each pays."""

from dataclasses import replace
from fractions import Fraction

from ..errors import Problems
from ..rules.limits import Limits
from ..rules.table import Line, Table, check_nested
from ..rules.table_rules import TableRules
from ..text.nodes import Node
from ..text.numbers import Pay, pay
from ..text.words import quoted


def read_table(
    name: str, node: Node, rules: TableRules, limits: Limits, problems: Problems
) -> Table:
    lines: list[Line] = []
    if node.is_empty or node.pairs == ():
        raise node.error(f'the table "{name}" has no lines. Add some, like "flush: 4", or drop it.')
    for key, value in node.entries(problems):
        grades = amount = None
        with problems.caught():
            grades = key.read(rules.parse_line)
            if not grades:
                raise key.error(f"{quoted(key.scalar)} covers no hand. Drop the line.")
        with problems.caught():
            amount = read_pay(key, value)
        if not grades:
            continue
        line = Line(rules.line_name(grades), grades, amount or Pay(Fraction(0)), written=key)
        with problems.caught(key.place):
            for other in lines:
                check_nested(line, other)
            rate = limits.rate(line.pay, name, rules.takes_sums)
            lines.append(replace(line, rate=rate, written_pay=value.scalar))
    return Table.of(name, rules, lines)


def read_pay(key: Node, value: Node) -> Pay:
    if value.is_empty:
        raise key.error(
            f'{quoted(key.scalar)} has no pay. Write one, like 4, "push" or "lose", '
            "or drop the line."
        )
    return value.read(pay)
