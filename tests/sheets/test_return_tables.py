"""`verify SHEET`. The counts are those of three cards from 52, which add up to C(52, 3)."""

import warnings

import pytest
from sheet_helpers import CSV, FLAGS, PAYS, saved, workbook

from casino_math import verify

from helpers import refusal, run

COUNTS = {"straight flush": 48, "three of a kind": 52, "straight": 720, "flush": 1096, "pair": 3744}
LOSERS, DEALS = 16440, 22100


def printed(stake_in_pay=0, stake_in_return=0, scale=1, heading="Pays", loser="Loser"):
    rows = [(hand, PAYS[hand], COUNTS[hand]) for hand in PAYS] + [(loser, -1, LOSERS)]
    lines = [f"Hand,{heading},Combinations,Probability,Return"]
    for hand, net, count in rows:
        returned = count / DEALS * (net + stake_in_return)
        lines += [f"{hand},{net + stake_in_pay},{count * scale},{count / DEALS:.6f},{returned:.6f}"]
    lines += [f"Total,,{DEALS * scale},1.000000,{stake_in_return - 512 / DEALS:.6f}"]
    return "\n".join(lines) + "\n"


def checked(path, game="three-card-poker", bet="pair_plus", **options):
    with warnings.catch_warnings(action="ignore"):
        return verify(path, options, game=game, bet=bet)


def failures(text):
    return {verdict.figure: verdict for verdict in checked(saved(text)) if not verdict.holds}


@pytest.mark.parametrize(
    "text",
    [
        printed(),
        printed(stake_in_return=1),
        printed(stake_in_pay=1, stake_in_return=1, loser="Nothing"),
        printed(stake_in_pay=1, loser="All other"),
        printed(stake_in_pay=1, stake_in_return=1, heading="Pays for 1"),
        printed(stake_in_return=1).replace("Loser,-1", "Loser,0"),
        printed().replace("Loser,-1", "Loser,0"),
        printed().replace("Loser,-1", "High card,"),
        printed().replace("Total", ""),
        printed().replace("-0.743891", "(0.743891)"),
        printed(scale=6),
        printed().replace(",", ";").replace(".", ",").replace("16440", "16.440"),
    ],
    ids=range(12),
)
def test_a_right_table_holds_in_any_form(text):
    verdicts = checked(saved(text))
    assert [verdict.status for verdict in verdicts] == ["holds"] * 24


def test_a_transposed_digit_is_plain():
    text = printed(scale=6).replace("6576", "6567")
    found = failures(text)
    assert list(found) == ["combinations of flush", "sum of the combinations column"]
    flush = found["combinations of flush"]
    assert (flush.exact, flush.of, flush.causes) == (6576, 132600, ("two digits are transposed",))
    done = run("verify", "pays.csv", *FLAGS)
    shown = " ".join(done.stdout.split())
    assert done.exit_code == 1
    assert "in 132,600: published 6,567, computed 6,576." in shown
    assert "published 132,600, but the column adds up to 132,591" in shown


def test_a_wrong_total_does_not_fail_the_rows():
    wrong = failures(printed().replace("22100", "22010"))
    assert list(wrong) == ["total combinations", "sum of the combinations column"]


def test_a_wrong_pay_fails_its_return():
    assert list(failures(printed().replace("flush,4,", "flush,3,"))) == [
        "return of flush",
        "total return",
    ]


def test_a_table_of_winners_only():
    rows = [f"{hand},{PAYS[hand]},{DEALS / n:.1f},{n / 221:.2f}" for hand, n in COUNTS.items()]
    text = "\n".join(["Hand,Odds,1 in,Probability (%)", *rows])
    assert (len(checked(saved(text))), failures(text)) == (10, {})


def test_a_workbook_is_checked_to_the_digits_that_it_shows_or_holds():
    def statuses(flush):
        rows = [["Hand", "Pays", "Probability"], ["straight", 6, 720 / DEALS], ["flush", 4, flush]]
        return [verdict.status for verdict in checked(workbook({"Pays": rows}))]

    assert statuses((0.05, "0.00")) == ["holds", "holds"]
    assert statuses((0.05, "0.0000")) == ["holds", "fails"]


def test_a_main_bet_with_a_fold():
    # Best play folds below Q-6-4: 7,200 of the 22,100 hands.
    text = "Hand,Pays,Combinations\nStraight flush,5,48\nTrips,4,52\nStraight,1,720\nFold,-1,7200\n"
    verdicts = checked(saved(f"{text}All other,,14080\nTotal,,22100\n"), bet="main")
    assert [(verdict.holds, verdict.of) for verdict in verdicts[:6]] == [(True, DEALS)] * 6


def test_figures_below_the_pays_are_claims():
    text = "Hand,A,B\n" + "".join(f"{hand},{pay},{pay}\n" for hand, pay in PAYS.items())
    verdicts = checked(saved(text + "House edge,2.32%,7.28%\n"))
    assert [(verdict.table, verdict.holds) for verdict in verdicts] == [("A", True), ("B", False)]
    assert "flush pays 3, not 4" in verdicts[1].causes[0]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (CSV, "add a column headed Combinations"),
        (printed().replace("1096", "10.96"), 'cell C5: "10.96" is not a count'),
        (printed().replace("pair,1", "piar,1"), "cell A6: unknown hand"),
        (printed().replace("pair,1", "piar,"), "cell A6: unknown hand"),
        (printed().replace("pair,1", "Nothing,-1"), "two rows stand for"),
    ],
    ids=range(5),
)
def test_faults(text, said):
    assert said in refusal(checked, saved(text))
