"""What must hold of every bet of every shipped table. A new game needs no line here.

Bank-draw's twin is in tests/bankdraw.
"""

import random
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import comb, factorial, lcm, prod

import pytest

from casino_math.cards.code import ACE
from casino_math.cards.zones import Sizes, Zone
from casino_math.hands.patterns import On, parts_of
from casino_math.read import shipped
from casino_math.read.loader import load
from casino_math.rules.bank_bets import BANK_HAND, FINAL_HAND, PICK, BankBet
from casino_math.rules.game import Deal, Round, Show
from casino_math.solver.choose import solve
from casino_math.study.checks import table_warnings
from casino_math.study.simulation import simulate_solved

import twin
from helpers import on_deck

shipped_table = cache(load)


@cache
def solved(name, bet):
    return solve([shipped_table(name)], bet)[0]


def round_of(paytable, bet):
    """The steps by which a bet's cards are dealt, if it has any."""
    rules = paytable.game.bets[bet]
    return rules if isinstance(rules, Round) else getattr(rules, "showdown", None)


def is_heavy(paytable, bet):
    if main := round_of(paytable, bet):
        return main.dealt().total > 7 or any(step.is_draw for step in main.decisions)
    if isinstance(paytable.game.bets[bet], BankBet):
        return bet != PICK
    return sum(side_bet_lots(paytable.tables[bet].rules)) > 6


def every_bet(banked=True, heavy=is_heavy, once=False):
    """With `once`, a bet is left out if an earlier table differs from it only in its pays."""
    met = set()
    for name in shipped.tables():
        paytable = shipped_table(name)
        for bet in paytable.bets:
            rules = paytable.game.bets[bet]
            tables = [paytable.tables[table] for table in rules.tables]
            shape = repr((rules, paytable.game.deck, [(t.rules, t.patterns) for t in tables]))
            if (banked or not isinstance(rules, BankBet)) and not (once and shape in met):
                marks = [pytest.mark.slow] if heavy(paytable, bet) or shape in met else []
                yield pytest.param(name, bet, id=f"{name} {bet}", marks=marks)
            met.add(shape)


def ways_to_deal(cards, lots):
    """The ways to deal lots of these sizes from so many cards, each lot in no order."""
    return factorial(cards) // factorial(cards - sum(lots)) // prod(map(factorial, lots))


def ways_to_draw(main, cards):
    """For each hold, the ways to replace the other cards of the hand."""
    size = main.dealt().player
    holds = [action.holds for step in main.decisions if step.is_draw for action in step.actions]
    return {comb(cards - size, size - hold.bit_count()) for hold in holds}


def side_bet_lots(rules):
    return [rules.groups[zone] for zone in Zone] if rules.groups else [rules.cards]


def possible_deals(paytable, bet):
    """The closed form. It has several values where the player may or may not buy cards."""
    cards, main = paytable.game.deck.size, round_of(paytable, bet)
    if not main:
        table = paytable.tables[bet]
        # Groups of cards are one lot unless some line is about only a part of them.
        apart = any(isinstance(part, On) for part in parts_of(table.patterns))
        return [ways_to_deal(cards, side_bet_lots(table.rules) if apart else [table.rules.cards])]
    lots = [main.dealt().dealer - main.seen().dealer]
    for before, step in zip((None, *main.steps), main.steps, strict=False):
        if isinstance(step, Show) or (isinstance(step, Deal) and not step.to_dealer):
            zones = {getattr(before, "zone", None), getattr(step, "zone", None)}
            # With no dealer to share it, a board dealt along with the hand is part of the hand.
            is_one_lot = zones == {Zone.PLAYER, Zone.BOARD} and not main.shares_board
            lots.append(step.cards + (lots.pop() if is_one_lot else 0))
    return [
        ways_to_deal(cards, lots + [1] * bought) * lcm(*ways_to_draw(main, cards))
        for bought in range(main.most_cards - main.dealt().hand + 1)
    ]


def bank_draw_deals(bet):
    """A number of equally likely deals, of which every outcome must be a whole number."""
    layout, cards = bet.layout, bet.layout.deck.size
    if bet.name == PICK:
        return comb(*bet.left_at_pick)
    if not layout.blind:
        # Every order of the pack, of the kitty, and of the bank.
        return factorial(cards) * factorial(layout.kitty) * factorial(layout.bank)
    if bet.name == FINAL_HAND:
        return comb(cards, layout.kept + layout.communal)
    if bet.name == BANK_HAND:
        return comb(cards, layout.bank)
    return ways_to_deal(cards, [layout.kept, layout.communal, layout.bank - layout.communal])


def shortened(deck, ranks, suits):
    """The top ranks of a deck, of which the lowest are wild in place of its own wild ranks."""
    lowest = ACE + 1 - ranks
    wild_ranks = tuple(range(lowest, lowest + len(deck.wild_ranks)))
    decks = min(deck.decks, 3)
    return replace(deck, lowest=lowest, suits=suits, decks=decks, wild_ranks=wild_ranks, dead=())


def small_deck(paytable, bet, suits, most_deals):
    """The longest deck in so many suits that has few enough deals, or else the shortest."""
    main = round_of(paytable, bet)
    if main:
        dealt = main.dealt().plus(Zone.PLAYER, main.most_cards - main.dealt().hand)
        dealt = dealt if main.shares_board else Sizes(dealt.hand, 0, dealt.dealer)
        lots = [dealt.player, dealt.board, main.seen().dealer, dealt.dealer - main.seen().dealer]
        draws = any(step.is_draw for step in main.decisions)
        needed = sum(lots) + (dealt.player if draws else 0)
        histories = prod(len(step.actions) for step in main.decisions if not step.is_draw)
    else:
        lots = side_bet_lots(paytable.tables[bet].rules)
        needed, draws, histories = sum(lots), False, 1

    def work(deck):
        hands = ways_to_deal(deck.size, lots)
        return hands * hands / 4 if draws else hands * (1 if lots[-1] else histories)

    decks = [shortened(paytable.game.deck, ranks, suits) for ranks in range(3, ACE + 2)]
    decks = [deck for deck in decks if deck.size >= needed]
    return [decks[0], *(deck for deck in decks if work(deck) <= most_deals)][-1]


def random_pays(paytable, bet, seed, limited):
    """Fractions, pushes and losing lines, and if `limited`, a chip and a cap that bite."""
    rng = random.Random(seed)
    for name, line in paytable.lines_of(bet):
        pay = rng.choice([-1, 0, 1, 1, 2, 3, Fraction(3, 2), Fraction(rng.randrange(1, 40), 7)])
        paytable = paytable.with_pay(name, line, Fraction(pay if line.pay.kind == "odds" else 1))
    if not limited:
        return paytable
    money = {"ante": Fraction(2), "max_payout": Fraction(9), "chip": Fraction(1, 2)}
    return paytable.with_limits(replace(paytable.limits, **money))


@pytest.mark.parametrize("name", shipped.tables())
def test_shipped_tables_load_without_a_warning(name):
    assert table_warnings(shipped_table(name)) == []


@pytest.mark.parametrize(("name", "bet"), list(every_bet()))
def test_combinations_are_whole_and_add_up_to_the_closed_form(name, bet):
    paytable, result = shipped_table(name), solved(name, bet).result
    assert len({outcome.label for outcome in result.outcomes}) == len(result.outcomes)
    if result.rounds is not None:
        assert result.standard_error() > 0
        return
    if isinstance(rules := paytable.game.bets[bet], BankBet):
        deals = bank_draw_deals(rules)
        assert deals % result.deals == 0
    else:
        deals = result.deals
        assert deals in possible_deals(paytable, bet)
    ways = [outcome.probability * deals for outcome in result.outcomes]
    assert all(count > 0 and count.denominator == 1 for count in ways)
    assert sum(ways) == deals


@pytest.mark.parametrize(("name", "bet"), list(every_bet(once=True)))
def test_dealt_outcomes_fit_the_counted_ones(name, bet):
    fit = simulate_solved(solved(name, bet), rounds=150_000, seed=1).fit
    assert fit.degrees_of_freedom > 0
    assert fit.p_value > 1e-4


@pytest.mark.parametrize(("name", "bet"), list(every_bet(once=True)))
def test_raising_a_pay_gains_at_least_what_unchanged_play_would(name, bet):
    paytable, lines = shipped_table(name), shipped_table(name).lines_of(bet)
    if round_of(paytable, bet) and is_heavy(paytable, bet):
        paytable = on_deck(paytable, shortened(paytable.game.deck, ranks=6, suits=4))
    elif isinstance(paytable.game.bets[bet], BankBet):
        lines = lines[-1:]
    raised = [paytable.with_pay(table, line, line.pay.amount + 1) for table, line in lines]
    if paytable is shipped_table(name):
        before = solved(name, bet).result
    else:
        before = solve([paytable], bet)[0].result
    floors = [before.exposure((table, line.name)) * line.rate for table, line in lines]
    for after, floor in zip(solve(raised, bet), floors, strict=True):
        assert after.result.expected_value - before.expected_value >= floor
    assert any(floors) or not lines


@pytest.mark.parametrize(
    ("suits", "most_deals", "limited"),
    [(2, 1_500, True), pytest.param(3, 30_000, False, marks=pytest.mark.slow)],
)
@pytest.mark.parametrize(
    ("name", "bet"), list(every_bet(banked=False, heavy=lambda *_: False, once=True))
)
def test_the_twin_agrees_on_small_decks(name, bet, suits, most_deals, limited):
    paytable = shipped_table(name)
    small = on_deck(paytable, small_deck(paytable, bet, suits, most_deals))
    small = random_pays(small, bet, f"{name} {bet} {suits}", limited)
    assert twin.distribution(solve([small], bet)[0].result) == twin.deal_bet(small, bet)
