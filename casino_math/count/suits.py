"""How few cards of one suit can matter to a game."""

from collections.abc import Iterator, Sequence

from ..hands.patterns import (
    AllCards,
    Flush,
    Made,
    Named,
    Pattern,
    Sets,
    Straight,
    parts_of,
    suit_words,
)
from ..hands.ranking import Category, Ranking

SuitPart = Made | Named | Flush | Straight | Sets | AllCards
_FLUSHES = {Category.FLUSH, Category.STRAIGHT_FLUSH, Category.ROYAL_FLUSH}


def shortest_flush(lines: Sequence[Pattern], ranking: Ranking) -> int:
    """The fewest cards of one suit that the ranking or a line can notice: 0 if any card's suit
    may matter.

    >>> from ..hands.patterns import SUITED
    >>> five = Ranking.usual(5)
    >>> [shortest_flush(lines, five) for lines in ([], [Flush(4)], [AllCards(SUITED)])]
    [5, 4, 0]
    """
    return min([ranking.size, *(suited_cards(part, ranking) for part in suit_parts(lines))])


def suit_parts(lines: Sequence[Pattern]) -> Iterator[SuitPart]:
    """The parts of the lines that speak of suits."""
    return (part for part in parts_of(lines) if isinstance(part, SuitPart) and suit_words([part]))


def suited_cards(part: SuitPart, ranking: Ranking, hand: int = 0) -> int:
    """How many cards of one suit it takes for their suit to matter to this part: 0 if it may read
    any card's. `hand` is the number of cards that it is judged on, where that is known."""
    if isinstance(part, Made):
        # A grade that the ranking lacks counts as the lowest, which is no flush.
        grades = (grade if grade < ranking.grades else 0 for grade in part.hand.grades)
        return ranking.size if all(ranking.category(grade) in _FLUSHES for grade in grades) else 0
    if isinstance(part, Sets) or any(len(suits) > 1 for suits in part.suits):
        return 0
    if isinstance(part, Named):
        return len(part.slots)
    return hand if isinstance(part, AllCards) else part.length
