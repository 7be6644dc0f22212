"""`strategy`: charts as they were played back, and the table of hand classes."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache

import numpy as np

from ..cards.code import card_names
from ..results import Result
from ..solver.solved import DecisionTable, Solved
from ..study.charts.playback import Played
from ..text.figures import percent
from .analysis import played_json, table_json
from .data import SCHEMA, figure_json
from .document import Block, Grid, Heading, Text, View
from .figures import edge, ties_note


def strategy_view(best: Solved, optimum: Result, chart: Played, own: Mapping[str, Played]) -> View:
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


def class_rows(best: Solved) -> Iterator[Sequence[object]]:
    """Every class of hand at every decision, with the value of each action."""
    tables = best.decisions
    actions = list(dict.fromkeys(a.name for table in tables for a in table.decision.actions))
    yield (
        *("decision", "staked", "hand", "dealer", "combinations", "reached", "best"),
        *(*actions, *(f"{name} exact" for name in actions)),
    )
    for table in tables:
        if len(table.actions) > 1:
            yield from _table_rows(table, actions)


def _table_rows(table: DecisionTable, actions: list[str]) -> Iterator[Sequence[object]]:
    names = [action.name for action in table.actions]
    columns = [actions.index(name) for name in names]
    states = np.flatnonzero(table.combinations)
    seen, (values, denominator), is_open = (
        table.examples(states),
        table.values(states),
        table.is_open(states),
    )
    exactly = cache(lambda total: str(Fraction(total, denominator)))
    hands, combinations, reach, chosen = seen.hand, table.combinations, table.reach, table.chosen
    for n, state in enumerate(states):
        cells: list[object] = [None] * (2 * len(actions))
        for column, total, may in zip(columns, values[:, n], is_open[:, n], strict=True):
            if may:
                cells[column], cells[column + len(actions)] = total / denominator, exactly(total)
        hand = card_names(sorted(hands[n].tolist(), key=lambda card: -(card % 13)))
        yield (
            *(
                table.decision.name,
                str(table.stakes.total),
                hand,
                card_names(seen.dealer[n].tolist()),
            ),
            *(
                int(combinations[state]),
                "yes" if reach[state] else "no",
                names[chosen[state]],
                *cells,
            ),
        )
