"""`strategy`: charts as they were played back, and the table of hand classes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from ..results import Result
from ..text.figures import percent
from .data import SCHEMA, Json, figure_json, table_json
from .document import Block, Grid, Heading, Text, View
from .figures import edge, ties_note

if TYPE_CHECKING:
    from ..study.charts.playback import Played
    from ..study.strategy import HandClasses, Strategy


def strategy_view(strategy: Strategy) -> View:
    paytable, optimum = strategy.paytable, strategy.optimum
    blocks: list[Block] = [Heading(paytable.name, 1), *chart_blocks(strategy.chart, optimum)]
    assumed = f"Assumes {'; '.join(optimum.assumptions)}. " if optimum.assumptions else ""
    blocks.append(Text(assumed + ties_note(paytable, optimum)))
    for name, played in strategy.strategies.items():
        blocks += [Heading(f"Your strategy: {name}"), *chart_blocks(played, optimum)]
    json = {
        "schema": SCHEMA,
        **table_json(paytable),
        "optimal_expected_value": figure_json(optimum.expected_value),
        "chart": played_json(strategy.chart),
        "strategies": {name: played_json(played) for name, played in strategy.strategies.items()},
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


def strategy_blocks(strategies: Mapping[str, Played]) -> list[Block]:
    rows = [
        [name, edge(played.result).text, percent(played.cost)]
        for name, played in strategies.items()
    ]
    grid = Grid(("Strategy", "House edge per ante", "Cost against best play"), rows)
    idle = [
        Text(f'In the strategy "{name}", the rule "{rule}" never applies. Check it.')
        for name, played in strategies.items()
        for rule in played.idle_rules
    ]
    return [grid, *idle] if rows else []


def played_json(played: Played) -> Json:
    return {
        "expected_value": figure_json(played.result.expected_value),
        "house_edge_per_ante": edge(played.result).json,
        "cost": figure_json(played.cost),
        "decisions": [
            {
                "name": decision,
                "rules": [{"rule": rule, "share": figure_json(p)} for rule, p in rules.items()],
            }
            for decision, rules in played.rules.items()
        ],
    }


def classes_view(classes: HandClasses) -> View:
    """Only as rows: there may be millions."""
    return View((), None, _class_rows(classes))


def _class_rows(classes: HandClasses) -> Iterator[Sequence[object]]:
    yield classes.headers
    yield from classes.rows()
