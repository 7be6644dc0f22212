"""`analyze`."""

from ..study.analysis import Analysis, analyze_tables
from ..study.bets import spread_over
from .tables import Options, Source, open_table


def analyze(
    table: Source,
    options: Options = None,
    *,
    bet: str | None = None,
    game: str | None = None,
    column: str | None = None,
    lines: bool | None = None,
    scheduler: str | None = None,
) -> Analysis:
    """A dict of results, by the bet's name: each bet whose table the file holds, or only `bet`.

    `lines` asks how each line was read: by default, for tables that go beyond plain poker hands.
    A long count is spread over the Dask cluster at the address `scheduler`.

    >>> analyze("pair-plus-6-4")["pair_plus"]
    <Result: pair_plus, house edge 2.3167% per bet>
    """
    paytable = open_table(table, options, game, column, bet)
    with spread_over(scheduler):
        return analyze_tables([paytable], paytable.bet_named(bet) if bet else None, lines)[0]
