"""Published figures against exact ones."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from ..errors import InputError
from ..read.loader import with_options
from ..results import Result, base_name
from ..rules.paytable import PayTable
from ..tabular import Record, Tabular
from ..text.numbers import Printed
from .bets import solve_bet, wagered_result
from .diagnosis import causes
from .measures import measure

Status = Literal["holds", "fails", "not reproduced", "disputed", "estimate only"]


@dataclass(frozen=True, repr=False)
class Verdict:
    """One published figure, checked."""

    table: str
    bet: str
    figure: str
    """What was claimed, in words: "house edge per ante"."""
    claimed: Printed
    value: float
    exact: Fraction | None
    """None for a standard deviation or an estimate."""
    standard_error: float | None
    """None unless the value is an estimate."""
    assumptions: tuple[str, ...]
    status: Status
    source: str
    options: str
    """The options set for this claim alone."""
    disputed: str
    causes: tuple[str, ...]
    """Changes under which the whole claim would hold."""

    @property
    def holds(self) -> bool:
        return self.status == "holds"

    def fails_run(self, strict: bool = False) -> bool:
        return not self.holds and (strict or not self.disputed)

    def __repr__(self) -> str:
        return f"<Verdict: {self.bet}, {self.figure}, published {self.claimed.text}: {self.status}>"


class Verdicts(Tabular, list[Verdict]):
    """A list of verdicts."""

    def pass_run(self, strict: bool = False) -> bool:
        return not any(verdict.fails_run(strict) for verdict in self)

    def records(self) -> list[Record]:
        """A row for each published figure."""
        return [
            {
                "table": verdict.table,
                "bet": verdict.bet,
                "figure": verdict.figure,
                "options": verdict.options,
                "published": verdict.claimed.text,
                "computed": verdict.value,
                "computed_exact": None if verdict.exact is None else str(verdict.exact),
                "standard_error": verdict.standard_error,
                "verdict": verdict.status,
                "causes": "; ".join(verdict.causes),
                "source": verdict.source,
            }
            for verdict in self
        ]

    def caption(self) -> str:
        counts = Counter(verdict.status for verdict in self)
        return ", ".join(f"{status}: {count}" for status, count in counts.items()) or "none"


def verify_claims(paytable: PayTable) -> list[Verdict]:
    if not paytable.claims:
        raise InputError(
            'there is nothing to verify: the file has no claims. Add them under "published".',
            paytable.place,
        )
    verdicts, usual = [], paytable.game.options
    results: dict[tuple[str, str], Result] = {}
    for claim in paytable.claims:
        table = with_options(paytable, claim.options) if claim.options else paytable
        options = ", ".join(
            f"{name}: {option.value}"
            for name, option in table.game.options.items()
            if name not in usual or option.value != usual[name].value
        )
        if (claim.bet, options) not in results:
            results[claim.bet, options] = wagered_result(solve_bet(table, claim.bet))
        result = results[claim.bet, options]
        estimated = result.rounds is not None
        found = () if estimated else tuple(causes(claim, table, result))
        for name, claimed in claim.figures:
            exact = measure(name, claim, table, result)
            holds = exact.rounds_to(claimed)
            status: Status = "holds" if holds else "fails"
            if estimated:
                status = "estimate only"
            elif claim.disputed:
                status = "disputed" if holds else "not reproduced"
            figure = name.replace("_", " ")
            if name in ("house_edge", "return") or (exact.squared and claim.per != "ante"):
                figure += f" {base_name(result, claim.per)}"
            elif name == "probability" and claim.outcome:
                figure += f" of {claim.outcome.text()}"
            verdicts.append(
                Verdict(
                    table=paytable.origin.source,
                    bet=claim.bet,
                    figure=figure,
                    claimed=claimed,
                    value=float(exact),
                    exact=None if exact.squared or estimated else exact.value,
                    standard_error=exact.error,
                    assumptions=result.assumptions,
                    status=status,
                    source=claim.source,
                    options=options,
                    disputed=claim.disputed,
                    causes=() if holds else found,
                )
            )
    return verdicts
