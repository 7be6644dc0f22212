"""Which line of a table pays each kind of hand."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache

from ..cards.deck import Deck
from ..count.side_bets import count_kinds
from ..hands.patterns import Kind, Pattern
from ..rules.table import Line, Table
from ..rules.table_rules import TableRules


def paying_lines(table: Table, deck: Deck) -> Callable[[Kind], Line | None]:
    """The line that pays each kind. Dead cards change no line's meaning, so they are put back."""
    dealable = frozenset() if table.is_plain else dealable_kinds(table.patterns, table.rules, deck)
    return cache(lambda kind: table.paying_line(kind, dealable))


@lru_cache(maxsize=64)
def dealable_kinds(patterns: tuple[Pattern, ...], rules: TableRules, deck: Deck) -> frozenset[Kind]:
    """The kinds that the whole deck can deal, with as many cards as the hand can end with."""
    whole = replace(deck, dead=())
    sizes = range(rules.fewest_cards or rules.cards, rules.cards + 1)
    counts = (count_kinds(patterns, replace(rules, cards=cards), whole) for cards in sizes)
    return frozenset(kind for count in counts for kind in count)
