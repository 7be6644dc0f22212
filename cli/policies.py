"""The command that asks how much a bank-draw table depends on the discards."""

from .options import AsJson, Bet, Form, Format, Settings, Table
from .running import progress_bar, show


def policies(
    table: Table,
    bet: Bet = None,
    settings: Settings = None,
    form: Form = Format.TEXT,
    as_json: AsJson = False,
) -> None:
    """Show a bank-draw table under every discard policy.

    For each bet, it names the worst case for the house. All four bets take a minute or two.

    \b
    Examples:
      paytable policies bank-draw-6-1-free
      paytable policies bank-draw --bet bank_hand --set players=3
    """
    from casino_math.render.policies import policies_view
    from casino_math.study.policies import under_every_policy

    from .loading import open_table

    paytable = open_table(table, settings)
    with progress_bar():
        bets = under_every_policy(paytable, bet)
    show(policies_view(paytable, bets), form, as_json)
