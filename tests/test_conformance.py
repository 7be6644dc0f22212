"""What must hold of every shipped game. Bank-draw's twin and dealt tables are in tests/bankdraw."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from casino_math.cards.deck import Deck
from casino_math.read import shipped
from casino_math.read.loader import load
from casino_math.rules.bank_bets import BankBet
from casino_math.rules.game import Round, Show
from casino_math.rules.limits import Limits
from casino_math.study.checks import table_warnings
from casino_math.study.simulation import simulate_bet

import twin
from helpers import on_deck, result, value


def every_bet(skip_banked=False):
    for game in shipped.games():
        paytable = load(game)
        for bet in paytable.bets:
            banked = isinstance(paytable.game.bets[bet], BankBet)
            marks = [pytest.mark.slow] * (banked and bet == "open_bank")
            if not (banked and skip_banked):
                yield pytest.param(paytable, bet, id=f"{game} {bet}", marks=marks)


def random_pays(paytable, bet, seed):
    """Fractions, pushes and losing lines, and on even seeds a cap that bites."""
    rng = random.Random(seed)
    for name, line in paytable.lines_of(bet):
        pay = rng.choice([-1, 0, 1, 1, 2, 3, Fraction(3, 2), Fraction(rng.randrange(1, 40), 7)])
        paytable = paytable.with_pay(name, line, Fraction(pay))
    return paytable if seed % 2 else replace(paytable, limits=Limits(Fraction(2), Fraction(9)))


@pytest.mark.parametrize("name", shipped.tables())
def test_shipped_tables_load_without_a_warning(name):
    assert table_warnings(load(name)) == []


@pytest.mark.parametrize(("paytable", "bet"), list(every_bet()))
def test_combinations_are_whole_and_add_up_to_the_deals(paytable, bet):
    found = result(paytable, bet)
    ways = [outcome.probability * found.deals for outcome in found.outcomes]
    assert all(count > 0 and count.denominator == 1 for count in ways)
    assert sum(ways) == found.deals
    assert len({outcome.label for outcome in found.outcomes}) == len(ways)


@pytest.mark.parametrize(("paytable", "bet"), list(every_bet()))
def test_raising_a_pay_gains_at_least_what_unchanged_play_would(paytable, bet):
    before = result(paytable, bet)
    lines = paytable.lines_of(bet)
    for name, line in lines[-1:] if bet == "open_bank" else lines:
        gain = (
            value(paytable.with_pay(name, line, line.pay.amount + 1), bet) - before.expected_value
        )
        assert gain >= before.exposure((name, line.name)) * line.rate > 0


@pytest.mark.parametrize(("paytable", "bet"), list(every_bet()))
def test_dealt_rounds_agree(paytable, bet):
    # A cap tames the top awards, so that a short run is a sharp test.
    capped = (
        paytable
        if bet == "open_bank"
        else paytable.with_limits(replace(paytable.limits, max_payout=Fraction(30)))
    )
    assert abs(simulate_bet(capped, bet, 200_000, seed=1).distance) < 4


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("paytable", "bet"), list(every_bet(skip_banked=True)))
def test_the_twin_agrees_on_small_decks(paytable, bet, seed):
    rules = paytable.game.bets[bet]
    decks = [Deck(lowest=6, suits=2), Deck(lowest=9, suits=4)]
    if isinstance(rules, Round) and rules.dealt().dealer == 5:
        decks = [Deck(lowest=6 + (Show() in rules.steps), suits=2), Deck(lowest=9, suits=3)]
    small = random_pays(on_deck(paytable, decks[seed]), bet, seed)
    slow = (
        twin.deal_every_hand(small) if isinstance(rules, Round) else twin.deal_side_bet(small, bet)
    )
    assert twin.distribution(result(small, bet)) == slow
