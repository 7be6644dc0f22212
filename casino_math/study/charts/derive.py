"""A chart for the table, derived from the solved game."""

import re

import numpy as np

from ...hands.strength import Array
from ...progress import track
from ...read.chart_words import parse_condition, parse_rule
from ...rules.chart import Chart, Rule
from ...rules.conditions import meets
from ...rules.game import Decision
from ...solve.distribution import follow
from ...solve.induction import Solution
from ...solve.tree import Point
from .playback import apply_rules
from .search import Pick, Search
from .vocabulary import phrases

RULE_PRICE = 2e-6
"""In antes a round: what a rule must save to earn its line on the chart."""
_WHOLE = 2.0**40
_MOST_KINDS = 10_000


def derive_chart(best: Solution) -> Chart:
    """Decisions are charted in order, each for the hands that the chart so far leads to. So the
    losses that the search weighs add up to the chart's true cost."""
    chart: dict[str, tuple[Rule, ...]] = {}
    reached: dict[Point, Array] = {}
    follow(best.tree.opening, np.ones((1, 1), np.int64), reached)
    decisions = best.main.decisions
    for decision in track(decisions, len(decisions), "Charting"):
        points = [one for one in best.tree.points if one.decision is decision and one in reached]
        rules: tuple[Rule, ...] = ()
        if free := {point: reached[point] for point in points if len(point.branches) > 1}:
            names = [action.name for action in decision.actions]
            texts = _rules(best, decision, free)
            rules = chart[decision.name] = tuple(parse_rule(t, names, best.main) for t in texts)
        for point in points:
            allowed, _ = apply_rules(best, point, rules, best.choices[point].open)
            for branch, states in zip(point.branches, allowed, strict=True):
                follow(branch, reached[point] * states, reached)
    return chart


def _rules(best: Solution, decision: Decision, reached: dict[Point, Array]) -> list[str]:
    points = list(reached)
    priced = [_losses(best, decision, point, reached[point]) for point in points]
    words = list(dict.fromkeys(phrases(best, points, [loss for loss, _ in priced])))
    kinds = [
        _kinds(best, point, words, reached[point], *prices)
        for point, prices in zip(points, priced, strict=True)
    ]
    holds, loss, is_open = (np.concatenate(part, axis=1) for part in zip(*kinds, strict=True))
    if loss.shape[1] > _MOST_KINDS:
        kept, stands_for = _sample(loss)
        holds, loss, is_open = holds[:, kept], loss[:, kept] * stands_for, is_open[:, kept]
    # Of phrases that mean the same here, the first is the plainest.
    distinct = sorted(np.unique(np.packbits(holds, axis=1), axis=0, return_index=True)[1])
    scale = _WHOLE / max(loss.sum(), 1)
    search = Search(holds[distinct], np.ceil(loss * scale), is_open, RULE_PRICE * scale // 2 * 2)
    actions = decision.actions
    defaults = [index for index, one in enumerate(actions) if not (one.hand or one.after)]
    defaults.sort(key=lambda n: (not actions[n].folds, not actions[n].takes_back, actions[n].bet))
    return _written(
        search.best(defaults), decision, [["any hand", *words][index] for index in distinct]
    )


def _losses(best: Solution, decision: Decision, point: Point, ways: Array) -> tuple[Array, Array]:
    """By action and state: antes a round given up by taking it, and whether it is open."""
    choice = best.choices[point]
    shape = (len(decision.actions), *ways.shape)
    loss, is_open = np.zeros(shape), np.zeros(shape, bool)
    top = np.take_along_axis(np.array(choice.values), choice.chosen[None], axis=0)[0]
    for branch, values, states in zip(point.branches, choice.values, choice.open, strict=True):
        index = decision.actions.index(branch.action)
        short = ((top - values) * states / choice.denominator).astype(float)
        loss[index], is_open[index] = short * ways / point.paths, states
    return loss, is_open


def _kinds(
    best: Solution, point: Point, words: list[str], ways: Array, loss: Array, is_open: Array
) -> tuple[Array, Array, Array]:
    """Merge the states that no phrase tells apart. A rare clash of hashes would only make the
    search a little worse, since the chart is played back afterwards."""
    tests = [np.array(True), *(meets(best, parse_condition(w, best.main), point) for w in words)]
    salts = np.random.default_rng(0).integers(1 << 62, size=len(tests) + len(is_open))
    by_shape: dict[tuple[int, ...], Array] = {}
    for test, salt in zip([*tests, *is_open], salts, strict=True):
        by_shape[test.shape] = by_shape.get(test.shape, 0) ^ test * salt
    hashes = np.zeros(ways.shape, np.int64)
    for part in by_shape.values():
        hashes ^= part
    live = np.nonzero(ways)
    _, first, kind = np.unique(hashes[live], return_index=True, return_inverse=True)
    example = (live[0][first], live[1][first])
    return (
        np.array([np.broadcast_to(test, ways.shape)[example] for test in tests]),
        np.array([np.bincount(kind, row[live]) for row in loss]),
        np.array([row[example] for row in is_open]),
    )


def _sample(loss: Array) -> tuple[Array, Array]:
    """Evenly spaced kinds of hand, more of those with much at stake, and how many each stands
    for. It keeps the search quick in games of six and seven cards."""
    sizes = np.sqrt(loss.max(axis=0)) + 1e-12
    shares = np.minimum(sizes * _MOST_KINDS / np.cumsum(sizes)[-1], 1)
    kept = np.flatnonzero(np.diff(np.floor(np.cumsum(shares)), prepend=0))
    return kept, 1 / shares[kept]


def _written(picks: list[Pick], decision: Decision, words: list[str]) -> list[str]:
    *rules, default = picks
    last = decision.actions[default.action]
    if not rules:
        others = [action for action in decision.actions if action is not last]
        only_folds = len(others) == 1 and others[0].folds
        return [f"never {others[0].name}" if only_folds else f"always {last.name}"]
    lines = []
    for pick in rules:
        name = decision.actions[pick.action].name
        said = " and ".join(words[phrase] for phrase in pick.phrases)
        # "play Q-6-4 or better", but "bet 1 with 6 high or better".
        direct = re.fullmatch(r"\w+ \w+(-\w+)+ or better|.* after [^ ]+", f"{name} {said}")
        lines.append(f"{name} {said}" if direct else f"{name} with {said}")
    return [*lines, f"otherwise {last.name}"]
