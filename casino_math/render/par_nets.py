"""An outcome's net result as a formula over a PAR sheet's pays and limits, with play fixed."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from ..results import LineKey, Outcome
from ..rules.game import ByTable, Combined, Round, parts
from ..rules.paytable import PayTable
from .book import Formula

STAKE, CAP, AGGREGATE, CHIP = "Stake", "Maximum payout", "Aggregate payout", "Chip"
_NUDGE = "1E-9"
"""So that a float just under a whole number of chips is not rounded down."""


def limits_of(paytable: PayTable, bet: str) -> dict[str, Fraction]:
    """The sums of money that a bet's results depend on, by their names on the sheet."""
    limits = paytable.limits
    pays = [line.pay for _, line in paytable.lines_of(bet)]
    meters = [limits.meter_of(pay) for pay in pays if pay.kind == "meter"]
    sums = {
        CAP: limits.max_payouts.get(bet, limits.max_payout),
        AGGREGATE: limits.aggregate_payout if len(paytable.bets) == 1 else None,
        CHIP: limits.chip,
        **{meter_label(meter): limits.meter_size(meter) for meter in meters},
    }
    stated = {name: money for name, money in sums.items() if money is not None}
    needs_stake = stated or any(pay.kind != "odds" for pay in pays)
    return {STAKE: limits.stake(bet), **stated} if needs_stake else {}


def meter_label(meter: str) -> str:
    return f"Meter: {meter}" if meter else "Meter"


def number_text(value: Fraction) -> str:
    """
    >>> number_text(Fraction(-2)), number_text(Fraction(3, 2))
    ('-2', '(3/2)')
    """
    return str(value) if value.denominator == 1 else f"({value})"


@dataclass(frozen=True)
class Nets:
    paytable: PayTable
    bet: str
    limits: Mapping[str, Formula]
    """The cell and value of each of `limits_of`."""
    wins: Mapping[LineKey, Formula]
    """The cell and value of each line's net win on one unit."""

    def of(self, outcome: Outcome) -> Formula | None:
        """None where the outcome does not tell enough to rebuild its result."""
        if isinstance(self.paytable.game.bets[self.bet], Combined):
            return None
        terms = [self._paid(line, stake) for line, stake in outcome.paid_by if stake]
        uncapped = outcome.net + outcome.withheld
        rest = uncapped - sum(Fraction(term.value) for term in terms)
        texts = [term.text for term in terms]
        if rest or not terms:
            texts.append(number_text(rest))
        text = "+".join(texts).replace("+-", "-")
        ceilings = self._ceilings(rest) if terms or uncapped > 0 else []
        if min([uncapped, *(ceiling.value for ceiling in ceilings)]) != outcome.net:
            return None
        if ceilings:
            text = f"MIN({text},{','.join(ceiling.text for ceiling in ceilings)})"
        return Formula(f"={text}", outcome.net)

    @property
    def rounds_by_the_unit(self) -> bool:
        """Whether wins on several wagers are rounded to chips, whose sizes an outcome hides."""
        return CHIP in self.limits and any(self._wagers_paid(table) > 1 for table, _ in self.wins)

    def _paid(self, line: LineKey, stake: Fraction) -> Formula:
        win, bet = self.wins[line], self.paytable.game.bets[self.bet]
        if isinstance(bet, Round) and any(bonus.table == line[0] for bonus in bet.bonuses):
            win = Formula(f"MAX({win.text},0)", win.value)  # a bonus never takes anything
        if self._wagers_paid(line[0]) > 1:
            return _times(stake, self._in_chips(win))
        return self._in_chips(_times(stake, win))

    def _wagers_paid(self, table: str) -> int:
        bet = self.paytable.game.bets[self.bet]
        if not isinstance(bet, Round):
            return 1
        settled = (
            any(isinstance(part, ByTable) and part.table == table for part in parts(rule))
            for rule in bet.settlements.values()
        )
        return sum(settled) + sum(bonus.table == table for bonus in bet.bonuses)

    def _in_chips(self, win: Formula) -> Formula:
        if CHIP not in self.limits:
            return win
        chip = self._in_units(CHIP)
        down = f"INT({win.text}/({chip.text})+{_NUDGE})*{chip.text}"
        value = win.value // chip.value * chip.value if win.value > 0 else win.value
        return Formula(f"IF({win.text}>0,{down},{win.text})", value)

    def _ceilings(self, rest: Fraction) -> list[Formula]:
        """The aggregate cap is on winnings, so what the other wagers lose comes off it."""
        ceilings = [self._in_units(CAP)] if CAP in self.limits else []
        if AGGREGATE in self.limits:
            most = self._in_units(AGGREGATE)
            lost = Formula(f"{most.text}-{number_text(-rest)}", most.value + rest)
            ceilings.append(lost if rest < 0 else most)
        return ceilings

    def _in_units(self, name: str) -> Formula:
        money, stake = self.limits[name], self.limits[STAKE]
        return Formula(f"{money.text}/{stake.text}", money.value / stake.value)


def _times(stake: Fraction, win: Formula) -> Formula:
    return win if stake == 1 else Formula(f"{number_text(stake)}*{win.text}", stake * win.value)
