"""Every fast count against the twin that deals every table, on decks of ten or twelve cards."""

from itertools import product

import pytest
from bankdraw.bank_twin import Twin, by_net, small_game

from casino_math.cards.code import card_names
from casino_math.count.bank import final_hand
from casino_math.solver.bank import analyze_bank_bet
from casino_math.solver.bank_advice import advise_bank_bet
from casino_math.study.bets import counted_together

GAMES = {
    "five-card hands, topped up": (
        "{lowest rank: 9, suits: 2}", 5, "{dealt: 4, discarded: 1, bank: 5, draws: 2, seats: 2}"
    ),
    "two discards, kitty over the bank": (
        "{lowest rank: Q}", 3, "{dealt: 4, discarded: 2, bank: 3, draws: 2, seats: 3}"
    ),
    "two discards, topped up": (
        "{lowest rank: 10, suits: 2}", 3, "{dealt: 4, discarded: 2, bank: 5, draws: 2, seats: 2}"
    ),
    "three suits, kitty equals bank": (
        "{lowest rank: J, suits: 3}", 3, "{dealt: 3, discarded: 1, bank: 3, draws: 2, seats: 3}"
    ),
    "a board that can flush alone": (
        "{lowest rank: 10, suits: 2}",
        3,
        "{dealt: 2, discarded: 1, bank: 5, draws: {flop: 2, river: 1}, burns: 1, seats: 4}",
    ),
}  # fmt: skip
FIVE, KITTY_OVER, TOPPED_UP, THREE_SUITS, BOARD = GAMES
PAYS = {
    5: "{royal flush: 30, straight flush: 11, flush: 7, straight: 3/2, aces or better: 1, "
    "two pair: push}",
    3: "{mini royal: 9, straight flush: 5, three aces: 3, trips: 1/3, flush: 1/2, "
    "pair of aces: push}",
}
RULES = ("random", "lowest", "highest")


def table(folder, game, own="random", others="random", pays=None, limits="{}", ties="more"):
    options = {"own_discards": own, "other_discards": others, "ties": ties}
    return small_game(folder, GAMES[game], pays or PAYS[GAMES[game][1]], options, limits)


def cases(owns):
    """Every pair of policies on the quick games, and on the two slow ones each policy once."""
    quick = {("lowest", "highest"), ("optimal", "lowest")}
    some = {*quick, ("highest", "random"), ("random", "lowest")}
    return [
        pytest.param(game, *pair, marks=[] if pair in quick or game == BOARD else pytest.mark.slow)
        for game in GAMES
        for pair in product(owns, RULES)
        if pair in some or game not in (FIVE, KITTY_OVER)
    ]


@pytest.mark.parametrize(("game", "own", "others"), cases((*RULES, "optimal")))
def test_final_hand(tmp_path, game, own, others):
    paytable = table(tmp_path, game, own, others)
    twin, result = Twin(paytable, "final_hand"), analyze_bank_bet(paytable, "final_hand")
    assert by_net(result) == twin.final_hand()
    assert result.ties == (twin.discard_ties if own == "optimal" else None)


@pytest.mark.parametrize(("game", "own", "others"), cases(RULES))
def test_bank_hand(tmp_path, game, own, others):
    paytable = table(tmp_path, game, own, others)
    assert (
        by_net(analyze_bank_bet(paytable, "bank_hand")) == Twin(paytable, "bank_hand").bank_hand()
    )


@pytest.mark.parametrize(
    ("pays", "limits"),
    [
        # The two large pays differ by less than a float can hold of their sums.
        ("{straight flush: 999999999999999, trips: 999999999999998, flush: 1/999999999999}", "{}"),
        ("{straight flush: 40, trips: 30, straight: 6, flush: 3}", "{ante: 10, max_payout: 55}"),
        ("{pair or less: 2, flush: lose, straight: push, trips: 1}", "{}"),
    ],
)
def test_best_discard_under_huge_capped_and_disordered_pays(tmp_path, pays, limits):
    paytable = table(tmp_path, THREE_SUITS, "optimal", "highest", pays, limits)
    twin, result = Twin(paytable, "final_hand"), analyze_bank_bet(paytable, "final_hand")
    assert (by_net(result), result.ties) == (twin.final_hand(), twin.discard_ties)


def test_tables_counted_together_each_get_their_own_discards(tmp_path, monkeypatch):
    passes, count = [], final_hand._count
    monkeypatch.setattr(final_hand, "_count", lambda *args: passes.append(args) or count(*args))
    pays = [(90, 1), (1, 90), (10**14, 10**14 - 1), (90, 1)]
    paytables = [
        table(tmp_path, THREE_SUITS, "optimal", "lowest", f"{{trips: {trips}, flush: {flush}}}")
        for trips, flush in pays
    ]
    for paytable in counted_together(paytables):
        twin, result = Twin(paytable, "final_hand"), analyze_bank_bet(paytable, "final_hand")
        assert (by_net(result), result.ties) == (twin.final_hand(), twin.discard_ties)
    assert len(passes) == 1


@pytest.mark.parametrize(
    ("game", "pays", "limits", "ties"),
    [
        (
            FIVE,
            "{straight flush: 11, flush: 3, straight: 3/2, aces or better: push}",
            "{}",
            "more",
        ),
        (TOPPED_UP, "{straight flush: 1/4, flush: push}", "{}", "more"),
        (THREE_SUITS, "{straight flush: 1/2, trips: 1/2, pair of aces: push}", "{}", "more"),
        (THREE_SUITS, "{straight flush: 1/2, trips: 1/2, pair of aces: push}", "{}", "less"),
        (THREE_SUITS, "{trips: 999999999999999, flush: 0.49999999999999}", "{}", "more"),
        (THREE_SUITS, "{trips: 9, flush: 1/4}", "{ante: 4, max_payout: 3}", "more"),
    ],
)
def test_open_bank(tmp_path, game, pays, limits, ties):
    paytable = table(tmp_path, game, pays=pays, limits=limits, ties=ties)
    result = analyze_bank_bet(paytable, "open_bank")
    assert (by_net(result), result.ties) == Twin(paytable, "open_bank").open_bank()
    assert result.rounds is None
    assert 0 < result.fold_rate < 1


@pytest.mark.parametrize(
    ("game", "own", "others"), [(BOARD, "optimal", "highest"), (THREE_SUITS, "highest", "lowest")]
)
def test_estimated_open_bank_is_within_its_error(tmp_path, game, own, others):
    paytable = table(tmp_path, game, own, others, "{straight flush: 1, flush: 1/2, trips: push}")
    result = analyze_bank_bet(paytable, "open_bank")
    exact, _ = Twin(paytable, "open_bank").open_bank()
    assert by_net(result).keys() == exact.keys()
    for end, share in by_net(result).items():
        assert (share - exact[end]) ** 2 < 4**2 * exact[end] * (1 - exact[end]) / result.rounds
    assert result.lower_bound == (own == "optimal")


@pytest.mark.parametrize(("game", "others"), list(product(GAMES, RULES)))
def test_advice_on_each_discard(tmp_path, game, others):
    paytable = table(tmp_path, game, "optimal", others)
    twin = Twin(paytable, "final_hand")
    for hand in twin.hands[7::97]:
        advice = advise_bank_bet(paytable, "final_hand", hand)
        assert {action.name: by_net(action) for action in advice.actions} == {
            f"discard {card_names(out)}": twin.after_discard(hand, out)
            for out in ([hand[place] for place in places] for places in twin.layout.discards)
        }
        values = [action.expected_value for action in advice.actions]
        assert values == sorted(values, reverse=True)


@pytest.mark.parametrize("others", RULES)
def test_a_draw_larger_than_the_rest_of_the_pack(tmp_path, others):
    game = (
        "{lowest rank: Q, suits: 2}",
        4,
        "{dealt: 3, discarded: 2, bank: 4, draws: 4, seats: 2}",
    )
    options = {"own_discards": "optimal", "other_discards": others}
    paytable = small_game(tmp_path, game, "{aces or better: 1}", options)
    twin = Twin(paytable, "final_hand")
    assert by_net(analyze_bank_bet(paytable, "final_hand")) == twin.final_hand()
    assert len(advise_bank_bet(paytable, "final_hand", twin.hands[0]).actions) == 3
