"""The kind of each of many hands: which of a table's lines cover it."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Booleans, Integers
from ..cards.deck import Deck
from .patterns import Band, Grades, Kind, Pattern
from .ranking import Ranking
from .strength import grade, strength, suit_masks


def covers(pattern: Pattern, hands: Integers, ranking: Ranking, deck: Deck) -> Booleans:
    """Whether the pattern covers each hand. `hands` is by hand and card."""
    strengths = strength(suit_masks(hands), ranking, deck)
    if isinstance(pattern, Band):
        return np.asarray((pattern.low <= strengths) & (strengths < pattern.high))
    assert isinstance(pattern, Grades)
    return np.isin(grade(strengths), list(pattern.grades))


def classify(
    lines: Sequence[Pattern], hands: Integers, ranking: Ranking, deck: Deck
) -> tuple[list[Kind], Integers]:
    """Some kinds, and the place among them of each hand's. `hands` is by hand and card."""
    return grade_kinds(lines, ranking), grade(strength(suit_masks(hands), ranking, deck))


def grade_kinds(lines: Sequence[Pattern], ranking: Ranking) -> list[Kind]:
    """The kind of each grade, for lines that are all plain."""
    kinds = [0] * ranking.grades
    for place, line in enumerate(lines):
        assert isinstance(line, Grades)
        for covered in line.grades:
            kinds[covered] |= 1 << place
    return kinds
