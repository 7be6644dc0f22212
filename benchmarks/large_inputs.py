"""Each kind of input at about ten times its usual size. Files are written to the current folder."""

from pathlib import Path

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
TWO_RANKS = [f"{high}-{low}" for place, high in enumerate(RANKS[:-1]) for low in RANKS[:place]]
SHOWDOWN = "{player wins: {table: main, otherwise: win}, tie: push, dealer wins: lose}"


def _table(name: str, rules: str, lines: list[str]) -> str:
    Path(f"{name}-rules.yaml").write_text(rules)
    pays = ", ".join(f"{line}: {len(lines) - place}" for place, line in enumerate(lines))
    Path(f"{name}.yaml").write_text(f"game: {name}-rules.yaml\npays: {{main: {{{pays}}}}}\n")
    return f"analyze {name}.yaml"


def _sheet() -> str:
    hands = {"royal flush": 500, "quads": 40, "flush": 8, "trips": 3, "10s or better": 1}
    rows = [["Hand", *(f"T{table}" for table in range(80))]]
    rows += [[hand, *(str(pay + table) for table in range(80))] for hand, pay in hands.items()]
    Path("wide.csv").write_text("\n".join(map(",".join, rows)))
    return "compare wide.csv --game let-it-ride"


def large_inputs() -> dict[str, str]:
    """The command for each, by its description."""
    side_bet = "side bets: {main: {cards: 5}}\n"
    own = "".join(f"  special{n}: suited {ranks}\n" for n, ranks in enumerate(TWO_RANKS[:40]))
    raising = "decide: {fold: fold, raise: {bet: 1 to 40, on: ante}}"
    holdem = f"deal player: 2, deal dealer: 2, deal board: 3, {raising}, deal board: 2"
    draw = "deal player: 5, decide: {raise: {bet: 1 to 10, on: ante}}, draw: any"
    rounds = "wagers: {{ante: 1}}\nsteps: [{}]\nsettle: {{ante: {}}}\n"
    dead = " ".join(rank + suit for rank in RANKS[:10] for suit in "cd")
    return {
        "A sheet of 80 tables": _sheet(),
        "A side bet of 60 suited lines": _table(
            "lines", side_bet, [f"suited {ranks}" for ranks in TWO_RANKS[:60]]
        ),
        "40 hands of a game's own": _table(
            "own", f"{side_bet}hands:\n{own}", [f"special{n}" for n in range(40)]
        ),
        "A shared board, with 40 sizes of raise": _table(
            "board", rounds.format(holdem, SHOWDOWN), ["flush or better"]
        ),
        "A draw, after 10 sizes of raise": _table(
            "draw", rounds.format(draw, "{table: main}"), ["flush or better", "trips"]
        ),
        "Let It Ride, with 20 dead cards": f'analyze let-it-ride --set "dead_cards={dead}"',
    }
