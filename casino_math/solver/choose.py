"""The one place that picks how a bet is counted."""

from collections.abc import Sequence
from functools import partial

from ..cards.deck import Deck
from ..cards.zones import Seen, Sizes
from ..count.counter import Counter
from ..count.stud import StudCounter
from ..hands.patterns import Flush, Pattern
from ..rules.bank_bets import BankBet
from ..rules.game import Combined, Paying, Round
from ..rules.paytable import PayTable
from ..rules.table import Table
from .combined import joint_round
from .rounds import SolvedRound
from .side_bets import SolvedSideBet
from .solved import Solved


def solve(paytables: Sequence[PayTable], bet: str) -> list[Solved]:
    """The bet of that name in each table. Tables of one game share their counting.

    >>> from casino_math.read.loader import load
    >>> (solved,) = solve([load("pair-plus-6-4")], "pair_plus")
    >>> solved.result.expected_value
    Fraction(-128, 5525)
    """
    banked = [table for table in paytables if isinstance(table.game.bets[bet], BankBet)]
    from_bank: list[Solved] = []
    if banked:
        from .bank import solve_bank

        from_bank = solve_bank(banked, bet)[::-1]
    return [_solved(table, bet) or from_bank.pop() for table in paytables]


def _solved(paytable: PayTable, name: str) -> Solved | None:
    bet = paytable.game.bets[name]
    if isinstance(bet, BankBet):
        return None
    if isinstance(bet, Round):
        return _round(paytable, name, bet)
    if isinstance(bet, Combined):
        return _round(paytable, name, *joint_round(paytable, bet))
    showdown = partial(_round, paytable, name, bet.showdown) if bet.showdown else None
    return SolvedSideBet(paytable, name, showdown)


def _round(
    paytable: PayTable, name: str, main: Round, sides: Sequence[tuple[Table, Sizes]] = ()
) -> Solved:
    tables = [*(paytable.tables[table] for table in main.tables), *(table for table, _ in sides)]
    lines = [pattern for table in tables for pattern in table.patterns]
    # A side bet's shorter flushes make suits matter that the round's own hands would let go.
    sizes = {table.rules.ranking.size for table in tables if table.rules.ranking}
    lines += [Flush(size) for size in sizes if 2 < size < main.ranking.size]
    hands = (action.hand for decision in main.decisions for action in decision.actions)
    lines += [hand for hand in hands if hand and not isinstance(hand, Paying)]
    counter_for = partial(_counter, main, paytable.game.deck, tuple(lines))
    return SolvedRound(paytable, name, main, counter_for, side_tables=sides)


def _counter(main: Round, deck: Deck, lines: tuple[Pattern, ...], known: Seen | None) -> Counter:
    """`lines` is all that the tables and actions ask of a hand, and so says which suits matter."""
    if main.shares_board:
        from ..count.boards.counter import BoardCounter

        return BoardCounter(main, deck, lines, tuple(known.dealer[0].tolist()) if known else ())
    return StudCounter(main, deck, lines)
