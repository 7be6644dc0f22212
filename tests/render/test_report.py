from collections import Counter
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest

from casino_math.read.loader import load
from casino_math.results import Outcome, Result
from casino_math.study.risk import band, chance_ahead

from helpers import PAIR_PLUS, ROOT, result, run, shipped_text, write


def coin(win, chance):
    return Result("coin", (Outcome("win", win, chance), Outcome("lose", Fraction(-1), 1 - chance)))


def test_the_chance_of_being_ahead_against_the_binomial():
    p = Fraction(18, 38)
    exact = sum(comb(1000, n) * p**n * (1 - p) ** (1000 - n) for n in range(501, 1001))
    assert chance_ahead(coin(Fraction(1), p), 1000) == pytest.approx((exact, exact), abs=1e-10)
    once = 1 - (1 - 1e-4) ** 100  # any one jackpot is enough
    found = chance_ahead(coin(Fraction(10**9), Fraction(1, 10**4)), 100)
    assert found == pytest.approx((once, once), abs=1e-10)


def test_the_chance_of_being_ahead_against_exact_convolution():
    crazy = result(load("crazy-4-poker"))
    totals = Counter({0: 1})
    for _ in range(5):
        before, totals = totals, Counter()
        for total, chance in before.items():
            for outcome in crazy.outcomes:
                totals[total + outcome.net] += chance * outcome.probability
    exact = sum(chance for total, chance in totals.items() if total > 0)
    assert chance_ahead(crazy, 5) == pytest.approx((exact, exact), abs=1e-12)


def test_too_fine_a_grid_gives_bounds():
    low, high = chance_ahead(coin(Fraction(1, 3) + Fraction(1, 10**9), Fraction(1, 2)), 4)
    # Three wins in four rounds are ahead by a hair, which the grid cannot see.
    assert (low, high) == pytest.approx((1 / 16, 5 / 16))


def test_a_band_of_a_fair_coin():
    assert band(coin(Fraction(1), Fraction(1, 2)), 10_000, 0.95) == pytest.approx((0.9804, 1.0196))


def test_a_page_comes_out_as_committed():
    assert run("report", "crazy-4-poker", "--out", "out").exit_code == 0
    page = Path("out/crazy-4-poker.md").read_bytes()
    assert page == (ROOT / "reports/crazy-4-poker.md").read_bytes()
    assert all(f"(plots/{plot.name})".encode() in page for plot in Path("out/plots").iterdir())


def test_the_effect_of_a_cap():
    text = shipped_text("let-it-ride-500") + "limits: {ante: 100, max_payout: 50000}"
    run("report", write(text), "--out", "out")
    # Only a royal, on three bets, passes 500: it loses 1,000 of its 1,500.
    assert f"the cap adds {1000 / 649_740:.4%}" in Path("out/let-it-ride.md").read_text()


def test_other_files_are_kept_unless_forced():
    theirs = Path(write("My notes", "out/claims.md"))
    refused = run("report", write(PAIR_PLUS), "--out", "out")
    assert (refused.exit_code, "--force" in refused.stderr) == (2, True)
    assert (list(Path("out").iterdir()), theirs.read_text()) == ([theirs], "My notes")
    assert run("report", "table.yaml", "--out", "out", "--force").exit_code == 0
    assert run("report", "table.yaml", "--out", "out").exit_code == 0
    assert run("report", "table.yaml", "--out", "table.yaml/x").exit_code == 2


def test_a_failed_write_leaves_the_old_file_whole(monkeypatch):
    run("report", write(PAIR_PLUS), "--out", "out")
    before = {path: path.read_bytes() for path in Path("out").rglob("*.*")}

    def half(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", half)
    assert "No space left" in run("report", "table.yaml", "--out", "out").stderr
    assert {path: path.read_bytes() for path in Path("out").rglob("*.*")} == before


def test_users_text_stays_text():
    write("name: '../<b>x</b>'\nhand size: 3\nside bets: {'a|b $x^$': {cards: 3}}", "claims.yaml")
    write("name: '# ../[x](y) | <b>'\ngame: claims.yaml\npays: {'a|b $x^$': {pair+: 2}}")
    assert run("report", "table.yaml", "--out", "out").exit_code == 0
    pages = {path.name: path.read_text() for path in Path("out").glob("*.md")}
    assert sorted(pages) == ["README.md", "claims-2.md", "claims.md"]
    assert not any(raw in page for page in pages.values() for raw in ("<b>", "[x](y)", "a|b"))
