"""`verify`."""

from ..read import shipped
from ..study.bets import spread_over
from ..study.verdicts import Verdicts, verify_claims
from .tables import Options, Sources, open_tables


def verify(
    table: Sources | None = None,
    options: Options = None,
    *,
    bet: str | None = None,
    game: str | None = None,
    column: str | None = None,
    scheduler: str | None = None,
) -> Verdicts:
    """A list of verdicts, one on each published figure: of a table, of several, or of all that
    are shipped."""
    sources = list(shipped.tables()) if table is None else table
    paytables = open_tables(sources, options, game, column, bet)
    if table is None:
        paytables = [paytable for paytable in paytables if paytable.claims]
    with spread_over(scheduler):
        return Verdicts(verdict for paytable in paytables for verdict in verify_claims(paytable))
