"""A pay-table file, read: a game, the tables that it pays by, and what is claimed of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from ..errors import InputError, Place, located
from ..text.nodes import Node
from ..text.numbers import Pay
from ..text.words import choose, find, listed
from .chart import Chart
from .claims import Claim
from .game import Game
from .limits import Limits
from .table import Line, Table


@dataclass(frozen=True)
class Origin:
    """What a pay table was read from, kept so that it can be read again with other options."""

    source: str
    document: Node
    rules: Node
    settings: tuple[Node, ...]
    text: str
    """Both files, for the hash of the inputs."""


@dataclass(frozen=True)
class PayTable:
    name: str
    game: Game = field(repr=False)
    tables: Mapping[str, Table] = field(repr=False)
    limits: Limits = field(repr=False)
    origin: Origin = field(repr=False)
    notes: str = field(default="", repr=False)
    claims: tuple[Claim, ...] = field(default=(), repr=False)
    strategies: Mapping[str, Chart] = field(default_factory=dict, repr=False)

    @property
    def place(self) -> Place:
        return Place(self.origin.source)

    @property
    def bets(self) -> list[str]:
        """The bets whose tables the file holds."""
        return [name for name, bet in self.game.bets.items() if {*bet.tables} <= {*self.tables}]

    def bet_named(self, text: str | None) -> str:
        """The bet that the text names. With no text: the main bet, or the only one."""
        if text is None:
            if "main" in self.bets or len(self.bets) == 1:
                return "main" if "main" in self.bets else self.bets[0]
            raise InputError(f"which bet? Add --bet with {listed(self.bets)}.", self.place)
        with located(self.place):
            name = choose(text, self.game.bets, "bet")
            if name not in self.bets:
                needed = listed(self.game.bets[name].tables, "and")
                raise InputError(f'the bet "{name}" needs {needed} under "pays". Add it.')
        return name

    def lines_of(self, bet: str) -> list[tuple[str, Line]]:
        """Each line that a bet is paid by, with its table's name."""
        names = self.game.bets[bet].tables
        return [(name, line) for name in names for line in self.tables[name].lines]

    def line_named(self, bet: str, text: str) -> tuple[str, Line]:
        """One line of a bet: "flush", or where two tables have one, "ante_bonus.flush"."""
        names = self.game.bets[bet].tables
        prefix, _, rest = text.partition(".")
        if table := find(prefix, names):
            names, text = (table,), rest
        found = [(name, line) for name in names if (line := self.tables[name].named(text))]
        if len(found) > 1:
            raise InputError(f'"{text}" is in several tables. Write "{found[0][0]}.{text}".')
        if not found:
            lines = listed(line.name for _, line in self.lines_of(bet))
            raise InputError(f'the bet "{bet}" has no line "{text}". Use {lines}, or --bet.')
        return found[0]

    def with_pay(self, table: str, line: Line, amount: Fraction) -> "PayTable":
        """With one line paying another amount of the same kind. A new line is added."""
        changed = self.tables[table].with_line(replace(line, pay=Pay(amount, line.pay.kind)))
        return replace(self, tables={**self.tables, table: changed})

    def with_limits(self, limits: Limits) -> "PayTable":
        tables = {
            name: replace(
                table,
                lines=tuple(replace(one, rate=limits.rate(one.pay, name)) for one in table.lines),
            )
            for name, table in self.tables.items()
        }
        return replace(self, tables=tables, limits=limits)
