"""`verify`: one table of claims, then what is known of each that does not hold."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from ..text.figures import decimal, percent
from ..text.words import listed
from .data import SCHEMA, Json, figure_json
from .document import Block, Grid, Heading, Items, Text, View

if TYPE_CHECKING:
    from ..study.verdicts import Verdict, Verdicts

_CSV_HEADERS = (
    *("table", "bet", "figure", "options", "published", "published_decimal"),
    *("computed", "exact", "verdict"),
    *("causes", "disputed", "source", "standard_error", "assumptions"),
)


def verdict_view(verdicts: Verdicts, strict: bool) -> View:
    passed = verdicts.pass_run(strict)
    claims = [
        {
            "table": one.table,
            "bet": one.bet,
            "figure": one.figure,
            "options": one.options,
            "published": one.claimed.text,
            "computed": _computed_json(one),
            "verdict": one.status,
            "causes": list(one.causes),
            "disputed": one.disputed or None,
            "source": one.source or None,
            "assumptions": list(one.assumptions),
        }
        for one in verdicts
    ]
    rows = [
        (
            *(one.table, one.bet, one.figure, one.options, one.claimed.text),
            *(float(one.claimed.value), one.value, one.exact),
            *(one.status, "; ".join(one.causes), one.disputed, one.source),
            *(one.standard_error, "; ".join(one.assumptions)),
        )
        for one in verdicts
    ]
    json = {"schema": SCHEMA, "passed": passed, "claims": claims}
    return View(verdict_blocks(verdicts, 2), json, [_CSV_HEADERS, *rows])


def _computed_json(verdict: Verdict) -> Json:
    if verdict.exact is None and verdict.standard_error is None:
        return {"exact": None, "value": verdict.value}
    value = Fraction(verdict.value) if verdict.exact is None else verdict.exact
    return figure_json(value, verdict.standard_error)


def verdict_blocks(verdicts: Sequence[Verdict], level: int) -> list[Block]:
    blocks: list[Block] = [_verdict_grid(verdicts), Text(_tally(verdicts))]
    if doubts := [_explained(verdict) for verdict in verdicts if not verdict.holds]:
        blocks += [Heading("Not confirmed", level), Items(doubts)]
    if sources := _sources(verdicts):
        blocks += [Heading("Sources", level), Items(sources, numbered=True)]
    return blocks


def _verdict_grid(verdicts: Sequence[Verdict]) -> Grid:
    sources = _sources(verdicts)
    rows = [
        [
            one.table,
            _subject(one) + (f" [{sources.index(one.source) + 1}]" if one.source else ""),
            one.claimed.text,
            _computed(one),
            one.status.upper() if one.status == "fails" else one.status,
        ]
        for one in verdicts
    ]
    return Grid(
        ("Table", "Claim", "Published", "Computed", "Verdict"), rows, (0, 1, 4), grouped=True
    )


def _tally(verdicts: Sequence[Verdict]) -> str:
    counts = Counter(verdict.status for verdict in verdicts)
    verbs = {"holds": "hold", "fails": "fail"}
    parts = [
        f"{n} {verbs.get(status, status) if n > 1 else status}" for status, n in counts.items()
    ]
    return f"{len(verdicts)} published figure{'s' * (len(verdicts) > 1)}: {listed(parts, 'and')}."


def _computed(verdict: Verdict) -> str:
    """The exact value in the claim's own form, with two more digits."""
    claimed, value = verdict.claimed, Fraction(verdict.value)
    if claimed.step is None and verdict.exact is not None and verdict.exact.denominator < 10**7:
        return str(verdict.exact)
    places = len(str((claimed.step or Fraction(1, 10**6)).denominator)) + 1
    value = value if verdict.exact is None else verdict.exact
    parts = [value] if verdict.standard_error is None else [value, Fraction(verdict.standard_error)]
    shown = (percent(one, places - 2) if claimed.percent else decimal(one, places) for one in parts)
    return "1 in " * claimed.one_in + " +/- ".join(shown)


def _explained(verdict: Verdict) -> str:
    said = f"{verdict.table}, {_subject(verdict)}: published {verdict.claimed.text}, "
    if verdict.status == "estimate only":
        said += f"estimated {_computed(verdict)} (one standard error)."
        return f"{said} An estimate cannot confirm printed digits."
    said += f"computed {_computed(verdict)}."
    said += f" Disputed: {verdict.disputed.rstrip('.')}." if verdict.disputed else ""
    if verdict.causes:
        return f"{said} Possible cause: {'; or '.join(verdict.causes)}."
    unexplained = " No other base, rounding, option or single pay gives the whole claim."
    return said + (" The figure does agree." if verdict.status == "disputed" else unexplained)


def _subject(verdict: Verdict) -> str:
    bet = f"{verdict.bet}: " * (verdict.bet != "main")
    return f"{bet}{verdict.figure}" + f" ({verdict.options})" * bool(verdict.options)


def _sources(verdicts: Sequence[Verdict]) -> list[str]:
    return list(dict.fromkeys(verdict.source for verdict in verdicts if verdict.source))
