"""The figures of a result, named once for every command and format."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from ..results import (
    ANTE,
    BASES,
    TOTAL_WAGER,
    Outcome,
    Result,
    base_name,
    deviation_error,
    edge_error,
    edge_key,
)
from ..rules.paytable import PayTable
from ..rules.ties import tie_rule
from ..text.figures import amount, decimal, one_in, percent
from .data import Json, figure_json

NO_EDGE = "none"
"""In place of the edge on a base of which the player takes everything back."""


@dataclass(frozen=True)
class Figure:
    name: str
    value: Fraction
    error: float | None = None
    """The standard error of an estimate."""
    is_share: bool = False
    is_rational: bool = True

    @property
    def text(self) -> str:
        def shown(value: Fraction | float) -> str:
            return percent(value) if self.is_share else decimal(value, 6)

        return shown(self.value) + ("" if self.error is None else f" +/- {shown(self.error)}")

    @property
    def exact(self) -> str:
        return str(self.value) if self.is_rational and self.error is None else ""

    @property
    def json(self) -> Json | float:
        return figure_json(self.value, self.error) if self.is_rational else float(self.value)


def edge(result: Result, per: str = ANTE) -> Figure:
    value, error = result.house_edge(per), edge_error(result, per)
    return Figure(edge_name(result, per), value, error, is_share=True)


def edge_name(result: Result, per: str) -> str:
    return f"House edge {base_name(result, per)}"


def figures(result: Result) -> dict[str, Figure]:
    """By their keys in JSON."""

    def mean(name: str, of: Callable[[Outcome], Fraction | bool], share: bool = False) -> Figure:
        return Figure(name, result.mean(of), result.standard_error(of), share)

    deviation, spread = result.standard_deviation, deviation_error(result)
    return {
        **{edge_key(per): edge(result, per) for per in BASES if result.has_edge(per)},
        "return_to_player": Figure(
            "Return to player", result.return_to_player, edge(result, TOTAL_WAGER).error, True
        ),
        "expected_value": mean("Expected value", lambda one: one.net),
        "variance": mean("Variance", lambda one: (one.net - result.expected_value) ** 2),
        "standard_deviation": Figure(
            "Standard deviation", Fraction(deviation), spread, is_rational=False
        ),
        "average_wager": mean("Average wager", lambda one: one.wagered),
        "hit_frequency": mean("Win rate", lambda one: one.net > 0, True),
        "push_rate": mean("Push rate", lambda one: one.net == 0, True),
        "fold_rate": mean("Fold rate", lambda one: one.folded, True),
    }


def top_award(result: Result) -> str:
    net, chance = result.top_award
    seen = " (of those dealt)" if result.rounds is not None and result.covariance is None else ""
    return f"{amount(net, signed=True)}, 1 in {one_in(chance)}{seen}"


def caveats(result: Result) -> list[str]:
    """What must be said wherever the result is shown."""
    estimate = "an estimate (+/- is one standard error)"
    bound = "a lower bound on the player's value"
    return [estimate] * (result.rounds is not None) + [bound] * result.lower_bound


def provisos(result: Result) -> str:
    """The caveats and the assumptions, on one line."""
    return "; ".join([*caveats(result), *result.assumptions])


def headline(result: Result) -> str:
    """The answer in one sentence."""
    per_unit, per_total = edge(result), edge(result, TOTAL_WAGER)
    sign = -1 if per_unit.value < 0 else 1
    shown = [replace(one, value=sign * one.value).text for one in (per_unit, per_total)]
    who = "THE PLAYER HAS THE EDGE:" if sign < 0 else "house edge"
    total = f", {shown[1]} per total wager" * (result.average_wager != 1)
    return "; ".join([f"{who} {shown[0]} per {result.unit}{total}", *caveats(result)])


def ties_note(paytable: PayTable, result: Result) -> str:
    if result.ties is None:
        return ""
    rule = tie_rule(paytable.game, result.bet)
    counted = " among those dealt" * (result.rounds is not None)
    return f"Hands with an exact tie between actions{counted}: {result.ties:,}. {rule}."


def result_json(result: Result) -> Json:
    net, chance = result.top_award
    top_error = result.standard_error(lambda outcome: outcome.net == net)
    return {
        **dict.fromkeys(map(edge_key, BASES)),
        **{key: figure.json for key, figure in figures(result).items()},
        "unit": result.unit,
        "initial_wager": figure_json(result.initial_wager),
        "top_award": {"net": figure_json(net), "probability": figure_json(chance, top_error)},
        "ties": result.ties,
        "assumptions": list(result.assumptions),
        "estimate": result.rounds is not None,
        "lower_bound": result.lower_bound,
        "deals": result.deals,
        "outcomes": [
            {
                "label": one.label,
                "net": figure_json(one.net),
                "probability": figure_json(one.probability, result.outcome_error(one)),
            }
            for one in result.outcomes
        ],
    }
