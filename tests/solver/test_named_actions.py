"""Earlier actions as users name them, and settlements that once went wrong."""

from fractions import Fraction

import pytest

from casino_math import advise

from helpers import table, value, write

LAST = "decide: {fold: fold, stay: nothing}"


def game(first):
    steps = f"[deal player: 1, decide: {first}, deal player: 2, {LAST}]"
    write(
        f"hand size: 3\nwagers: {{ante: 2}}\nsteps: {steps}\nsettle: {{ante: {{table: main}}}}",
        "rules.yaml",
    )
    return table("game: rules.yaml\npays: {main: {pair or better: 2}}")


@pytest.mark.parametrize(("history", "staked"), [("bet 2x", 6), ("bet 1x", 4), ("2", 4), ("4x", 6)])
def test_a_name_beats_a_size(history, staked):
    paytable = game("{bet 1x: {bet: 2, on: ante}, bet 2x: {bet: 4, on: ante}}")
    assert advise(paytable, "2h 2s 9d", history=history).actions[0].expected_value == 2 * staked


@pytest.mark.parametrize(
    ("history", "staked"), [("check, then call", 3), ("Raise", 7), ("check", 2)]
)
def test_a_name_may_hold_a_comma_or_a_full_stop(history, staked):
    paytable = game(
        '{check: nothing, "check, then call": {bet: 1, on: ante}, Raise.: {bet: 5, on: ante}}'
    )
    assert advise(paytable, "2h 2s 9d", history=history).actions[0].expected_value == 2 * staked


@pytest.mark.parametrize("pays", ["lose", "push", "1 for 2"])
def test_a_bonus_takes_nothing(pays):
    rules = (
        "hand size: 3\nwagers: {ante: 1}\nsteps: [deal player: 3]\nsettle: {ante: {table: main}}"
    )
    write(f"{rules}\nbonuses: [{{on: ante, table: main, pays: {pays}}}]", "rules.yaml")
    # Of 22,100 hands, 5,660 are a pair or better.
    expected = Fraction(2 * 5660 - 16440, 22100)
    assert value(table("game: rules.yaml\npays: {main: {pair or better: 2}}")) == expected
