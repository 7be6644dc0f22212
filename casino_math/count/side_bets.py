"""How many deals of a side bet's cards are of each kind."""

from collections import Counter
from collections.abc import Sequence

from ..cards.deck import Deck
from ..hands.kinds import grade_kinds
from ..hands.patterns import Kind, Pattern
from ..rules.table_rules import TableRules
from .one_shot import count_lines


def count_kinds(lines: Sequence[Pattern], rules: TableRules, deck: Deck) -> dict[Kind, int]:
    """The ways to deal each kind that can be dealt. The cards of each group count as a set."""
    assert rules.ranking
    kinds = tuple(grade_kinds(lines, rules.ranking))
    return dict(+Counter(count_lines(kinds, rules.cards, rules.ranking, deck)))
