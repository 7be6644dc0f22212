import csv
import json
from fractions import Fraction
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from casino_math.cards.code import parse_cards
from casino_math.cards.zones import Seen
from casino_math.read.chart_words import context_of
from casino_math.read.loader import load
from casino_math.rules.conditions.every import read_condition
from casino_math.rules.conditions.situation import Situation
from casino_math.rules.stakes import Stakes
from casino_math.solver.lines import paying_lines
from casino_math.study.bets import solve_bet
from casino_math.study.charts.playback import play_strategies

from helpers import refusal, run, run_json, shipped_text, table, value

GAMES = [
    *("bonus-six", "bonus-six-literal", "boston-5", "let-it-ride", "mississippi-stud"),
    *("three-card-poker", "caribbean-stud", "crazy-4-poker"),
]


@cache
def chart(name):
    return run_json("strategy", name)["chart"]


def rules(name):
    return {d["name"]: [rule["rule"] for rule in d["rules"]] for d in chart(name)["decisions"]}


def priced(name, strategy):
    text = shipped_text(name).partition("strategies:")[0]
    paytable = table(f"{text}strategies: {json.dumps({'mine': strategy})}")
    return play_strategies(solve_bet(paytable, "main"))["mine"]


@pytest.mark.parametrize("name", GAMES)
def test_a_chart_is_short_and_cheap_and_states_its_own_return(name):
    stated, cost = (Fraction(chart(name)[key]["exact"]) for key in ("expected_value", "cost"))
    assert max(map(len, rules(name).values())) <= 15
    assert 0 <= cost == value(load(name)) - stated < Fraction(1, 10_000)
    assert priced(name, rules(name)).result.expected_value == stated


def test_the_well_known_charts():
    assert rules("three-card-poker") == {"with 3 cards": ["play Q-6-4 or better", "otherwise fold"]}
    assert rules("boston-5") == {"with 3 cards": ["never fold"]}
    assert Fraction(chart("caribbean-stud")["cost"]["exact"]) > 0  # no short chart is perfect


@pytest.mark.parametrize(
    ("name", "strategy", "edge"),
    [
        ("three-card-poker", "never fold", "7.65"),
        ("caribbean-stud", "Always raise", "16.607"),
        ("caribbean-stud", "raise a pair or better", "5.470"),
        ("caribbean-stud", "raise any pair; otherwise fold", "5.470"),
        ("caribbean-stud", ["fold with less than a pair"], "5.470"),
    ],
)
def test_strategies_priced_by_separate_programs(name, strategy, edge):
    found = priced(name, strategy).result.house_edge() * 100
    assert round(found, len(edge.partition(".")[2])) == Fraction(edge)


def test_one_list_serves_every_decision():
    # With both bets always taken back, one bet is a side bet on five cards.
    lines = (
        shipped_text("let-it-ride").partition("  five_card")[0].replace("let-it-ride", "side-bet")
    )
    assert priced("let-it-ride", "always take back").result.expected_value == value(table(lines))


def test_rules_that_never_apply_are_named():
    played = priced("three-card-poker", ["play a queen or better", "fold any pair"])
    assert played.idle_rules == ["fold any pair"]


def test_a_card_that_cannot_be_bought_completes_no_draw():
    text = shipped_text("bonus-six") + "strategies: bet with three to a flush"
    paytable = table(text, insurance="never")
    (played,) = play_strategies(solve_bet(paytable, "main")).values()
    four_suited = Fraction(12 * 11 * 10, 51 * 50 * 49)
    assert played.rules["with 4 cards"]["bet with three to a flush"] == four_suited


def test_how_often_each_rule_applies():
    shares = priced("three-card-poker", "play any pair").rules["with 3 cards"]
    assert shares == {
        "play any pair": Fraction(5660, 22100),
        "otherwise fold": Fraction(16440, 22100),
    }


@pytest.mark.parametrize(
    ("phrase", "yes", "no"),
    [
        ("four to a flush", "2h 5h 9h Kh", "2h 5h 9h Kd"),
        ("three to a flush", "2h 5h 9h Kh", "2h 5h 9h Kd"),  # it can no longer be made
        ("four to an open straight", "2h 3d 4c 5h", "Jh Qd Kc Ah"),
        ("four to a straight", "Ah 2d 3c 5h", "Kh Ad 2c 3h"),
        ("three to a straight flush with at most one gap", "5h 6h 8h", "5h 6h 9h"),
        ("three to a royal flush", "Th Qh Ah", "9h Qh Kh"),
        ("two cards J or higher", "Jh Jd 2c", "Ah Td 9c"),
        ("no card 5 or lower", "6h 7d Ac", "5h 7d Ac"),
        ("a paying hand", "Th Td 2c", "9h 9d Ac"),
        ("a pair of 2s to 5s", "5h 5d Ac", "5h 5d 5c"),
    ],
)
def test_what_the_words_mean(phrase, yes, no):
    paytable, hands = load("let-it-ride"), np.array([parse_cards(yes), parse_cards(no)])
    main, seen = paytable.game.bets["main"], Seen(hands, hands[:, :0], hands[:, :0])
    decision = main.decisions[hands.shape[1] - 3]
    rounds = Situation(paytable, main, decision, Stakes.opening(main), seen, paying_lines)
    condition = read_condition(phrase.lower(), context_of(paytable.game, main, decision))
    assert condition.test(rounds).tolist() == [True, False]


def test_shares_against_listing_every_hand():
    hands = [sorted(card % 13 for card in hand) for hand in combinations(range(52), 3)]
    runs = sum(hand in ([low, low + 1, low + 2] for low in range(10)) for hand in hands)
    shares = priced("bonus-six", "bet three to an open straight").rules["with 3 cards"]
    assert shares["bet three to an open straight"] == Fraction(runs, len(hands))


@pytest.mark.parametrize(
    ("strategy", "cause"),
    [
        ("raise any pair", "Start it with fold or play"),
        ("play a pair, a flush", "ambiguous"),
        ("play a piar", 'Did you mean "a pair"?'),
        ("play with the dealer showing K", "no dealer card is shown"),
        ({"flop": "never fold"}, 'unknown decision "flop"'),
    ],
)
def test_refusals(strategy, cause):
    assert cause in refusal(priced, "three-card-poker", strategy)


def test_the_table_of_classes_adds_up_to_the_game():
    text = run("strategy", "three-card-poker", "--format", "csv").stdout
    rows = list(csv.DictReader(text.splitlines()))
    total = sum(int(row["combinations"]) * Fraction(row[f"{row['best']} exact"]) for row in rows)
    assert len(rows) == 1_755
    assert total / 22_100 == value(load("three-card-poker"))


def test_a_bet_with_no_chart_says_why():
    assert "no decision" in run("strategy", "side-bet").stderr
    assert "paytable advise" in run("strategy", "bank-draw-free", "--bet", "final_hand").stderr
