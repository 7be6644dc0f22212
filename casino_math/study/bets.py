"""The result of any bet, whichever way it has to be counted."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from ..errors import InputError
from ..results import Result
from ..rules.bank_bets import FINAL_HAND, OPEN_BANK, BankBet
from ..rules.game import Round
from ..rules.paytable import PayTable
from ..solve.distribution import round_result, side_bet_result
from ..solve.induction import Solution
from ..text.figures import amount


def analyze_bet(paytable: PayTable, bet: str) -> Result:
    rules = paytable.game.bets[bet]
    if isinstance(rules, Round):
        return solved_result(Solution(paytable))
    if isinstance(rules, BankBet):
        from ..solve.bank import analyze_bank_bet

        result = analyze_bank_bet(paytable, bet)
    else:
        table = paytable.tables[bet].rules
        assert table.ranking
        hand = f"best {table.ranking.size} of " * (table.cards > table.ranking.size)
        notes = [f"{hand}{table.cards} cards from {paytable.game.deck}"]
        notes += [f"order: {table.ranking}"] * (not table.ranking.is_usual)
        result = replace(side_bet_result(paytable, bet), assumptions=tuple(notes))
    return replace(result, assumptions=(*result.assumptions, *_money_notes(paytable, bet)))


def counted_together(paytables: Iterable[PayTable], bet: str | None = None) -> Iterator[PayTable]:
    """The same tables, in order. Work that the next few can share is done before each comes."""
    rest = iter(paytables)
    while batch := list(islice(rest, 20)):
        if bet in (None, FINAL_HAND) and any(FINAL_HAND in one.bets for one in batch):
            from ..solve.bank import count_ahead

            count_ahead(batch)
        yield from batch


def solved_result(solution: Solution) -> Result:
    paytable = solution.paytable
    notes = [
        f"{name}: {option.value}"
        for name, option in paytable.game.options.items()
        if name != "ties"
    ]
    for branch in solution.before_the_deal():
        notes.append(f"before the deal: {branch.action.name}")
    result = round_result(solution)
    if not result.average_wager:
        raise InputError(
            "the player takes back every wager on every hand, so there is no edge to give. "
            "Let the rules keep some money in play, or raise the pays.",
            paytable.place,
        )
    return replace(result, assumptions=(*notes, *_money_notes(paytable, "main")))


def exact_result(paytable: PayTable, bet: str, need: str) -> Result:
    """The result, for work that an estimate cannot serve."""
    result = analyze_bet(paytable, bet)
    if result.rounds is not None:
        raise InputError(
            f'with these options "{bet}" is only estimated, and {need} needs an exact result. '
            "Use options under which it is exact, or another bet.",
            paytable.place,
        )
    return result


def main_round(paytable: PayTable, bet: str) -> Round:
    """The rules of a bet that is played in steps and has something to decide."""
    rules = paytable.game.bets[bet]
    if isinstance(rules, Round) and rules.decisions:
        return rules
    reason = "has no decision to make. See its figures with paytable analyze"
    if isinstance(rules, BankBet) and bet in (FINAL_HAND, OPEN_BANK):
        reason = (
            "turns on too many cards at once for a short chart. "
            f"Value any one hand with paytable advise --bet {bet}"
        )
    raise InputError(f'the bet "{bet}" {reason}.', paytable.place)


def has_meter(paytable: PayTable, bet: str) -> bool:
    return any(line.pay.kind == "meter" for _, line in paytable.lines_of(bet))


def _money_notes(paytable: PayTable, bet: str) -> list[str]:
    limits, notes = paytable.limits, []
    sums = any(line.pay.kind != "odds" for _, line in paytable.lines_of(bet))
    if limits.max_payout is not None or sums:
        notes.append(f"stake: {amount(limits.stake(bet))}")
    if limits.max_payout is not None:
        notes.append(f"net win capped at {amount(limits.max_payout)}")
    if limits.meter is not None and has_meter(paytable, bet):
        notes.append(f"meter: {amount(limits.meter)}")
    return notes + ["a sum or a share of the meter does not return the stake"] * sums
