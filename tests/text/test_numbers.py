from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino_math.errors import InputError
from casino_math.text.figures import amount
from casino_math.text.numbers import Pay, net_win, percentage, printed
from casino_math.text.pays import pay

from helpers import refusal

SPELLINGS = {
    40: "40|40:1|40 to 1|40-to-1|40-1|40/1|40x|x40|41 for 1|41-for-1|040|40.0|40,0|80 to 2"
    "|40 TO 1|40–1|40 – 1|40×|４０|“40”|40\u00a0to\u00a01|40 : 1|pays 40 to 1|40to1|40\u200b",
    1000: "1000|1,000|1 000|1\u202f000|1'000|1,000 to 1|1 001 for 1|1,000.00|1000.000|1 000,0",
    1_000_000: "1,000,000|1 000 000:1",
    Fraction(
        3, 2
    ): "1.5|1,5|1,50|3 to 2|3:2|3/2|3-2|1½|1 1/2|1½ to 1|2 1/2 for 1|5 for 2|1.5 to 1|01.500",
    Fraction(1, 8): "0.125|0,125|.125",
    Fraction(1125, 1000): "1.125",
    Fraction(1, 2): "0.500|½|1 to 2",
    1: "even money|Even-Money|EVENS|1 to 1|2 for 1",
    0: "push|Push|0|1 for 1",
    -1: "lose|Loses|0 for 1",
}


@pytest.mark.parametrize(
    ("text", "net"), [(text, net) for net, texts in SPELLINGS.items() for text in texts.split("|")]
)
def test_the_usual_spellings(text, net):
    assert pay(text) == Pay(Fraction(net))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1.000", "ambiguous"),
        ("2.500 to 1", "ambiguous"),
        ("1.000,5", "not a number"),
        ("1,00,000", "not a number"),
        ("4 0", "not a number"),
        ("10⁶", "cannot read"),
        ("1e3", "cannot read"),
        ("0x28", "cannot read"),
        ("40 to", "cannot read"),
        ("40:1:1", "cannot read"),
        ("$40 to 1", "cannot read"),
        ("nan", "cannot read"),
        ("-2", '"lose"'),
        ("40 to 0", "zero"),
        ("10%", "of meter"),
        ("200% of meter", "out of range"),
        ("1" + "0" * 16, "limit"),
        ("9" * 1000, "too long"),
    ],
)
def test_refusals_give_the_cause(text, cause):
    assert cause in refusal(pay, text)


def test_sums_and_shares():
    assert pay("$1,000") == pay("1 000 €") == Pay(Fraction(1000), "sum")
    assert pay("10 % of the Jackpot") == pay("10% meter") == Pay(Fraction(1, 10), "meter")


def test_percentages():
    assert {percentage(t) for t in ("2.5%", "2,5 %", "2.500%", "2,500%", "0.025", "1/40")} == {
        Fraction(1, 40)
    }
    assert percentage("−1%") == Fraction(-1, 100)
    assert "5%" in refusal(percentage, "5")
    assert printed("27.70%").step == Fraction(1, 10_000)  # a last zero is a digit too


@given(st.fractions(0, 10**9, max_denominator=10**5))
def test_a_printed_pay_reads_back(value):
    assert net_win(amount(value)) == value


@given(st.integers(1, 10**12), st.integers(1, 99), st.sampled_from([",", " ", ""]))
def test_to_and_for_differ_by_the_stake(win, stake, separator):
    text = f"{win:,}".replace(",", separator)
    assert (
        net_win(f"{text} to {stake}") == net_win(f"{text} for {stake}") + 1 == Fraction(win, stake)
    )


@given(st.text() | st.text("0123456789.,:/-x%$ 'tofr½", max_size=12))
def test_any_text_is_a_number_or_our_error(text):
    with suppress(InputError):
        assert pay(text).amount >= -1
    with suppress(InputError):
        assert isinstance(printed(text).value, Fraction)
