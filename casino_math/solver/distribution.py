"""Forward from the first card: how often each state is reached, and each ending."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import starmap
from math import lcm
from typing import NamedTuple

import numpy as np

from ..arrays import BigIntegers, Booleans, Integers
from ..count.counter import Endings, Link, Stage
from ..results import Outcome, merged
from .induction import Play
from .tree import Branch, TreeNode

_LIMIT_BITS = 62


class _Arrival(NamedTuple):
    """The states that take one branch, and their reach."""

    stage_size: int
    states: Integers
    reach: Integers


def reaches(
    play: Play, start: tuple[TreeNode, int, int] | None = None
) -> Iterator[tuple[TreeNode, Integers]]:
    """Each node that play comes to, in order, with how many of its `paths` lead to each state.

    With `start`, which is a node, a state and a branch, play goes on from just that.
    """
    # A stage may have millions of states, so a node waits with just those that lead to it, and
    # its cards are dealt when its turn comes: once, for all the branches that share them.
    waiting: dict[TreeNode, dict[tuple[Link, ...], list[_Arrival]]] = {}

    def follow(branch: Branch, reach: Integers, taken: Booleans) -> None:
        if len(states := np.flatnonzero(taken)):
            arrivals = waiting.setdefault(branch.node, {}).setdefault(branch.links, [])
            arrivals.append(_Arrival(len(reach), states, reach[states]))

    if start:
        arrival = _Arrival(start[0].stage.size, np.array([start[1]]), np.ones(1, np.int64))
        waiting[start[0]] = {(): [arrival]}
    else:
        follow(play.tree.opening, np.ones(1, np.int64), np.ones(1, bool))
    for node in play.tree.nodes:
        if node.paths.bit_length() > _LIMIT_BITS:
            raise ArithmeticError("a round has too many deals to count in machine integers")
        if node not in waiting:
            continue
        reach = reduce(np.add, starmap(_dealt, waiting.pop(node).items()))
        yield node, reach
        if not node.branches:
            continue
        chosen = play.choices[node].chosen
        if start and node is start[0]:
            chosen = np.full_like(chosen, start[2])
        if node.decision and node.decision.is_draw:
            for branch, drawn in _drawn(play, node, reach, chosen):
                follow(branch, drawn, drawn > 0)
        else:
            reached = reach > 0
            for index, branch in enumerate(node.branches):
                follow(branch, reach, reached & (chosen == index))


def _dealt(links: tuple[Link, ...], arrivals: list[_Arrival]) -> Integers:
    reach = np.zeros(arrivals[0].stage_size, np.int64)
    for arrival in arrivals:
        np.add.at(reach, arrival.states, arrival.reach)
    for link in links:
        reach = link.forward(reach)
    return reach


def _drawn(
    play: Play, node: TreeNode, reach: Integers, chosen: Integers
) -> Iterator[tuple[Branch, Integers]]:
    """The final hands, for each fee that the draw may cost. A hold with fewer ways to draw counts
    each of them more times, so that all hands are over one number of paths."""
    assert node.decision
    ways = play.tree.draws(node.decision, node.sizes)
    weighed = reach * (lcm(*ways) // np.array(ways))[chosen]
    holds = np.array([branch.action.holds for branch in node.branches])[chosen]
    for after, branch in {branch.node: branch for branch in node.branches}.items():
        leads_there = np.array([other.node is after for other in node.branches])[chosen]
        yield branch, play.tree.counter.draw(node.stage).forward(weighed * leads_there, holds)


def endings_of(play: Play, node: TreeNode, reach: Integers, paths: int) -> list[Outcome]:
    """The outcomes of a last node, with their chances among so many paths."""
    priced = play.prices.at[node]
    if priced.endings is None or priced.outcome_of_cell is None:
        return [replace(priced.outcomes[0], probability=Fraction(int(reach.sum()), paths))]
    totals = np.zeros(len(priced.outcomes), object)
    np.add.at(totals, priced.outcome_of_cell, _cell_totals(priced.endings, reach, paths))
    return [
        replace(outcome, probability=Fraction(total, paths * priced.endings.deals))
        for outcome, total in zip(priced.outcomes, totals, strict=True)
    ]


def _cell_totals(endings: Endings, reach: Integers, paths: int) -> BigIntegers:
    """Where the deals pass what an int64 holds, `reach` is counted a few bits at a time."""
    if (paths * endings.deals).bit_length() <= _LIMIT_BITS:
        return endings.forward(reach).astype(object)
    bits = _LIMIT_BITS - (len(reach) * endings.deals).bit_length()
    shifts = range(0, int(reach.max()).bit_length(), bits)
    digits = (((reach >> shift) & ((1 << bits) - 1), shift) for shift in shifts)
    totals = [endings.forward(digit).astype(object) << shift for digit, shift in digits]
    return np.asarray(np.sum(totals, axis=0))


class Distribution:
    """How the rounds of a play end."""

    def __init__(self, play: Play) -> None:
        played: list[Outcome] = []
        folds: list[Outcome] = []
        tied: dict[tuple[int, Stage], Integers] = {}
        self.longest = play.tree.opening.node
        """The furthest node that a round reaches without a fold."""
        for node, reach in reaches(play):
            if not node.branches:
                ends = played if node.position.folded_at is None else folds
                ends += endings_of(play, node, reach, node.paths)
            elif node.decision and play.choices[node].tied.any():
                here = np.flatnonzero(play.choices[node].tied & (reach > 0))
                before = tied.get((node.step, node.stage), here)
                tied[node.step, node.stage] = np.union1d(before, here)
            if node.position.folded_at is None or play.tree.side_tables:
                self.longest = max(self.longest, node, key=_length)
        self.played, self.folds = merged(played), merged(_in_order_of_play(play, folds))
        self.ties = sum(int(stage.combinations[at].sum()) for (_, stage), at in tied.items())
        """Hands, with the cards shown, that meet a tie: each counted once for a decision."""


def _length(node: TreeNode) -> tuple[int, int, bool, bool]:
    return node.step, node.sizes.total, node.position.folded_at is None, not node.branches


def _in_order_of_play(play: Play, folds: list[Outcome]) -> list[Outcome]:
    """Folds as the decisions come."""
    order: Mapping[str, int] = {
        play.prices.at[branch.node].outcomes[0].label: node.step
        for node in play.tree.nodes
        for branch in node.branches
        if branch.action.folds and not branch.node.branches
    }
    return sorted(folds, key=lambda fold: order.get(fold.label, 0))
