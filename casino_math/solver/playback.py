"""A chart played through the engine exactly as it is written."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from ..arrays import Booleans, Integers
from ..rules.chart import Chart, Rule
from ..rules.conditions import Situation
from ..rules.game import Round
from ..rules.paytable import PayTable
from .lines import paying_lines
from .tree import TreeNode


class Playback:
    """A `Restriction` that follows a chart, and remembers which rule decided each state."""

    def __init__(self, paytable: PayTable, main: Round, chart: Chart) -> None:
        self.paytable, self.main, self.chart = paytable, main, chart
        self._decided: dict[TreeNode, dict[str, Booleans]] = {}

    def __call__(self, node: TreeNode, is_open: Sequence[Booleans]) -> Sequence[Booleans]:
        """Hands that no rule takes get the cheapest action that no rule names. If the rules only
        say "never", or name every action, those hands are played at their best."""
        assert node.decision
        rules = self.chart.get(node.decision.name, ())
        left = np.ones(node.stage.size, bool)
        if not rules:
            self._decided[node] = {"otherwise the best play": left}
            return is_open
        names = [branch.action.name for branch in node.branches]
        if not all(rule.never for rule in rules):
            named = {rule.action for rule in rules}
            cheapest = sorted(node.branches, key=lambda b: (b.node.stakes.total, b.action.folds))
            unnamed = (branch.action.name for branch in cheapest if branch.action.name not in named)
            rules += tuple(Rule(f"otherwise {name}", name) for name in unnamed)
        possible = np.flatnonzero(node.stage.combinations)
        seen = node.stage.examples(possible)
        situation = Situation(self.paytable, self.main, node.stakes, seen, paying_lines)
        allowed = [np.array(states) for states in is_open]
        decided: dict[str, Booleans] = {}
        banned = ~left
        for rule in (rule for rule in rules if rule.action in names):
            index = names.index(rule.action)
            applies = left & allowed[index]
            for condition in rule.conditions:
                applies[possible] &= situation.meets(condition)
            others = [states for other, states in enumerate(allowed) if other != index]
            if rule.never:
                applies &= np.any(others, axis=0)  # a hand must be left something to do
                allowed[index] &= ~applies
                banned |= applies
            else:
                for states in others:
                    states &= ~applies
                left &= ~applies
            decided[rule.text] = decided.get(rule.text, applies) | applies
        self._decided[node] = decided | {"otherwise the best play": left & ~banned}
        return allowed

    def shares(self, reached: Mapping[TreeNode, Integers]) -> dict[str, dict[str, Fraction]]:
        """For each decision met, each rule's words and the share of all rounds that it decides."""
        shares: dict[str, dict[str, Fraction]] = {}
        for node, reach in reached.items():
            if node.decision and len(node.branches) > 1:
                rules = shares.setdefault(node.decision.name, {})
                for rule in self.chart.get(node.decision.name, ()):
                    rules.setdefault(rule.text, Fraction(0))
                for text, states in self._decided[node].items():
                    if share := Fraction(int(reach[states].sum()), node.paths):
                        rules[text] = rules.get(text, 0) + share
        return shares
