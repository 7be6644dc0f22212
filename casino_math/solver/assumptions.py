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
    if isinstance(together := paytable.game.bets[bet], Combined) and limits.aggregate_payout:
        stakes = (f"{name} {amount(limits.stake(name))}" for name in together.bets)
        notes.append(f"stakes: {', '.join(stakes)}")
        notes.append(f"winnings on all the bets capped at {amount(limits.aggregate_payout)}")
    elif cap is not None or limits.chip or has_sums:
        notes.append(f"stake: {amount(limits.stake(bet))}")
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
