"""A short list of rules for one decision that gives up little.

The rules for each action stand together, boldest action first, and a default ends the list. Each
action's rules are found in turn, given those above and below them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Booleans, Floats
from .cover import Cover, Phrases

MOST_RULES = 15
_CAREFUL, _QUICK = (1024, 32, 1), (4, 1)
"""The cautions of each pass: see `Cover.improved`."""
_SURE_THINGS = 4
_WORTH_ANOTHER_PASS = 0.9


@dataclass(frozen=True)
class Kinds:
    """Kinds of hand that no phrase tells apart. Arrays are by phrase or action, and then kind."""

    meets: Booleans
    loss: Floats
    """What the action gives up, as whole numbers."""
    is_open: Booleans


@dataclass(frozen=True)
class Group:
    action: int
    rules: Sequence[Phrases] = ()


@dataclass(frozen=True)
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

    def __init__(self, kinds: Kinds, price: float, awkward: float) -> None:
        self.kinds, self.awkward = kinds, awkward
        self.cover = Cover(kinds.meets, price)

    def best(self, by_boldness: Sequence[int], defaults: Sequence[int], is_careful: bool) -> Plan:
        """`defaults` are the actions that are always open, the usual one first."""

        def score(plan: Plan) -> float:
            is_unusual = plan.rules and plan.default != defaults[0]
            return self._score(plan) + (self.awkward if is_unusual else 0)

        plans = [Plan((), action) for action in defaults]
        loss = np.where(self.kinds.is_open, self.kinds.loss, np.inf)
        useful = [action for action in by_boldness if (loss[action] == loss.min(axis=0)).any()]
        starts = [(useful, defaults[0], _CAREFUL)] if is_careful else []
        starts.append((useful, defaults[0], _QUICK))
        if useful and useful[0] in defaults[1:]:
            starts.append((useful[::-1], useful[0], _CAREFUL if is_careful else _QUICK))
        for actions, default, cautions in starts:
            if min(self.loss_of(plan) for plan in plans) > 0:
                groups = [Group(action) for action in actions if action != default]
                plans.append(self._improved(Plan([Group(default), *groups], default), cautions))
                if not is_careful and default != defaults[0]:
                    sure = self._sure_things(default)
                    plans.append(self._improved(Plan([sure, *groups], default), cautions))
        return self._in_order(min(plans, key=score))

    def _sure_things(self, action: int) -> Group:
        """A few rules for hands that surely take an action. With them out of the way, the rules
        for the other actions need not each say what the hand lacks."""
        others = np.where(self.kinds.is_open, self.kinds.loss, self.kinds.loss.max())
        gains = np.delete(others, action, axis=0).min(axis=0) - self.kinds.loss[action]
        return Group(action, self.cover.improved((), gains, _CAREFUL[0], _SURE_THINGS))

    def loss_of(self, plan: Plan, loss: Floats | None = None) -> float:
        taken = self._actions(plan.groups, plan.default)
        loss = self.kinds.loss if loss is None else loss
        return float(loss[taken, np.arange(len(taken))].sum())

    def _actions(self, groups: Sequence[Group], default: int) -> np.ndarray:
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

    def _improved(self, plan: Plan, cautions: Sequence[int]) -> Plan:
        price = self.cover.price
        for caution in cautions:
            plan = self._passed(plan, caution, is_hopeful=caution > 1)
        while True:
            before = self._score(plan)
            if plan.rules >= MOST_RULES:
                self.cover.price *= 2
            elif before <= self.loss_of(plan) or not self.loss_of(plan):
                break
            plan = self._passed(plan, 1, is_hopeful=False)
            if plan.rules < MOST_RULES and self._score(plan) >= _WORTH_ANOTHER_PASS * before:
                break
        self.cover.price = price
        return plan

    def _passed(self, plan: Plan, caution: int, is_hopeful: bool) -> Plan:
        """Each group improved in turn, the exceptions last. While `is_hopeful`, the groups below
        are taken to be perfect."""
        groups, kinds = list(plan.groups), self.kinds
        every_kind = np.arange(kinds.loss.shape[1])
        for place in [*range(1, len(groups)), *([] if is_hopeful else [0])]:
            action, below = groups[place].action, groups[place + 1 :]
            otherwise = kinds.loss[self._actions(below, plan.default), every_kind]
            for group in below if is_hopeful else ():
                better = kinds.is_open[group.action] & (kinds.loss[group.action] < otherwise)
                otherwise = np.where(better, kinds.loss[group.action], otherwise)
            gains = (otherwise - kinds.loss[action]) * kinds.is_open[action]
            for group in groups[:place]:
                gains[self._taken(group)] = 0
            extra = 0 if place else self.awkward
            rules = self.cover.improved(groups[place].rules, gains, caution, MOST_RULES, extra)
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
