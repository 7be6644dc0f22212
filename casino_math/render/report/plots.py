"""The plots of a report, as PNG data."""

from __future__ import annotations

from collections.abc import Callable
from io import BytesIO
from math import nan
from typing import TYPE_CHECKING
from warnings import catch_warnings, filterwarnings

from .files import MAKER

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ...results import Result
    from ...study.report import EdgeCurve, Plots

_WIN, _LOSS, _INK = "#2a78b5", "#d1603d", "#333333"


def _drawn(title: str, draw: Callable[[Axes], None], height: float = 3.6) -> bytes:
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


def return_sources(plots: Plots) -> bytes:
    result, shares = plots.result, plots.sources
    values = [float(share) * 100 for share in shares.values()]

    def draw(axes: Axes) -> None:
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


def narrowing_bands(plots: Plots) -> bytes:
    result, rounds = plots.result, plots.bands.rounds

    def draw(axes: Axes) -> None:
        for confidence, alpha in ((0.95, 0.2), (0.9, 0.35)):
            spans = plots.bands.spans[confidence]
            low, high = [100 * low for low, _ in spans], [100 * high for _, high in spans]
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


def edge_against_pay(result: Result, curve: EdgeCurve) -> bytes:
    line, now = curve.line, curve.line.pay.amount
    pays = [float(pay) for pay, _ in curve.points]
    edges = [nan if edge is None else float(edge) * 100 for _, edge in curve.points]

    def draw(axes: Axes) -> None:
        axes.plot(pays, edges, color=_WIN)
        here = float(now), float(result.house_edge()) * 100
        axes.plot(*here, "o", color=_LOSS)
        label = f"this table: {here[0]:g} to 1, {here[1]:.2f}%"
        axes.annotate(label, here, xytext=(7, 7), textcoords="offset points")
        axes.axhline(0, color=_INK, linewidth=0.8, linestyle="--")
        axes.grid(color="#e5e5e5")
        axes.set(xlabel=f"Pay on {line.name}, to 1", ylabel=f"House edge per {result.unit}, %")

    return _drawn(f"The edge against the pay on {line.name}", draw)
