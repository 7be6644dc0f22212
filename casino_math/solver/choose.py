"""The one place that picks how a bet is counted."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ..cards.deck import Deck
from ..cards.symmetry import suit_symmetries
from ..cards.zones import Sizes, Zone
from ..count.counter import Counter
from ..count.seen.open_hand import OpenHandCounter
from ..count.showdown_order import ShowdownOrder
from ..count.stud import StudCounter
from ..errors import InputError
from ..hands.patterns import Flush, Pattern, suit_words
from ..rules.bank_bets import BankBet
from ..rules.game import ByTable, Combined, Decision, Paying, Round, Show, parts
from ..rules.paytable import PayTable
from ..rules.table import Table
from .combined import joint_round
from .parts import SolvedInParts, spread_over
from .rounds import SolvedRound
from .side_bets import SolvedSideBet
from .solved import Solved

__all__ = ["solve", "spread_over"]

SideTables = Sequence[tuple[Table, Sizes]]
_MOST_LISTED_CARDS = 5
"""Hands of up to so many cards are few enough to count one by one."""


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


def _round(paytable: PayTable, name: str, main: Round, sides: SideTables = ()) -> Solved:
    main, deck = _without_idle_shows(main), paytable.game.deck
    own = tuple(pattern for table in main.tables for pattern in paytable.tables[table].patterns)
    counter_for = partial(_counter, main, deck, own, sides)
    whole = SolvedRound(paytable, name, main, counter_for, side_tables=sides)
    if not (main.seen().dealer and _is_counted_by_seen_cards(main, deck)):
        return whole
    decisions = [n for n, step in enumerate(main.steps) if isinstance(step, Decision)]
    if main.seen(decisions[0]).dealer < main.seen().dealer:
        raise InputError(
            "these cards of the dealer's can be counted as seen only if they are all dealt before "
            f'the first decision, "{main.decisions[0].name}". Let the player see fewer, or deal '
            "them earlier.",
            paytable.place,
        )
    return SolvedInParts(whole, suit_symmetries(deck, suit_words(_asked(main, own, sides))))


def _without_idle_shows(main: Round) -> Round:
    """Cards that are shown after the last decision change nothing, and would be costly to count."""
    if main.seen().dealer == 1 and not (main.shares_board or main.longest_flush) and main.decisions:
        return main
    decisions = [n for n, step in enumerate(main.steps) if isinstance(step, Decision)]
    steps = (
        Show(0) if isinstance(step, Show) and number > max(decisions, default=-1) else step
        for number, step in enumerate(main.steps)
    )
    return replace(main, steps=tuple(steps))


def _sees_every_card(main: Round) -> bool:
    """Whether both hands lie open before anything is decided."""
    first = next((n for n, step in enumerate(main.steps) if isinstance(step, Decision)), None)
    dealt = main.dealt()
    is_whole = main.seen(first) == dealt and main.most_cards == dealt.hand
    return is_whole and dealt.dealer > 1 and not main.shares_board


def _is_counted_by_seen_cards(main: Round, deck: Deck) -> bool:
    """Whether the counter is one for given cards of the dealer's."""
    if main.shares_board:
        return True
    if not main.dealt().dealer or main.most_cards > _MOST_LISTED_CARDS:
        return False
    if _sees_every_card(main) and not _judges_dealer(main):
        return False
    return bool(deck.dead) or main.seen().dealer > (0 if main.longest_flush else 1)


def _judges_dealer(main: Round) -> bool:
    rules = (part for rule in main.settlements.values() for part in parts(rule))
    return any(isinstance(rule, ByTable) and rule.judged_on == Zone.DEALER for rule in rules)


def _asked(main: Round, own: Sequence[Pattern], sides: SideTables) -> list[Pattern]:
    """All that the tables and the actions ask of a hand, which says what suits matter."""
    lines = [*own, *(pattern for table, _ in sides for pattern in table.patterns)]
    # A side bet's shorter flushes make suits matter that the round's own hands would let go.
    sizes = {table.rules.ranking.size for table, _ in sides if table.rules.ranking}
    lines += [Flush(size) for size in sizes if 2 < size < main.ranking.size]
    hands = (action.hand for decision in main.decisions for action in decision.actions)
    return lines + [hand for hand in hands if hand and not isinstance(hand, Paying)]


def _counter(
    main: Round, deck: Deck, own: Sequence[Pattern], sides: SideTables, showing: tuple[int, ...]
) -> Counter:
    """`own` are the lines of the round's tables. Counters that compile are imported only here."""
    if main.shares_board:
        from ..count.boards.counter import BoardCounter

        return BoardCounter(main, deck, own, showing, side_tables=sides)
    if _is_counted_by_seen_cards(main, deck):
        from ..count.seen.counter import SeenCounter

        return SeenCounter(main, deck, showing)
    if _sees_every_card(main):
        unshown = tuple(step for step in main.steps if not isinstance(step, Show))
        closed = _counter(replace(main, steps=unshown), deck, own, sides, ())
        return OpenHandCounter(closed, ShowdownOrder.of(main, deck), main.dealt().dealer)
    if main.longest_flush:
        from ..count.flush.counter import FlushCounter

        return FlushCounter(main, deck, tuple(_asked(main, own, sides)))
    return StudCounter(main, deck, tuple(_asked(main, own, sides)))
