"""The plots of a report, as PNG data."""

from collections.abc import Callable
from fractions import Fraction
from io import BytesIO
from typing import TYPE_CHECKING
from warnings import catch_warnings, filterwarnings

import numpy as np

from ...results import Result
from ...rules.paytable import PayTable
from ...rules.table import Line
from ...solver.settling import NO_LINE
from ...study.bets import analyze_bet
from ...study.risk import band
from .files import MAKER

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_WIN, _LOSS, _INK = "#2a78b5", "#d1603d", "#333333"


def _drawn(title: str, draw: Callable[["Axes"], None], height: float = 3.6) -> bytes:
    from matplotlib import style
    from matplotlib.figure import Figure

    # Users' text is text: a dollar sign must not start a formula.
    plain = {"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}
    with style.context(["default", plain]), catch_warnings():
        filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(7.2, height), dpi=100, layout="constrained")
        axes = figure.subplots()
        axes.set_axisbelow(True)
        figure.suptitle(title, x=0.01, ha="left", fontsize=11, fontweight="bold")
        draw(axes)
        picture = BytesIO()
        figure.savefig(picture, format="png", metadata={"Software": MAKER})
    return picture.getvalue()


def return_sources(result: Result) -> bytes:
    """Each line's part of the return, over all the stakes and showdowns that it comes with."""
    shares: dict[str, Fraction] = {}
    for one in result.outcomes:
        lines = ", ".join(dict.fromkeys(name for (_, name), _ in one.paid_by))
        name = "fold" if one.folded else lines or one.label.partition(" (")[0] or NO_LINE
        shares[name] = shares.get(name, 0) + one.probability * one.net
    values = [float(share) * 100 for share in shares.values()]

    def draw(axes: "Axes") -> None:
        bars = axes.barh(list(shares), values, color=[_WIN if v > 0 else _LOSS for v in values])
        axes.bar_label(bars, [f"{value:+.2f}%" for value in values], padding=3, fontsize=9)
        axes.axvline(0, color=_INK, linewidth=0.8)
        axes.invert_yaxis()
        axes.use_sticky_edges = False
        axes.margins(x=0.17, y=0.02)
        axes.tick_params(axis="y", length=0)
        total = f"{float(result.expected_value):+.2%}"
        axes.set_xlabel(f"Net result, % of the {result.unit} (in all {total})")

    return _drawn("Where the return comes from", draw, 1.3 + 0.27 * len(shares))


def narrowing_bands(result: Result) -> bytes:
    rounds = np.logspace(3, 7, 81)

    def draw(axes: "Axes") -> None:
        for confidence, alpha in ((0.95, 0.2), (0.9, 0.35)):
            low, high = np.array([band(result, count, confidence) for count in rounds]).T * 100
            label = f"{confidence:.0%} band"
            axes.fill_between(rounds, low, high, color=_WIN, alpha=alpha, linewidth=0, label=label)
        mean = 100 + 100 * float(result.expected_value)
        axes.axhline(mean, color=_WIN, label=f"expected, {mean:.2f}%")
        axes.axhline(100, color=_INK, linewidth=0.8, linestyle="--", label="break even")
        axes.set(xscale="log", xlim=(1e3, 1e7), xlabel="Rounds played")
        axes.set_ylabel(f"Return per {result.unit}, %")
        axes.set_xticks([10**n for n in range(3, 8)], [f"{10**n:,}" for n in range(3, 8)])
        axes.legend(frameon=False, ncols=2)

    return _drawn("The return settles with play", draw)


def edge_against_pay(paytable: PayTable, result: Result, table: str, line: Line) -> bytes:
    now = line.pay.amount
    pays = [now * Fraction(step, 16) for step in range(1, 33)]
    edges = [analyze_bet(paytable.with_pay(table, line, p), result.bet).house_edge() for p in pays]

    def draw(axes: "Axes") -> None:
        axes.plot([float(pay) for pay in pays], [float(e) * 100 for e in edges], color=_WIN)
        here = float(now), float(result.house_edge()) * 100
        axes.plot(*here, "o", color=_LOSS)
        label = f"this table: {here[0]:g} to 1, {here[1]:.2f}%"
        axes.annotate(label, here, xytext=(7, 7), textcoords="offset points")
        axes.axhline(0, color=_INK, linewidth=0.8, linestyle="--")
        axes.grid(color="#e5e5e5")
        axes.set(xlabel=f"Pay on {line.name}, to 1", ylabel=f"House edge per {result.unit}, %")

    return _drawn(f"The edge against the pay on {line.name}", draw)
