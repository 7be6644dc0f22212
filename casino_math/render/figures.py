"""The figures of a result, named once for every command and format."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from ..results import BASES, Outcome, Result, base_name, chance_error, deviation_error, edge_error
from ..text.figures import amount, decimal, one_in, percent
from .data import Json, figure_json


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


def edge(result: Result, per: str = BASES[0]) -> Figure:
    value, error = result.house_edge(per), edge_error(result, per)
    return Figure(f"House edge {base_name(result, per)}", value, error, is_share=True)


def figures(result: Result) -> dict[str, Figure]:
    """By their keys in JSON."""

    def mean(name: str, of: Callable[[Outcome], Fraction | bool], share: bool = False) -> Figure:
        return Figure(name, result.mean(of), result.standard_error(of), share)

    deviation, spread = result.standard_deviation, deviation_error(result)
    return {
        **{f"house_edge_per_{per.replace(' ', '_')}": edge(result, per) for per in BASES},
        "return_to_player": Figure(
            "Return to player", result.return_to_player, edge(result, BASES[2]).error, True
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
    seen = " (of those dealt)" * (result.rounds is not None)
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
    per_unit, per_total = edge(result), edge(result, BASES[2])
    sign = -1 if per_unit.value < 0 else 1
    shown = [replace(one, value=sign * one.value).text for one in (per_unit, per_total)]
    who = "THE PLAYER HAS THE EDGE:" if sign < 0 else "house edge"
    total = f", {shown[1]} per total wager" * (result.average_wager != 1)
    return "; ".join([f"{who} {shown[0]} per {result.unit}{total}", *caveats(result)])


def ties_note(result: Result, to_more: bool) -> str:
    if result.ties is None:
        return ""
    rule = f"A tie goes to the action that puts {'more' if to_more else 'less'} money on the table"
    rule = rule if result.unit == "ante" else "A tie goes to the lower variance"
    counted = " among those dealt" * (result.rounds is not None)
    return f"Hands with an exact tie between actions{counted}: {result.ties:,}. {rule}."


def result_json(result: Result) -> Json:
    net, chance = result.top_award
    return {
        **{key: figure.json for key, figure in figures(result).items()},
        "unit": result.unit,
        "initial_wager": figure_json(result.initial_wager),
        "top_award": {"net": figure_json(net), "probability": _chance_json(result, chance)},
        "ties": result.ties,
        "assumptions": list(result.assumptions),
        "estimate": result.rounds is not None,
        "lower_bound": result.lower_bound,
        "deals": result.deals,
        "outcomes": [
            {
                "label": one.label,
                "net": figure_json(one.net),
                "probability": _chance_json(result, one.probability),
            }
            for one in result.outcomes
        ],
    }


def _chance_json(result: Result, chance: Fraction) -> Json:
    return figure_json(chance, chance_error(result, chance))
