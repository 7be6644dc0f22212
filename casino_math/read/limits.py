"""The `limits` section of a pay table."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from ..errors import Problems
from ..rules.limits import Limits
from ..text.nodes import Node
from ..text.numbers import money

KEYS = ("ante", "max_payout", "side_bets", "meter")


def read_limits(node: Node | None, side_bets: Iterable[str], problems: Problems) -> Limits:
    if node is None:
        return Limits()

    def sums(fields: Mapping[str, Node]) -> dict[str, Fraction]:
        amounts = dict.fromkeys(fields, Fraction(1))
        for name, value in fields.items():
            with problems.caught():
                amounts[name] = value.read(money)
                if not amounts[name] and name != "meter":
                    raise value.error(f'"{name}" must be above 0. Write a sum, or drop the line.')
        return amounts

    fields = node.fields(KEYS, problems)
    stakes = fields.pop("side_bets", Node(node.place))
    limits = sums(fields)
    return Limits(
        ante=limits.get("ante"),
        max_payout=limits.get("max_payout"),
        meter=limits.get("meter"),
        side_bets=sums(stakes.fields(side_bets, problems, "side bet")),
        place=node.place,
    )
