"""What a bank-draw result says of itself, and what is refused."""

from fractions import Fraction

import pytest
from bankdraw.bank_twin import small_game

from casino_math import advise
from casino_math.errors import InputError
from casino_math.read.loader import load
from casino_math.rules.bank_words import bet_in_words, dealing_in_words
from casino_math.solver.bank import analyze_bank_bet

BANK = "2d 7h 9s Jc Qd 3h 8c 5s"


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (
            {"variant": "6/1", "players": 9},
            "6/1 with 9 seats needs 54 cards.*Set players to 6 to 8",
        ),
        ({"variant": "6/1", "players": 10}, "needs 60 cards"),
        ({"players": 2}, "7/2 is for 3 to 5 seats, not 2"),
        ({"variant": "holdem", "players": 11}, "2 to 10 seats, not 11"),
        ({"players": "3.5"}, "whole number, 3 to 5"),
        ({"picks": 9}, "9 picks are more than the 8 cards"),
        ({"variant": "holdem", "pick_stage": "turn", "picks": 5}, "more than the 4 cards"),
        ({"picks": 0}, "whole number, 1 to 8"),
        ({"pick_stage": "flop"}, '7/2 has no stage "flop".*Set pick_stage to open'),
        ({"other_discards": "optimal"}, "Use random, lowest or highest"),
    ],
)
def test_an_impossible_table_is_refused_with_its_reason(options, reason):
    with pytest.raises(InputError, match=f"--set: .*{reason}"):
        load("bank-draw", options)


@pytest.mark.parametrize(
    ("deck", "variant", "reason"),
    [
        ("{decks: 2}", "dealt: 6, discarded: 1, bank: 8, draws: 2, seats: 4", "one deck only"),
        ("{}", "dealt: 6, discarded: 1, bank: 8, draws: 2", '"seats" is missing'),
        ("{}", "dealt: 6, discarded: 1, bank: 8, draws: 2, seats: 5 to 3", "not a range of seats"),
        ("{}", "dealt: 2, discarded: 2, bank: 8, draws: 5, seats: 4", "must keep a card"),
        ("{}", "dealt: 3, discarded: 1, bank: 5, draws: 5, burns: 1, seats: 4", "needs 6 cards"),
        ("{}", "dealt: 3, discarded: 1, bank: 8, draws: 2, seats: 4", "come to 4"),
        ("{}", "dealt: 2, discarded: 1, bank: 8, draws: {a: 3, b: 3}, seats: 4", "too many"),
        ("{suits: 1}", "dealt: 6, discarded: 1, bank: 8, draws: 2, seats: 2", "needs 18 cards"),
    ],
)
def test_a_faulty_rules_file_gets_its_line(tmp_path, deck, variant, reason):
    with pytest.raises(InputError, match=rf"rules.yaml:\d+: .*{reason}"):
        small_game(tmp_path, (deck, 5, f"{{{variant}}}"), "{flush: 1}")


@pytest.mark.parametrize(("variant", "seats"), [("7/2", 4), ("6/1", 8), ("holdem", 10)])
def test_a_result_states_its_table(variant, seats):
    paytable = load("bank-draw", {"variant": variant, "other_discards": "highest"})
    assert analyze_bank_bet(paytable, "pick").assumptions[:4] == (
        f"variant: {variant}",
        f"players: {seats}",
        "own_discards: random",
        "other_discards: highest",
    )


def test_the_bank_is_not_valued_under_a_free_discard():
    with pytest.raises(InputError, match="Set the option own_discards to random"):
        analyze_bank_bet(load("bank-draw", {"own_discards": "optimal"}), "bank_hand")


def test_pays_too_fine_to_weigh_are_refused_not_rounded(tmp_path):
    game = ("{lowest rank: J}", 3, "{dealt: 3, discarded: 1, bank: 3, draws: 2, seats: 3}")
    pays = "{trips: 1/999999999999989, flush: 1/999999999999947, pair: 1/999999999999883}"
    with pytest.raises(InputError, match="too finely divided"):
        analyze_bank_bet(small_game(tmp_path, game, pays), "open_bank")


@pytest.mark.parametrize(
    ("bet", "hand", "bank", "reason"),
    [
        ("final_hand", "Ah Ah Kd Qc 7s 4d 2c", "", "Ah is named twice"),
        ("open_bank", "2d Ah Kd Qc 7s", BANK, "2d is named twice"),
        ("final_hand", "Ah Kd Qc 7s 4d", "", "the 7 dealt cards, but the hand has 5"),
        ("open_bank", "Ah Kd Qc 7s 4d 2c 3c", BANK, "the 5 kept cards, but the hand has 7"),
        ("open_bank", "Ah Kd Qc 7s 4d", "2d", "holds 8 cards, but --bank names 1"),
        ("final_hand", "Ah Kd Qc 7s 4d 2c 3c", BANK, "Drop --bank"),
        ("pick", "Ah", "", "no decision"),
    ],
)
def test_advice_refuses_cards_that_do_not_fit(bet, hand, bank, reason):
    with pytest.raises(InputError, match=reason):
        advise(load("bank-draw"), hand, bank=bank, bet=bet)


def test_advice_on_an_open_bank():
    # The bank's one king is in 7 of the 28 draws and makes trips, which win 2 on each of 2 bets.
    advice = advise(load("bank-draw"), "Kc Kd 2c 6h Ts", bank="Kh " + BANK[3:], bet="open_bank")
    values = [(action.name, action.expected_value) for action in advice.actions]
    assert values == [("raise", Fraction(7 * 4 - 21 * 2, 28)), ("fold", -1)]
    advice = advise(load("bank-draw"), "Kc Kd 2c 6h 6s", bank=BANK, bet="open_bank")
    assert [(a.name, a.expected_value) for a in advice.actions] == [("fold", -1), ("raise", -2)]


@pytest.mark.parametrize(("ties", "best"), [("more", "raise"), ("less", "fold")])
def test_a_tie_at_an_open_bank_goes_by_the_option(tmp_path, ties, best):
    # 7 draws win 2 and 21 lose 2, which comes to the 28 that folding loses.
    (tmp_path / "t.yaml").write_text("game: bank-draw\npays: {open_bank: {trips or better: 1}}")
    paytable = load(tmp_path / "t.yaml", {"ties": ties})
    advice = advise(paytable, "Kc Kd 2c 6h Ts", bank="Kh " + BANK[3:], bet="open_bank")
    assert (advice.best, {action.expected_value for action in advice.actions}) == (best, {-1})


def test_the_rules_in_words_follow_the_options():
    bet = load("bank-draw-holdem", {"players": 4, "own_discards": "lowest"}).game.bets["pick"]
    text = " ".join([*dealing_in_words(bet), bet_in_words(bet)])
    for fact in ("4 seats", "lowest by rank", "6 cards from the undealt", "burns 1", "the flop"):
        assert fact in text
    spare = load("bank-draw", {"players": 5}).game.bets["pick"]
    assert "8 of its cards are shown" in " ".join(dealing_in_words(spare))
