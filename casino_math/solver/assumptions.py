"""What a result assumes, in words."""

from ..rules.game import Combined
from ..rules.paytable import PayTable
from ..text.figures import amount


def option_notes(paytable: PayTable) -> list[str]:
    return [f"{name}: {value}" for name, value in paytable.game.stated_options.items()]


def money_notes(paytable: PayTable, bet: str) -> list[str]:
    """The sums of money on which a bet's figures depend."""
    limits, notes = paytable.limits, []
    pays = [line.pay for _, line in paytable.lines_of(bet)]
    has_sums, cap = any(pay.kind != "odds" for pay in pays), limits.cap(bet)
    together = paytable.game.bets[bet]
    aggregate = limits.aggregate_payout
    if not (isinstance(together, Combined) or len(paytable.bets) == 1):
        aggregate = None
    if isinstance(together, Combined):
        stakes = (f"{name} {amount(limits.stake(name))}" for name in together.bets)
        notes.append(f"stakes: {', '.join(stakes)}")
    elif cap is not None or aggregate or limits.chip or has_sums:
        notes.append(f"stake: {amount(limits.stake(bet))}")
    if aggregate:
        notes.append(f"a round's winnings capped at {amount(aggregate)} in all")
    if cap is not None:
        notes.append(f"net win capped at {amount(cap * limits.stake(bet))}")
    if limits.chip:
        notes.append(f"each win rounded down to a chip of {amount(limits.chip)}")
    if any(pay.kind == "meter" for pay in pays):
        if limits.meter is not None:
            notes.append(f"meter: {amount(limits.meter)}")
        notes += [f"{name} meter: {amount(size)}" for name, size in limits.meters.items()]
    if has_sums:
        notes.append("a sum or a share of the meter does not return the stake")
    return notes
