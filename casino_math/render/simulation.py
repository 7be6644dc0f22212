"""`simulate`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..text.figures import decimal
from .data import SCHEMA, Json
from .document import Block, Grid, Heading, Items, Text, View
from .figures import figures, provisos

if TYPE_CHECKING:
    from ..study.dealt import Simulation

_MOST_DISTANCE = 4


def simulation_view(simulation: "Simulation") -> View:
    paytable, seed, witnesses = simulation.paytable, simulation.seed, list(simulation.values())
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
