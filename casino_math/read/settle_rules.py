"""The `settle` and `bonuses` sections of a rules file."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from ..errors import Problems
from ..rules.game import Bonus, ByShowdown, ByTable, Settlement
from ..text.nodes import Node
from ..text.numbers import net_win
from ..text.words import find
from .options import Options

SHOWDOWNS = ("dealer does not qualify", "player wins", "tie", "dealer wins")
SETTLE_KEYS = ("table", "otherwise", *SHOWDOWNS)
BONUS_KEYS = ("on", "table", "pays", "if")
LOSE = Fraction(-1)


class Settlements:
    """Read before the steps, which may name its tables; matched to the wagers after them."""

    def __init__(self, options: Options, problems: Problems, has_qualifier: bool) -> None:
        self.options, self.problems, self.has_qualifier = options, problems, has_qualifier
        self.tables: list[str] = []
        self._rules: list[tuple[Node, Settlement]] = []
        self._bonuses: list[tuple[Node, Bonus, bool]] = []

    def read(self, settle: Node, bonuses: Node | None) -> None:
        for key, node in settle.entries(self.problems):
            rule: Settlement = LOSE
            with self.problems.caught():
                rule = self._settlement(node)
            self._rules.append((key, rule))
        for node in bonuses.each() if bonuses else ():
            with self.problems.caught():
                self._bonus(node)

    def for_wagers(
        self, placed: Mapping[str, Node]
    ) -> tuple[dict[str, Settlement], tuple[Bonus, ...]]:
        rules, bonuses = {}, []
        for key, rule in self._rules:
            with self.problems.caught():
                rules[key.one_of(placed, "wager")] = rule
        for wager, node in placed.items():
            if wager not in rules:
                message = f'the wager "{wager}" is never settled. Add it under "settle".'
                self.problems.add(message, node.place)
        for node, bonus, applies in self._bonuses:
            with self.problems.caught():
                bonuses += [replace(bonus, wager=node.one_of(placed, "wager"))] * applies
        return rules, tuple(bonuses)

    def _table(self, node: Node) -> str:
        if not find(node.text(), self.tables):
            self.tables.append(node.text())
        return node.one_of(self.tables, "table")

    def _settlement(self, node: Node) -> Settlement:
        if node.scalar.strip() == "0":
            raise node.error('a result of 0 is ambiguous. Write "push" or "lose".')
        if node.is_scalar:
            return self.options.resolve(node).read(net_win)
        found = len(self.problems.found)
        fields = node.fields(SETTLE_KEYS, self.problems)
        if "table" in fields:
            if set(fields) & set(SHOWDOWNS):
                raise node.error('put a showdown under "otherwise", or the table inside a case.')
            rest = self._settlement(fields["otherwise"]) if "otherwise" in fields else LOSE
            return ByTable(self._table(fields["table"]), rest)
        if len(self.problems.found) > found:
            return LOSE  # the misspelt key is the whole fault
        if "otherwise" in fields:
            raise fields["otherwise"].error('"otherwise" follows a table. Add "table: main".')
        if not self.has_qualifier:
            if SHOWDOWNS[0] in fields:
                raise fields[SHOWDOWNS[0]].error('the game has no "dealer qualifies". Add it.')
            fields[SHOWDOWNS[0]] = Node(node.place, "push")
        examples = zip(SHOWDOWNS, ("push", "win", "push", "lose"), strict=True)
        unqualified, *others = (self._settlement(node.needs(fields, *case)) for case in examples)
        return ByShowdown((*others, *[unqualified] * len(others)))

    def _bonus(self, node: Node) -> None:
        fields = node.fields(BONUS_KEYS, self.problems)
        table = self._table(node.needs(fields, "table", "ante_bonus"))
        flat = self.options.resolve(fields["pays"]).read(net_win) if "pays" in fields else None
        applies = self.options.hold(fields.get("if"), self.problems)
        self._bonuses.append((node.needs(fields, "on", "ante"), Bonus("", table, flat), applies))
