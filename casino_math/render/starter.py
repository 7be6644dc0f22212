"""`new`: a commented pay table to start from."""

import json
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

from ..errors import Problems
from ..read import shipped
from ..read.finding import open_rules
from ..read.loader import load
from ..read.rules_file import read_game
from ..rules.game import Game
from ..rules.paytable import PayTable
from ..text.figures import amount, pay_words
from .document import one_line

_FOOTER = """
# Optional. Stakes and caps are in money.
# limits:
#   ante: 25
#   max_payout: 50000    # caps one round's net win, for each bet on its own

# Optional. Figures that "paytable verify" checks.
# published:
#   - bet: {bet}
#     house_edge: 3.50%
#     source: where it was printed
"""


def starter_table(name: str) -> str:
    """For a shipped game, its usual table. For a rules file, its tables with made-up pays."""
    _, rules = open_rules(name, Path())
    source, problems = rules.place.source, Problems()
    usual = load(shipped.tables()[source]) if source in shipped.games() else None
    game = usual.game if usual else read_game(rules, [], problems)
    problems.check()
    lines = [
        f"# A pay table for {one_line(game.name)}.",
        "# Edit it, then run: paytable analyze FILE",
        f"name: {_scalar(f'My {game.name} table')}",
        f"game: {_scalar(source if usual else name)}",
        *_options(game),
        "",
        "# Write pays like 40, 40 to 1, 41 for 1, 3 to 2, push or lose, and hands like",
        '# flush, "jacks or better" or "pair of 6s to 10s". Drop a side bet\'s table to',
        "# leave that bet out.",
        "pays:",
        *_pays(game, usual),
    ]
    footer = _FOOTER.format(bet=one_line(next(iter(game.bets))))
    if usual and usual.limits.meter is not None:
        meter = f"limits:\n  meter: {amount(usual.limits.meter)}"
        footer = footer.replace("# limits:", meter).replace("#   ante", "  # ante")
        footer = footer.replace("#   max_payout", "  # max_payout")
    return "\n".join(lines) + "\n" + footer


def _options(game: Game) -> Iterator[str]:
    yield from ("", "options:")
    for name, option in game.options.items():
        values = f" ({', '.join(option.values)})" * bool(option.values)
        about = one_line(f"{name}{values}: {option.about}".removesuffix(": "))
        yield from textwrap.wrap(about, 80, initial_indent="  # ", subsequent_indent="  #   ")
        yield f"  {_scalar(name)}: {_scalar(option.value)}"


def _pays(game: Game, usual: PayTable | None) -> Iterator[str]:
    for name, rules in game.tables.items():
        if usual and name not in usual.tables:
            continue
        yield f"  {_scalar(name)}:"
        if usual:
            pays = {line.name: pay_words(line.pay) for line in usual.tables[name].lines}
        elif rules.ranking:
            hands = rules.ranking.dealt_from(game.deck)[1:]
            pays = {hand: str(pay) for pay, hand in reversed(list(enumerate(hands, 1)))}
        else:
            pays = {f"{rules.cards} drawn": "1"}
        yield from (f"    {hand}: {pay}" for hand, pay in pays.items())


def _scalar(text: str) -> str:
    is_plain = re.fullmatch(r"[\w./][\w ./,+'-]*", text)
    return text if is_plain else json.dumps(one_line(text), ensure_ascii=False)
