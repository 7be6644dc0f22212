"""The rounds that a decision's chart is fitted to: all of them, or a weighted sample."""

from collections.abc import Sequence

import numpy as np

from ...arrays import Booleans, Floats
from ...frozen import frozen
from ...rules.conditions.situation import Situation
from ...rules.game import Action
from ...solver.solved import DecisionTable
from .sample import sample

_MOST_VALUED = 1_500_000
_MOST_ROUNDS = 150_000
_CLOSE = 0.05
"""In antes: calls that are closer than this are all as likely to be sampled."""


@frozen()
class Pool:
    """Arrays are by round, through all the situations, or by action and round."""

    actions: Sequence[Action]
    situations: Sequence[Situation]
    chance: Floats
    """Of all that each round stands for."""
    value: Floats
    """Of the action that is chosen."""
    loss: Floats
    """What the action gives up, in antes a round."""
    is_open: Booleans
    is_chosen: Booleans
    is_whole: bool
    """Whether it has every state that play comes to."""


def pool_of(tables: Sequence[DecisionTable], actions: Sequence[Action]) -> Pool:
    """States are sampled by their chance, and those again by what a chart may get wrong: the close
    calls, and the rare hands with much at stake. `actions` must include all that are chosen."""
    sampled = [sample(table.reach / table.paths, _MOST_VALUED // len(tables)) for table in tables]
    starts = np.cumsum([0, *(len(states) for states, _ in sampled)])
    (chance, value), gaps = np.empty((2, starts[-1])), np.zeros((len(actions), starts[-1]))
    is_open, is_chosen = np.zeros((2, *gaps.shape), bool)
    for table, (states, stands_for), start in zip(tables, sampled, starts, strict=False):
        offered = [action for action in table.actions if action in actions]
        span, rows = slice(start, start + len(states)), [actions.index(a) for a in offered]
        places = [table.actions.index(action) for action in offered]
        values = table.rough_values(states, places)
        chosen = np.searchsorted(places, table.chosen[states])
        chance[span] = table.reach[states] / table.paths * stands_for
        is_open[rows, span] = table.is_open(states, places)
        is_chosen[rows, span] = np.arange(len(rows))[:, None] == chosen
        value[span] = values[chosen, np.arange(len(states))]
        gaps[rows, span] = value[span] - values
    gaps *= is_open
    nearest = np.where(is_open & ~is_chosen, gaps, gaps.max(axis=0)).min(axis=0)
    kept, stands_for = sample(chance * (1 / (nearest + _CLOSE) + nearest / 4), _MOST_ROUNDS)
    states = np.concatenate([states for states, _ in sampled])[kept]
    by_table = np.split(states, np.searchsorted(kept, starts[1:-1]))
    chance = chance[kept] * stands_for
    return Pool(
        actions,
        [table.situation(some) for table, some in zip(tables, by_table, strict=True) if len(some)],
        chance,
        value[kept],
        gaps[:, kept] * chance,
        is_open[:, kept],
        is_chosen[:, kept],
        is_whole=len(kept) == sum(np.count_nonzero(table.reach) for table in tables),
    )
