"""A short list of rules for one decision that gives up little.

The rules for each action stand together, boldest action first, and a default ends the list. Each
action's rules are found in turn, given those above and below them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ...arrays import Booleans, Floats, Integers
from ...frozen import frozen
from .cover import Cover, Phrases

MOST_RULES, MOST_RULES_IF_COSTLY = 15, 20
"""The default included."""
_COSTLY = 12
"""In rules' prices: a chart that gives up more gets more rules, at a tenth of the price."""
_CAREFUL, _QUICK = (1024, 32, 1), (4, 1)
"""The cautions of each pass: see `Cover.improved`."""
_SURE_THINGS = 4
_SHAKES = 3
_WORTH_ANOTHER_PASS = 0.97
_SMALLEST_SHARE = 1 / 25
"""Of what a chart still gives up: a rule that saves less is not worth learning."""


@frozen()
class Kinds:
    """Kinds of hand that no phrase tells apart. Arrays are by phrase or action, and then kind."""

    meets: Booleans
    loss: Floats
    """What the action gives up, as whole numbers."""
    is_open: Booleans


@frozen()
class Group:
    action: int
    rules: Sequence[Phrases] = ()


@frozen()
class Plan:
    """Only the first group may be for the default action: it holds the exceptions."""

    groups: Sequence[Group]
    default: int

    @property
    def rules(self) -> int:
        return sum(len(group.rules) for group in self.groups)


class Search:
    """A chart reads best as a list of the hands that are worth more than the usual default. So
    another default, or an exception that goes back to the default, costs `awkward` more."""

    def __init__(self, kinds: Kinds, prices: tuple[float, float], awkward: float) -> None:
        """A rule's price lies between `prices`, and is higher the more the chart gives up."""
        self.kinds, self.awkward, self.most_rules = kinds, awkward, MOST_RULES
        self.least_price, self.most_price = prices
        self.cover = Cover(kinds.meets, self.least_price)

    def best(self, by_boldness: Sequence[int], defaults: Sequence[int], is_careful: bool) -> Plan:
        """`defaults` are the actions that are always open, the usual one first."""

        def score(plan: Plan) -> float:
            is_unusual = plan.rules and plan.default != defaults[0]
            return self._score(plan) + (self.awkward if is_unusual else 0)

        plans = [Plan((), action) for action in defaults]
        for start, cautions in self._starts(by_boldness, defaults, is_careful):
            if min(map(self.loss_of, plans)) > 0:
                plans.append(self._grown(start, cautions))
        self._set_price(min(map(self.loss_of, plans)))
        plan = min(plans, key=score)
        if plan.rules and self.loss_of(plan) > _COSTLY * self.most_price:
            self.most_rules, self.awkward = MOST_RULES_IF_COSTLY, 0
            self.least_price = self.most_price = self.most_price // 20 * 2
            leaders = sorted((plan for plan in plans if plan.groups), key=score)[:2]
            longer = [self._grown(plan, ()) for plan in leaders]
            plan = min(longer, key=score)
        return self._in_order(self._shaken(plan))

    def loss_of(self, plan: Plan, loss: Floats | None = None) -> float:
        taken = self._actions(plan.groups, plan.default)
        loss = self.kinds.loss if loss is None else loss
        return float(loss[taken, np.arange(len(taken))].sum())

    def _starts(
        self, by_boldness: Sequence[int], defaults: Sequence[int], is_careful: bool
    ) -> Iterator[tuple[Plan, Sequence[int]]]:
        """Plans to grow, each with its cautions: from the usual default, and from the boldest."""
        loss = np.where(self.kinds.is_open, self.kinds.loss, np.inf)
        useful = [action for action in by_boldness if (loss[action] == loss.min(axis=0)).any()]

        def plan(actions: Sequence[int], first: Group) -> Plan:
            others = (Group(action) for action in actions if action != first.action)
            return Plan([first, *others], first.action)

        if is_careful:
            yield plan(useful, Group(defaults[0])), _CAREFUL
        yield plan(useful, Group(defaults[0])), _QUICK
        if (boldest := useful[0]) in defaults[1:]:
            yield plan(useful[::-1], Group(boldest)), _CAREFUL if is_careful else _QUICK
            if not is_careful:
                yield plan(useful[::-1], self._sure_things(boldest)), _QUICK

    def _sure_things(self, action: int) -> Group:
        """A few rules for hands that surely take an action. With them out of the way, the rules
        for the other actions need not each say what the hand lacks."""
        others = np.where(self.kinds.is_open, self.kinds.loss, self.kinds.loss.max())
        gains = np.delete(others, action, axis=0).min(axis=0) - self.kinds.loss[action]
        return Group(action, self.cover.improved((), gains, _CAREFUL[0], _SURE_THINGS))

    def _actions(self, groups: Sequence[Group], default: int) -> Integers:
        actions = np.full(self.kinds.loss.shape[1], default)
        for group in reversed(groups):
            actions[self._taken(group)] = group.action
        return actions

    def _taken(self, group: Group) -> Booleans:
        return np.asarray(self.cover.taken(group.rules) & self.kinds.is_open[group.action])

    def _score(self, plan: Plan) -> float:
        prices = sum(self.cover.price_of(rule) for group in plan.groups for rule in group.rules)
        exceptions = sum(len(group.rules) for group in plan.groups if group.action == plan.default)
        return self.loss_of(plan) + prices + self.awkward * exceptions

    def _set_price(self, loss: float) -> None:
        self.cover.price = min(
            max(self.least_price, loss * _SMALLEST_SHARE // 2 * 2), self.most_price
        )

    def _grown(self, plan: Plan, cautions: Sequence[int]) -> Plan:
        self.cover.price = self.least_price
        for caution in cautions:
            plan = self._passed(plan, caution)
        self._set_price(self.loss_of(plan))
        while self.loss_of(plan) or plan.rules >= self.most_rules:
            if plan.rules >= self.most_rules:
                self.cover.price += self.cover.price // 4 * 2
            before, plan = self._score(plan), self._passed(plan, 1)
            if plan.rules < self.most_rules and self._score(plan) >= _WORTH_ANOTHER_PASS * before:
                break
        return plan

    def _shaken(self, plan: Plan) -> Plan:
        """Two rules may each be the best beside the other, and yet a poor pair. So some rules at
        a time are dropped and found anew, at first too timidly or too boldly."""
        for turn in range(min(plan.rules - 2, _SHAKES) if self.loss_of(plan) else 0):
            groups = [
                replace(group, rules=[r for n, r in enumerate(group.rules) if (n + turn) % 3])
                for group in plan.groups
            ]
            other = self._passed(Plan(groups, plan.default), 1 + turn % 2)
            other = self._passed(other, 1)
            if other.rules < self.most_rules and self._score(other) < self._score(plan):
                plan = other
        return plan

    def _passed(self, plan: Plan, caution: int) -> Plan:
        """Each group improved in turn, the exceptions last. While there is caution, the groups
        below are taken to be perfect, and no exceptions are made."""
        groups, kinds, is_hopeful = list(plan.groups), self.kinds, caution > 1
        every_kind = np.arange(kinds.loss.shape[1])
        for place in [*range(1, len(groups)), *([] if is_hopeful or not groups else [0])]:
            action, below = groups[place].action, groups[place + 1 :]
            otherwise = kinds.loss[self._actions(below, plan.default), every_kind]
            for group in below if is_hopeful else ():
                better = kinds.is_open[group.action] & (kinds.loss[group.action] < otherwise)
                otherwise = np.where(better, kinds.loss[group.action], otherwise)
            gains = (otherwise - kinds.loss[action]) * kinds.is_open[action]
            for group in groups[:place]:
                gains[self._taken(group)] = 0
            extra = 0 if place else self.awkward
            rules = self.cover.improved(groups[place].rules, gains, caution, self.most_rules, extra)
            groups[place] = Group(action, rules)
        return Plan(groups, plan.default)

    def _in_order(self, plan: Plan) -> Plan:
        """With each group's shortest rules first, and any rule that takes all as the default."""
        groups: list[Group] = []
        for group in plan.groups:
            if () in group.rules and self.kinds.is_open[group.action].all():
                return Plan(groups, group.action)
            groups.append(replace(group, rules=sorted(group.rules, key=lambda r: (len(r), r))))
        return Plan(groups, plan.default)
