from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino_math.errors import InputError
from casino_math.text.numbers import Pay, number, percentage
from casino_math.text.pays import is_absent, pay, unread_remark

from helpers import refusal


@pytest.mark.parametrize(
    ("texts", "net"),
    [
        ("40*|40 to 1†|40¹|40:1 [2]|40 (see note 3)|40 to 1 (top award)|41 (for 1)|+40", 40),
        ("1 to 1 (even money)|Even money (1:1)|1 to one", 1),
        ("0 (push)|Push (bet returned)|push - stake returned|money back", 0),
        ("-1|−1|-1.00|-1 (loss)|Loser|house wins", -1),
    ],
)
def test_marks_and_remarks_that_change_nothing(texts, net):
    for text in texts.split("|"):
        assert pay(text) == Pay(Fraction(net))
        assert not unread_remark(text, pay(text))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1000 to 1 (max $50,000)", "max_payout"),
        ("$500 + $50 envy", '"envy"'),
        ("100 (suited only)", "may change the bet"),
        ("50 to 1 (includes stake)", "may change the bet"),
        ("2 to 1 (even money)", "may change the bet"),
        ("10 - if the dealer qualifies", "may change the bet"),
        ("50% of bet", "cannot read"),
        ("5*2", "cannot read"),
        ("-0.5", '"1 for 2"'),
    ],
)
def test_a_remark_that_may_change_the_bet_is_never_dropped(text, cause):
    assert cause in refusal(pay, text)


def test_where_bare_numbers_are_for_one():
    texts = {"800": 799, "0": -1, "1": 0, "2.5": Fraction(3, 2), "4000 for 5": 799, "3 to 1": 3}
    for text, net in (texts | {"-1": -1, "push": 0, "9*": 8}).items():
        assert pay(text, for_one=True).amount == net
    assert "ambiguous" in refusal(pay, "3/2", for_one=True)


@pytest.mark.parametrize(
    ("text", "meters", "share", "meter"),
    [
        ("Jackpot", [""], 1, ""),
        ("100% of the Progressive Meter*", [""], 1, ""),
        ("entire jackpot", [""], 1, ""),
        ("Jackpot (10%)", [""], Fraction(1, 10), ""),
        ("10%", [""], Fraction(1, 10), ""),
        ("100% mega jackpot", ["Mega", "major"], 1, "Mega"),
        ("10% of major", ["Mega", "major"], Fraction(1, 10), "major"),
        ("Major", ["Mega", "major"], 1, "major"),
        ("5% of jackpot", ["jackpot", "mini"], Fraction(1, 20), "jackpot"),
    ],
)
def test_words_for_the_meter(text, meters, share, meter):
    assert pay(text, meters=meters) == Pay(Fraction(share), "meter", meter)


def test_no_such_line():
    assert all(map(is_absent, ["N/A", "n.a.", "NA", "-", "—", "N/A*"]))
    assert not any(map(is_absent, ["", "-1", "0"]))


def test_advice_on_numbers_can_be_followed():
    assert "Write -1.5%" in refusal(percentage, "-3/2")
    assert "minus sign" in refusal(number, "-1")


PIECES = "40|to 1|for 5|%|10%|of|meter|mega|(|)|*|-|$|push|even money|,|max|[1]|/|x"


@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=5).map(" ".join), st.booleans())
def test_any_words_are_a_pay_or_our_error(text, for_one):
    with suppress(InputError):
        assert pay(text, for_one, ["mega"]).amount >= -1


@pytest.mark.parametrize(("text", "money"), [("$100K", 100_000), ("£1.5 million", 1_500_000)])
def test_large_sums_in_short(text, money):
    assert (pay(text).amount, pay(text).kind) == (money, "sum")


def test_the_greater_of_two_pays_is_refused_as_that():
    assert "cannot be counted" in refusal(pay, "10% of meter or $5,000")
