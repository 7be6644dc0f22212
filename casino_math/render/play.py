"""`advise` and `simulate`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..results import ActionValue, Advice, Result
from ..rules.paytable import PayTable
from ..text.figures import decimal, percent
from .data import SCHEMA, Json, figure_json
from .document import Block, Grid, Heading, Items, Text, View
from .figures import figures, provisos

if TYPE_CHECKING:
    from ..study.simulation import Witness

_MOST_DISTANCE = 4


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


def witness_view(paytable: PayTable, witnesses: Sequence["Witness"], seed: int) -> View:
    rows, notes = [], []
    bets: Json = {}
    data: list[Sequence[object]] = [
        (
            *("bet", "rounds", "seed", "mean", "standard_error", "low_95", "high_95", "counted"),
            *("counted_exact", "counted_standard_error", "distance", "assumptions"),
        )
    ]
    for one in witnesses:
        result, counted = one.result, figures(one.result)["expected_value"]
        interval = " to ".join(decimal(end, 4, signed=True) for end in one.interval)
        value = decimal(counted.value, 6, signed=True) if counted.exact else counted.text
        rows.append(
            [result.bet, value, decimal(one.mean, 4, True), interval, f"{one.distance:+.2f}"]
        )
        assumed = provisos(result)
        notes += [f"{result.bet}: {assumed}"] * bool(assumed)
        bets[result.bet] = {
            "expected_value": counted.json,
            "mean": {"exact": None, "value": one.mean, "standard_error": one.standard_error},
            "confidence_interval": list(one.interval),
            "standard_deviation": one.standard_deviation,
            "distance": one.distance,
            "assumptions": list(result.assumptions),
        }
        data.append(
            (
                *(result.bet, one.rounds, seed, one.mean, one.standard_error, *one.interval),
                *(float(counted.value), counted.exact, counted.error, one.distance, assumed),
            )
        )
    far = [one.result.bet for one in witnesses if abs(one.distance) > _MOST_DISTANCE]
    verdict = "The dealt rounds agree with the counted figures."
    if far:
        verdict = (
            f"For {', '.join(far)} the two are over {_MOST_DISTANCE} standard errors apart. "
            "A rare top award can do that in a short run: try more rounds, or another seed."
        )
    exact = all(one.result.rounds is None for one in witnesses)
    headers = ("Bet", "Exact" if exact else "Counted", "Dealt", "95% interval", "Distance")
    rounds = witnesses[0].rounds
    blocks: list[Block] = [
        Heading(paytable.name, 1),
        Text(f"The mean net result of {rounds:,} rounds, dealt with seed {seed}."),
        Grid(headers, rows),
        Text(f"{verdict} The dealt mean is an estimate; its distance is in standard errors."),
        *([Items(notes)] if notes else []),
    ]
    return View(blocks, {"schema": SCHEMA, "rounds": rounds, "seed": seed, "bets": bets}, data)
