"""`advise`."""

from typing import TYPE_CHECKING

from ..results import ActionValue, Advice, Result
from ..text.figures import decimal, percent
from .data import SCHEMA, Json, figure_json
from .document import Block, Grid, Text, View

if TYPE_CHECKING:
    pass


def advice_view(advice: Advice) -> View:
    best = advice.actions[0].expected_value
    wins = all(action.outcomes for action in advice.actions)
    rows = [
        [action.name, decimal(action.expected_value, 6, signed=True), str(action.expected_value)]
        + ([percent(Result("", action.outcomes).hit_frequency)] if wins else [])
        for action in advice.actions
    ]
    equal = [action.name for action in advice.actions[1:] if action.expected_value == best]
    blocks: list[Block] = [
        Text(f"Best: {advice.best}." + f" It ties exactly with {', '.join(equal)}." * bool(equal)),
        Grid(("Action", "Expected value", "Exactly", *["Win rate"] * wins), rows),
        Text(
            f"Each value is the net result of the whole round on {advice.bet}."
            + f" Assumes {'; '.join(advice.assumptions)}." * bool(advice.assumptions)
        ),
    ]
    json = {
        "schema": SCHEMA,
        "bet": advice.bet,
        "best": advice.best,
        "actions": [_action_json(action) for action in advice.actions],
        "assumptions": list(advice.assumptions),
    }
    assumed = "; ".join(advice.assumptions)
    values = [(a.name, float(a.expected_value), a.expected_value, assumed) for a in advice.actions]
    return View(blocks, json, [("action", "expected_value", "exact", "assumptions"), *values])


def _action_json(action: ActionValue) -> Json:
    entry: Json = {"name": action.name, "expected_value": figure_json(action.expected_value)}
    if action.outcomes:
        entry["hit_frequency"] = figure_json(Result("", action.outcomes).hit_frequency)
        entry["outcomes"] = [
            {"label": o.label, "net": figure_json(o.net), "probability": figure_json(o.probability)}
            for o in action.outcomes
        ]
    return entry
