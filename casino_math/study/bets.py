"""The result of any bet, whichever way it has to be counted."""

from collections.abc import Iterable, Iterator
from itertools import islice

from ..errors import InputError
from ..results import Result
from ..rules.paytable import PayTable
from ..solver.choose import solve
from ..solver.solved import Solved


def solve_bet(paytable: PayTable, bet: str) -> Solved:
    return solve([paytable], bet)[0]


def analyze_bet(paytable: PayTable, bet: str) -> Result:
    result = solve_bet(paytable, bet).result
    if not result.average_wager:
        raise InputError(
            "the player takes back every wager on every hand, so there is no edge to give. "
            "Let the rules keep some money in play, or raise the pays.",
            paytable.place,
        )
    return result


def counted_together(paytables: Iterable[PayTable], bet: str | None = None) -> Iterator[PayTable]:
    """The same tables, in order. Work that the next few can share is done before each comes."""
    rest = iter(paytables)
    while batch := list(islice(rest, 20)):
        if bet in (None, "final_hand") and any("final_hand" in one.bets for one in batch):
            from ..solver.bank_results import count_ahead

            count_ahead(batch)
        yield from batch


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


def has_meter(paytable: PayTable, bet: str) -> bool:
    return any(line.pay.kind == "meter" for _, line in paytable.lines_of(bet))
