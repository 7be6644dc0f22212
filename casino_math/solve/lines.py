"""Which line of a table pays each kind of hand."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from ..cards.deck import Deck
from ..count.side_bets import count_kinds
from ..hands.patterns import Kind
from ..rules.table import Line, Table


def paying_lines(table: Table, deck: Deck) -> Callable[[Kind], Line | None]:
    """The line that pays each kind. Dead cards change no line's meaning, so they are put back."""
    whole = replace(deck, dead=())
    dealable = () if table.is_plain else count_kinds(table.patterns, table.rules, whole)
    return cache(lambda kind: table.paying_line(kind, dealable))
