"""A chart for the table, derived from the solved game."""

import re

import numpy as np

from ...hands.strength import Array
from ...progress import track
from ...read.chart_words import parse_condition, parse_rule
from ...rules.chart import Chart, Rule
from ...rules.conditions import DEALER_CONDITIONS, Situation
from ...rules.game import Decision, Round
from ...solver.lines import paying_lines
from ...solver.solved import DecisionTable, Solved
from .search import Pick, Search
from .vocabulary import phrases

RULE_PRICE = 2e-6
"""In antes a round: what a rule must save to earn its line on the chart."""
_WHOLE = 2.0**40
_MOST_KINDS = 10_000


def derive_chart(best: Solved) -> Chart:
    """Decisions are charted in order, each for the hands that the chart so far leads to. So the
    losses that the search weighs add up to the chart's true cost."""
    chart: dict[str, tuple[Rule, ...]] = {}
    decisions = list(dict.fromkeys(table.decision for table in best.decisions))
    main = best.paytable.game.bets[best.result.bet]
    assert isinstance(main, Round)
    for decision in track(decisions, len(decisions), "Charting"):
        so_far = best.under(dict(chart)) if chart else best
        tables = [table for table in so_far.decisions if table.decision is decision]
        if free := [table for table in tables if len(table.actions) > 1 and table.reach.any()]:
            names = [action.name for action in decision.actions]
            texts = _rules(best, main, decision, free)
            chart[decision.name] = tuple(parse_rule(text, names, main) for text in texts)
    return chart


def _rules(best: Solved, main: Round, decision: Decision, tables: list[DecisionTable]) -> list[str]:
    states = [np.flatnonzero(table.combinations) for table in tables]
    situations = [
        Situation(best.paytable, main, table.stakes, table.examples(some), paying_lines)
        for table, some in zip(tables, states, strict=True)
    ]
    priced = [_losses(decision, *pair) for pair in zip(tables, states, strict=True)]
    words = list(dict.fromkeys(phrases(decision, situations, [loss for loss, _ in priced])))
    kinds = [
        _kinds(situation, words, table.reach[some], *prices)
        for situation, table, some, prices in zip(situations, tables, states, priced, strict=True)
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


def _losses(decision: Decision, table: DecisionTable, states: Array) -> tuple[Array, Array]:
    """By action and state: antes a round given up by taking it, and whether it is open."""
    shape = (len(decision.actions), len(states))
    loss, is_open = np.zeros(shape), np.zeros(shape, bool)
    values, rows = table.rough_values(states), [decision.actions.index(a) for a in table.actions]
    top = np.take_along_axis(values, table.chosen[states][None], axis=0)
    is_open[rows] = table.is_open(states)
    loss[rows] = (top - values) * is_open[rows] * table.reach[states] / table.paths
    return loss, is_open


def _kinds(
    situation: Situation, words: list[str], reach: Array, loss: Array, is_open: Array
) -> tuple[Array, Array, Array]:
    """Merge the states that no phrase tells apart. A rare clash of hashes would only make the
    search a little worse, since the chart is played back afterwards."""
    conditions = [parse_condition(phrase, situation.main) for phrase in words]
    always, *salts = np.random.default_rng(0).integers(1 << 62, size=1 + len(words) + len(is_open))
    by_hand, by_round, tests = (
        np.full(len(situation.hands), always),
        np.zeros(len(reach), np.int64),
        [],
    )
    for condition, salt in zip(conditions, salts, strict=False):
        per_round = isinstance(condition, DEALER_CONDITIONS)
        test = situation.meets(condition) if per_round else situation.hands_meet(condition)
        hashes = by_round if per_round else by_hand
        hashes ^= test * salt
        tests.append((test, per_round))
    for test, salt in zip(is_open, salts[len(words) :], strict=True):
        by_round ^= test * salt
    live = np.flatnonzero(reach)
    hashes = (by_round ^ by_hand[situation.hand_of])[live]
    _, first, kind = np.unique(hashes, return_index=True, return_inverse=True)
    rounds, hands = live[first], situation.hand_of[live[first]]
    return (
        np.array(
            [
                np.ones(len(rounds), bool),
                *(test[rounds if per_round else hands] for test, per_round in tests),
            ]
        ),
        np.array([np.bincount(kind, row[live]) for row in loss]),
        is_open[:, rounds],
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
