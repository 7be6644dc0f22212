"""`policies`: each bank-draw bet's edge under every pair of discard policies."""

from collections.abc import Iterator, Sequence

from ..results import base_name
from ..rules.bank_layout import OTHERS, OWN
from ..rules.paytable import PayTable
from ..study.policies import Pair, Policies
from .data import SCHEMA, Json
from .document import Block, Grid, Heading, Text, View
from .figures import edge, headline, provisos, result_json


def policies_view(paytable: PayTable, bets: Sequence[Policies]) -> View:
    rules = bets[0].bet
    blocks: list[Block] = [
        Heading(paytable.name, 1),
        Text(
            f"The house edge in {rules.variant} with {rules.layout.seats} seats, by how the player "
            "discards (rows) and how the other seats do (columns). A negative edge favours the "
            "player. A * marks the table's own options."
        ),
        *(block for bet in bets for block in _blocks(bet)),
    ]
    json = {
        "schema": SCHEMA,
        "name": paytable.name,
        "variant": rules.variant,
        "players": rules.layout.seats,
        "bets": {bet.bet.name: _json(bet) for bet in bets},
    }
    return View(blocks, json, _rows(bets))


def _blocks(bet: Policies) -> Iterator[Block]:
    worst = bet.results[bet.worst]
    yield Heading(f"{bet.bet.name}, {base_name(worst, 'ante')}")
    if all(result.outcomes == worst.outcomes for result in bet.results.values()):
        yield Text(f"The same under every policy: {headline(worst)}.")
        return

    def cell(pair: Pair) -> str:
        shown = edge(bet.results[pair]).text if pair in bet.results else "n/a"
        return "* " * (pair == bet.assumed) + shown

    yield Grid(("Own", *OTHERS), [[own, *(cell((own, seat)) for seat in OTHERS)] for own in OWN])
    own, others = bet.worst
    yield Text(f"Worst for the house: own {own}, others {others}; {headline(worst)}.")
    if any(result.rounds is not None for result in bet.results.values()):
        yield Text("A figure with +/- is an estimate, and that is one standard error.")
    if any(result.lower_bound for result in bet.results.values()):
        yield Text("The optimal row is a lower bound on the player's value: the edge may be less.")
    if len(bet.results) < len(OWN) * len(OTHERS):
        yield Text("The bet cannot be valued when the player discards freely.")


def _json(bet: Policies) -> Json:
    def named(pair: Pair) -> Json:
        return {"own_discards": pair[0], "other_discards": pair[1]}

    return {
        "assumed": named(bet.assumed),
        "worst": named(bet.worst),
        "policies": [named(pair) | result_json(result) for pair, result in bet.results.items()],
    }


def _rows(bets: Sequence[Policies]) -> Iterator[Sequence[object]]:
    yield (
        *("bet", "own_discards", "other_discards", "house_edge", "per", "exact"),
        *("standard_error", "worst", "assumptions"),
    )
    for bet in bets:
        for pair, result in bet.results.items():
            figure, assumed = edge(result), provisos(result)
            yield (
                *(result.bet, *pair, float(figure.value), result.unit, figure.exact),
                *(figure.error, "yes" * (pair == bet.worst), assumed),
            )
