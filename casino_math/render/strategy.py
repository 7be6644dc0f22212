"""`strategy`: charts as they were played back, and the table of hand classes."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache

import numpy as np

from ..cards.code import card_names
from ..count.classes import cards_of
from ..hands.strength import Array
from ..results import Result
from ..rules.game import Decision
from ..solve.distribution import reach
from ..solve.induction import Solution
from ..solve.tree import Point
from ..study.charts.playback import Played
from ..text.figures import percent
from .analysis import played_json, table_json
from .data import SCHEMA, figure_json
from .document import Block, Grid, Heading, Text, View
from .figures import edge, ties_note


def strategy_view(
    best: Solution, optimum: Result, chart: Played, own: Mapping[str, Played]
) -> View:
    paytable = best.paytable
    blocks: list[Block] = [Heading(paytable.name, 1), *chart_blocks(chart, optimum)]
    assumed = f"Assumes {'; '.join(optimum.assumptions)}. " * bool(optimum.assumptions)
    blocks.append(Text(assumed + ties_note(optimum, paytable.game.ties_to_more)))
    for name, played in own.items():
        blocks += [Heading(f"Your strategy: {name}"), *chart_blocks(played, optimum)]
    json = {
        "schema": SCHEMA,
        **table_json(paytable),
        "optimal_expected_value": figure_json(optimum.expected_value),
        "chart": played_json(chart),
        "strategies": {name: played_json(played) for name, played in own.items()},
    }
    return View(blocks, json)


def chart_blocks(played: Played, optimum: Result) -> list[Block]:
    grids: list[Block] = [
        Grid(
            (f"{decision[0].upper()}{decision[1:]}: use the first rule that fits", "Rounds"),
            [[rule, percent(share, 3)] for rule, share in rules.items()],
        )
        for decision, rules in played.rules.items()
    ]
    if played.limits:
        limits = "; ".join(dict.fromkeys(played.limits))
        grids.append(Text(f"Skip a rule whose action the hand may not take: {limits}."))
    result = played.result
    said = f"Played as printed, the house edge is {edge(result).text} per ante"
    said += f" (the expected value is exactly {result.expected_value})."
    said += " The player has the edge." * (result.expected_value > 0)
    if not played.cost:
        return [*grids, Text(f"{said} That is the best play: it costs nothing.")]
    cost = percent(played.cost, 4 if played.cost >= Fraction(1, 10**6) else 7)
    said += f" That costs {cost} of the ante: with the best play the edge is {edge(optimum).text}."
    return [*grids, Text(said)]


def class_rows(best: Solution) -> Iterator[Sequence[object]]:
    """Every class of hand at every decision, with the value of each action."""
    actions = list(dict.fromkeys(a.name for step in best.main.decisions for a in step.actions))
    yield (
        *("decision", "staked", "hand", "dealer", "combinations", "reached", "best"),
        *(*actions, *(f"{name} exact" for name in actions)),
    )
    reached = reach(best)
    for point in best.tree.points:
        if point.decision and len(point.branches) > 1:
            ways = reached.get(point, np.zeros(point.stage.possible.shape))
            yield from _point_rows(best, point, point.decision, actions, ways > 0)


def _point_rows(
    best: Solution, point: Point, decision: Decision, actions: list[str], reached: Array
) -> Iterator[Sequence[object]]:
    stage, choice = point.stage, best.choices[point]
    names = [branch.action.name for branch in point.branches]
    columns = [actions.index(name) for name in names]
    examples = cards_of(stage.masks).tolist() if stage.cards else [[]]
    hands = [card_names(sorted(cards, key=lambda card: -(card % 13))) for cards in examples]
    staked, combinations = str(point.stakes.total), stage.hands.tolist()
    exactly = cache(lambda total: str(Fraction(total, choice.denominator)))
    for rank, possible in enumerate(stage.possible):
        shown = card_names([rank] * stage.shown)
        values = [array[rank].tolist() for array in choice.values]
        is_open = [array[rank].tolist() for array in choice.open]
        chosen, is_reached = choice.chosen[rank].tolist(), reached[rank].tolist()
        for n in np.flatnonzero(possible).tolist():
            cells: list[object] = [None] * (2 * len(actions))
            for column, totals, states in zip(columns, values, is_open, strict=True):
                if states[n]:
                    cells[column] = totals[n] / choice.denominator
                    cells[column + len(actions)] = exactly(totals[n])
            met = "yes" if is_reached[n] else "no"
            yield (
                decision.name,
                staked,
                hands[n],
                shown,
                combinations[n],
                met,
                names[chosen[n]],
                *cells,
            )
