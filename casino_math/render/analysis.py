"""`analyze`: the answer, then each bet's return table and figures."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from ..results import Result, chance_error
from ..rules.game import Round
from ..rules.paytable import PayTable
from ..study.bets import solve_bet
from ..study.charts.playback import Played, play_strategies
from ..study.target import break_even_meter
from ..text.figures import amount, decimal, one_in, percent
from .data import SCHEMA, Json, figure_json
from .document import Block, Grid, Heading, Items, Text, View
from .figures import caveats, edge, figures, headline, provisos, result_json, ties_note, top_award

_CSV_HEADERS = (
    *("bet", "kind", "name", "net", "combinations", "probability", "one_in"),
    *("value", "exact", "standard_error", "assumptions"),
)


def analysis_view(paytable: PayTable, results: Sequence[Result]) -> View:
    blocks: list[Block] = [
        Heading(paytable.name, 1),
        Items([f"{result.bet}: {headline(result)}" for result in results]),
    ]
    bets: Json = {}
    rows: list[Sequence[object]] = [_CSV_HEADERS]
    for result in results:
        meter = break_even_meter(paytable, result)
        is_round = isinstance(paytable.game.bets[result.bet], Round)
        own = (
            play_strategies(solve_bet(paytable, result.bet))
            if is_round and paytable.strategies
            else {}
        )
        blocks += [Heading(result.bet), return_table(result), figure_table(result, meter)]
        blocks += strategy_blocks(own)
        blocks += notes(paytable, result)
        rows += _csv_rows(result, meter, own)
        bets[result.bet] = result_json(result) | {
            "break_even_meter": None if meter is None else figure_json(meter),
            "strategies": {name: played_json(played) for name, played in own.items()},
        }
    return View(blocks, {"schema": SCHEMA, **table_json(paytable), "bets": bets}, rows)


def table_json(paytable: PayTable) -> Json:
    options = {name: option.value for name, option in paytable.game.options.items()}
    source, game = paytable.origin.source, paytable.game.name
    return {"name": paytable.name, "table": source, "game": game, "options": options}


def return_table(result: Result) -> Grid:
    """Long figures are shortened, so that the table fits 80 columns. JSON and CSV have them all."""
    grouping = "," if result.deals < 10**12 else ""

    def ways(chance: Fraction) -> list[str]:
        return [f"{int(chance * result.deals):{grouping}}"] * (result.deals < 10**17)

    rows = []
    for one in result.outcomes:
        chance = one.probability
        shown = [decimal(chance, 8), one_in(chance)]
        if chance < Fraction(1, 10**7):
            shown = [f"{float(chance):.2e}", f"{float(1 / chance):.2e}"]
        share = decimal(chance * one.net, 6, signed=True)
        rows.append([one.label, amount(one.net, signed=True), *ways(chance), *shown, share])
    total = decimal(result.expected_value, 6, signed=True)
    rows.append(["total", "", *ways(Fraction(1)), decimal(1, 8), "", total])
    counted = ["Combinations" if result.rounds is None else "Rounds dealt"] * len(ways(Fraction(1)))
    return Grid(("Outcome", "Pays", *counted, "Probability", "1 in", "Return"), rows)


def figure_table(result: Result, meter: Fraction | None = None) -> Grid:
    rows = [[figure.name, figure.text] for figure in figures(result).values()]
    rows.append(["Top award", top_award(result)])
    rows += [["Break-even meter", decimal(meter, 2)]] if meter is not None else []
    return Grid(("Figure", "Value" if result.rounds is None else "Estimate"), rows)


def notes(paytable: PayTable, result: Result) -> list[Block]:
    """The unit, the exact value, the assumptions and the tie rule."""
    said = [f"Money is in {'antes' if result.unit == 'ante' else 'units of this bet'}."]
    said += [f"The expected value is exactly {result.expected_value}."] * (result.rounds is None)
    said += [f"This is {caveat}." for caveat in caveats(result)]
    said += [f"Assumes {'; '.join(result.assumptions)}."] * bool(result.assumptions)
    return [Text(" ".join([*said, ties_note(result, paytable.game.ties_to_more)]))]


def strategy_blocks(strategies: Mapping[str, Played]) -> list[Block]:
    rows = [[name, edge(one.result).text, percent(one.cost)] for name, one in strategies.items()]
    grid = Grid(("Strategy", "House edge per ante", "Cost against best play"), rows)
    idle = [
        Text(f'In the strategy "{name}", the rule "{rule}" never applies. Check it.')
        for name, played in strategies.items()
        for rule in played.idle_rules
    ]
    return [grid, *idle] if rows else []


def played_json(played: Played) -> Json:
    return {
        "expected_value": figure_json(played.result.expected_value),
        "house_edge_per_ante": edge(played.result).json,
        "cost": figure_json(played.cost),
        "decisions": [
            {
                "name": decision,
                "rules": [{"rule": rule, "share": figure_json(p)} for rule, p in rules.items()],
            }
            for decision, rules in played.rules.items()
        ],
    }


def _csv_rows(
    result: Result, meter: Fraction | None, own: Mapping[str, Played]
) -> Iterator[Sequence[object]]:
    assumed = provisos(result)

    def figure(name: str, value: Fraction, exact: str, error: float | None) -> Sequence[object]:
        return result.bet, "figure", name, "", "", "", "", float(value), exact, error, assumed

    for one in result.outcomes:
        chance, share = one.probability, one.probability * one.net
        error = chance_error(result, chance)
        yield (
            *(result.bet, "outcome", one.label, str(one.net), int(chance * result.deals)),
            *(float(chance), float(1 / chance), float(share)),
            *((str(share), None) if error is None else ("", error * abs(one.net))),
            assumed,
        )
    for shown in figures(result).values():
        yield figure(shown.name, shown.value, shown.exact, shown.error)
    extras = {} if meter is None else {"Break-even meter": meter}
    extras |= {f"House edge per ante, {name}": one.result.house_edge() for name, one in own.items()}
    for name, value in extras.items():
        yield figure(name, value, str(value), None)
