"""`verify`."""

from dataclasses import replace

from ..errors import Place, located
from ..read import shipped
from ..rules.paytable import PayTable
from ..study.bets import spread_over
from ..study.verdicts import Verdicts, verify_claims
from ..text.words import choose
from .tables import Options, Sources, open_tables


def verify(
    table: Sources | None = None,
    options: Options = None,
    *,
    bet: str | None = None,
    game: str | None = None,
    column: str | None = None,
    slow: bool = False,
    scheduler: str | None = None,
) -> Verdicts:
    """A list of verdicts, one on each published figure: of a table, of several, or of all that
    are shipped. With `bet`, only on that bet. Claims marked as slow are skipped without `slow`."""
    sources = list(shipped.tables()) if table is None else table
    paytables = open_tables(sources, options, game, column, bet)
    if table is None:
        paytables = [paytable for paytable in paytables if paytable.claims]
    if bet:
        paytables = _with_claims_on(bet, paytables)
    with spread_over(scheduler):
        return Verdicts(verdict for table in paytables for verdict in verify_claims(table, slow))


def _with_claims_on(bet: str, paytables: list[PayTable]) -> list[PayTable]:
    claimed = dict.fromkeys(claim.bet for paytable in paytables for claim in paytable.claims)
    if not claimed:
        return paytables
    with located(Place("--bet")):
        bet = choose(bet, claimed, "bet (or one with no claim)")
    narrowed = (
        replace(paytable, claims=tuple(claim for claim in paytable.claims if claim.bet == bet))
        for paytable in paytables
    )
    return [paytable for paytable in narrowed if paytable.claims]
