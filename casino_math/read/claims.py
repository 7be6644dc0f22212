"""The `published` section of a pay table: figures that someone has printed."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..errors import InputError, Problems
from ..results import BASES
from ..rules.claims import FIGURES, Claim
from ..text.nodes import Node, optional_text
from ..text.numbers import Printed, printed
from ..text.words import find, listed, plain, quoted

KEYS = ("bet", *FIGURES, "outcome", "per", "options", "source", "disputed")
_SYNONYMS = {"edge": "house_edge", "hit rate": "hit_frequency", "sd": "standard_deviation"}
_OTHER_BASES = {"bet": BASES[0], "initial bet": BASES[1], "total bet": BASES[2]}


def read_claim(node: Node, bets: Sequence[str], problems: Problems) -> Claim:
    """`bets` are those whose tables the file holds."""
    found = len(problems.found)
    fields = node.fields(KEYS, problems, synonyms=_SYNONYMS)
    if len(problems.found) == found and not set(fields) & set(FIGURES):
        raise node.error(f"the claim has no figure. Add one of {listed(FIGURES)}.")
    figures = []
    for name in filter(fields.__contains__, FIGURES):
        with problems.caught():
            figures.append((name, fields[name].read(lambda text: _figure(name, text))))  # noqa: B023
    if "outcome" in fields or "probability" in fields:
        with problems.caught():
            node.needs(fields, "outcome", "flush").text()
            node.needs(fields, "probability", "1/28")
    per = BASES[0]
    if "per" in fields:
        with problems.caught():
            other = find(fields["per"].text(), _OTHER_BASES)
            per = _OTHER_BASES[other] if other else fields["per"].one_of(BASES, "base")
    if "bet" in fields or (len(bets) > 1 and "main" not in bets):
        bet = node.needs(fields, "bet", bets[0]).one_of(bets, "bet (or one with no table here)")
    else:
        bet = "main" if "main" in bets else bets[0]
    source = optional_text(fields, "source")
    disputed = fields["disputed"].text() if "disputed" in fields else ""
    if find(disputed, ("false", "no")):
        disputed = ""
    outcome, options = fields.get("outcome"), fields.get("options")
    return Claim(bet, tuple(figures), per, outcome, options, source, disputed, node.place)


def _figure(name: str, text: str) -> Printed:
    if name in ("standard_deviation", "average_wager"):
        figure = printed(text)
        if figure.percent or re.fullmatch("[0-9],[0-9]{3}", plain(text)):
            raise InputError(f"{quoted(text)} is not a clear amount in antes. Write it like 5.79.")
        return figure
    if name in ("probability", "hit_frequency") and plain(text).startswith("1 in "):
        return replace(printed(plain(text).removeprefix("1 in ")), text=text, one_in=True)
    figure = printed(text)
    # A bare 3.37 for an edge surely means 3.37%, but to guess would be to misread in silence.
    if not figure.percent and figure.step and abs(figure.value) > (2 if name == "return" else 1):
        raise InputError(f"{quoted(text)} is ambiguous as a share. Write {text}%.")
    return figure
