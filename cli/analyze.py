"""`paytable analyze`."""

import casino_math

from .options import Reading, Scheduler, Table
from .output import Output


def command(
    table: Table,
    scheduler: Scheduler = None,
    *,
    reading: Reading,
    output: Output,
) -> None:
    """Give every figure and the return table of each bet.

    \b
    Examples:
      paytable analyze bonus-six
      paytable analyze bonus-six --set insurance=always
      paytable analyze three-card-poker --bet pair_plus --json
    """
    from casino_math.render.analysis import analysis_view

    output.show(analysis_view(casino_math.analyze(table, scheduler=scheduler, **reading)))
