"""The four bets, priced from their counts. Numba is imported only by the paths that need it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from math import comb, lcm
from typing import TYPE_CHECKING

from ..count.bank.bank_hand import bank_hands
from ..count.one_shot import count_lines
from ..errors import InputError, located
from ..results import Outcome, Result, merged
from ..rules.bank_bets import BANK_HAND, FINAL_HAND, OPEN_BANK, PICK, BankBet
from ..rules.bank_layout import Policy
from ..rules.bank_words import assumptions
from ..rules.paytable import PayTable
from .settling import NO_LINE, capped, side_bet_ending

if TYPE_CHECKING:
    from ..count.bank.dealing import Chooser
    from ..count.bank.folding import FoldRule

RAISED = Fraction(2)
FOLDED = Outcome("fold", Fraction(-1), Fraction(1), folded=True)


def analyze_bank_bet(paytable: PayTable, name: str) -> Result:
    """The distribution of one bet's net results, with what it assumes of the table."""
    bet = bank_bet(paytable, name)
    price = {PICK: _pick, FINAL_HAND: _final_hand, BANK_HAND: _bank_hand, OPEN_BANK: _open_bank}
    with located(paytable.place):
        result = price[name](paytable, bet)
    deals = lcm(result.deals, *(outcome.probability.denominator for outcome in result.outcomes))
    return replace(result, deals=deals, assumptions=(*assumptions(bet), *result.assumptions))


def bank_bet(paytable: PayTable, name: str) -> BankBet:
    """The bet's rules, if it can be valued under the table's options."""
    bet = paytable.game.bets[name]
    assert isinstance(bet, BankBet)
    if name == BANK_HAND and bet.layout.own == Policy.OPTIMAL:
        raise InputError(
            "bank_hand cannot be valued when the player discards freely: the player could feed "
            "the bank, and so could friends at the table. Set the option own_discards to random, "
            "lowest or highest, or drop the bank_hand table.",
            paytable.place,
        )
    return bet


def endings(paytable: PayTable, name: str) -> list[Outcome]:
    """How one unit ends on each line and, last, on none, each as if it were certain."""
    lines = (*paytable.tables[name].lines, None)
    return [side_bet_ending(paytable, name, line, Fraction(1)) for line in lines]


def raised_endings(paytable: PayTable) -> list[Outcome]:
    """The same for `open_bank`, with both bets on the table."""
    ends = []
    for line in paytable.tables[OPEN_BANK].lines:
        paid_by = (((OPEN_BANK, line.name), RAISED),)
        end = Outcome(line.name, RAISED * line.net, Fraction(1), RAISED, paid_by=paid_by)
        ends.append(capped(paytable, OPEN_BANK, end))
    return [*ends, Outcome(NO_LINE, -RAISED, Fraction(1), RAISED)]


def weighted(ends: Iterable[Outcome], chances: Iterable[Fraction]) -> tuple[Outcome, ...]:
    return merged(replace(end, probability=p) for end, p in zip(ends, chances, strict=True))


def free_choice(paytable: PayTable, bet: BankBet) -> "Chooser | None":
    """The player's discard if it is free: the best for a final-hand bet on this bet's table."""
    if bet.layout.own != Policy.OPTIMAL:
        return None
    from ..count.bank.final_hand import final_hands

    nets = [end.net for end in endings(paytable, bet.name)]
    return final_hands(bet.layout, paytable.tables[bet.name].line_of_grade, nets)[0].best_first


def count_ahead(paytables: Iterable[PayTable]) -> None:
    """Find the free discards of tables that differ only in their pays, in one pass."""
    alike = defaultdict(list)
    for paytable in paytables:
        bet = paytable.game.bets[FINAL_HAND] if FINAL_HAND in paytable.bets else None
        if isinstance(bet, BankBet) and bet.layout.own == Policy.OPTIMAL:
            nets = [end.net for end in endings(paytable, FINAL_HAND)]
            alike[bet.layout, paytable.tables[FINAL_HAND].line_of_grade].append(nets)
    for (layout, line_of_grade), tables in alike.items():
        from ..count.bank.final_hand import final_hands

        final_hands(layout, line_of_grade, *tables)


def fold_rule(paytable: PayTable, bet: BankBet) -> "FoldRule":
    from ..count.bank.folding import FoldRule

    nets = [end.net for end in raised_endings(paytable)]
    line_of_grade = paytable.tables[OPEN_BANK].line_of_grade
    return FoldRule.of(bet.layout, line_of_grade, nets, not paytable.game.ties_to_more)


def _pick(paytable: PayTable, bet: BankBet) -> Result:
    """The draw is a random part of the bank, so the discards change nothing."""
    in_bank, to_come = bet.left_at_pick
    deals, outcomes = comb(in_bank, to_come), []
    for drawn in range(min(bet.cards, to_come), -1, -1):
        ways = comb(bet.cards, drawn) * comb(in_bank - bet.cards, to_come - drawn)
        line = paytable.tables[PICK].line_for(drawn)
        end = side_bet_ending(paytable, PICK, line, Fraction(ways, deals))
        outcomes.append(end if line else replace(end, label=f"{drawn} drawn"))
    return Result(PICK, merged(outcomes), deals=deals)


def _final_hand(paytable: PayTable, bet: BankBet) -> Result:
    layout, ends = bet.layout, endings(paytable, FINAL_HAND)
    line_of_grade = paytable.tables[FINAL_HAND].line_of_grade
    if layout.blind:
        cards = layout.kept + layout.communal
        ways = count_lines(line_of_grade, cards, layout.ranking, layout.deck)
        deals = comb(layout.deck.size, cards)
        chances = (Fraction(ways.get(line, 0), deals) for line in range(len(ends)))
        return Result(FINAL_HAND, weighted(ends, chances), deals=deals)
    from ..count.bank.final_hand import final_hands

    (finals,) = final_hands(layout, line_of_grade, [end.net for end in ends])
    ties = finals.ties if layout.own == Policy.OPTIMAL else None
    deals = comb(layout.deck.size, layout.dealt)
    return Result(FINAL_HAND, weighted(ends, finals.chances), deals=deals, ties=ties)


def _bank_hand(paytable: PayTable, bet: BankBet) -> Result:
    layout, ends = bet.layout, endings(paytable, BANK_HAND)
    chances = bank_hands(layout, paytable.tables[BANK_HAND].line_of_grade, len(ends))
    return Result(BANK_HAND, weighted(ends, chances), deals=comb(layout.deck.size, layout.bank))


def _open_bank(paytable: PayTable, bet: BankBet) -> Result:
    from ..count.bank.open_bank import SEED, can_count, count_raises, estimate_raises

    rule, exact = fold_rule(paytable, bet), can_count(bet.layout)
    raises = count_raises(rule) if exact else estimate_raises(rule, free_choice(paytable, bet))
    dealt = f"estimated from {raises.deals:,} rounds dealt with seed {SEED}, each decided exactly"
    discard = "the discard is the best for a final-hand bet on this table"
    ends, free = [*raised_endings(paytable), FOLDED], bet.layout.own == Policy.OPTIMAL
    return Result(
        OPEN_BANK,
        weighted(ends, [*raises.chances, 1 - sum(raises.chances, Fraction(0))]),
        deals=raises.deals,
        unit="ante",
        assumptions=(dealt,) * (not exact) + (discard,) * free,
        ties=raises.ties,
        rounds=None if exact else raises.deals,
        lower_bound=free,
    )
