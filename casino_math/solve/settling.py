"""What one ending of a round pays."""

from dataclasses import replace
from fractions import Fraction

from ..results import LineKey, Outcome
from ..rules.game import ByShowdown, ByTable, Round
from ..rules.paytable import PayTable
from ..rules.stakes import Stakes
from ..rules.table import Line

NO_LINE = "no paying hand"
SHOWDOWNS = _CASES = ("dealer does not qualify", "win", "tie", "loss")


def capped(paytable: PayTable, bet: str, outcome: Outcome) -> Outcome:
    cap = paytable.limits.cap(bet)
    if cap is None or outcome.net <= cap:
        return outcome
    return replace(outcome, net=cap, withheld=outcome.net - cap)


def side_bet_ending(paytable: PayTable, bet: str, line: Line | None, chance: Fraction) -> Outcome:
    if line is None:
        return Outcome(NO_LINE, Fraction(-1), chance)
    paid_by = (((bet, line.name), Fraction(1)),)
    return capped(paytable, bet, Outcome(line.name, line.net, chance, paid_by=paid_by))


def round_ending(paytable: PayTable, main: Round, stakes: Stakes, grade: int, case: int) -> Outcome:
    """The outcome, as if certain, of a hand of this grade with this one of SHOWDOWNS."""
    net = -stakes.fees
    paid_by: dict[LineKey, Fraction] = {}
    showdown = False
    staked = dict(zip(main.wagers, stakes.wagers, strict=True))

    def pay(table: str, line: Line, stake: Fraction) -> Fraction:
        paid_by[table, line.name] = paid_by.get((table, line.name), 0) + stake
        return stake * line.net

    for wager, rule in main.settlements.items():
        while staked[wager] and isinstance(rule, ByTable | ByShowdown):
            if isinstance(rule, ByShowdown):
                rule, showdown = rule.cases[case - 1], True
            elif line := paytable.tables[rule.table].line_for(grade):
                net += pay(rule.table, line, staked[wager])
                break
            else:
                rule = rule.otherwise
        if isinstance(rule, Fraction):
            net += staked[wager] * rule
    for bonus in main.bonuses:
        line = paytable.tables[bonus.table].line_for(grade)
        # A bonus only adds: a line that says "lose" wins nothing, and takes nothing.
        if line and line.net >= 0:
            if bonus.flat is None:
                net += pay(bonus.table, line, staked[bonus.wager])
            elif line.net > 0:
                net += pay(bonus.table, line, Fraction(0)) + staked[bonus.wager] * bonus.flat
    names = [*dict.fromkeys(name for _, name in paid_by), *[_CASES[case]] * showdown]
    label = ", ".join(names) or NO_LINE
    outcome = Outcome(label, net, Fraction(1), stakes.total, paid_by=tuple(paid_by.items()))
    return capped(paytable, "main", outcome)
