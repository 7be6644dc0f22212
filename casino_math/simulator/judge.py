"""The simulator's own reading of a hand: try every subset, and judge each the plain way."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..cards.code import ACE, KING
from ..cards.deck import Deck
from ..hands.ranking import ACE_KING, Category, Ranking

Array = NDArray[Any]
_SETS = {
    (2,): Category.PAIR,
    (2, 2): Category.TWO_PAIR,
    (3,): Category.TRIPS,
    (3, 2): Category.FULL_HOUSE,
    (4,): Category.QUADS,
    (5,): Category.FIVE_OF_A_KIND,
}


def _judge(ranks: tuple[int, ...], suited: bool, ranking: Ranking, deck: Deck) -> tuple[int, int]:
    """The strength and grade of one hand, whose ranks rise."""
    groups = sorted(((n, rank) for rank, n in Counter(ranks).items()), reverse=True)
    sets = _SETS.get(tuple(n for n, _ in groups if n > 1), Category.HIGH_CARD)
    readings = [(sets, tuple(rank for _, rank in groups))]
    if len(ranks) == ranking.size:
        if suited:
            readings.append((Category.FLUSH, ranks[::-1]))
        for run in (ranks, tuple(sorted(deck.lowest - 1 if r == ACE else r for r in ranks))):
            if run == tuple(range(run[0], run[0] + len(run))):
                kind = Category.STRAIGHT_FLUSH if suited else Category.STRAIGHT
                readings.append((kind, run[-1:]))
    category, deciding = max(readings, key=lambda reading: ranking.strength(*reading))
    ace_king = category == Category.HIGH_CARD and deciding[:2] == (ACE, KING)
    grade = ranking.grade(category, ACE_KING if ace_king else deciding[0])
    return ranking.strength(category, deciding), grade


@cache
def _verdicts(size: int, ranking: Ranking, deck: Deck) -> Array:
    """Strength and grade in one number, by the ranks in any order and by whether suited."""
    rising = np.zeros((13,) * size + (2,), np.int64)
    for ranks in combinations_with_replacement(deck.ranks, size):
        for suited in (0, 1):
            strength, grade = _judge(ranks, bool(suited), ranking, deck)
            rising[(*ranks, suited)] = strength << 8 | grade
    every_order = np.sort(np.indices((13,) * size, np.int8).reshape(size, -1), axis=0)
    return np.asarray(rising[tuple(every_order)])


def best_hands(cards: Array, ranking: Ranking, deck: Deck) -> tuple[Array, Array]:
    """The strength and the grade of the best hand in each row of cards."""
    size = min(cards.shape[1], ranking.size)
    verdicts = _verdicts(size, ranking, deck)
    suits, ranks = np.divmod(np.ascontiguousarray(cards.T, np.int32), 13)
    best = np.zeros(len(cards), np.int64)
    for first, *others in combinations(range(cards.shape[1]), size):
        spelling, suited = ranks[first], np.ones(len(cards), np.int8)
        for card in others:
            spelling = spelling * 13 + ranks[card]
            suited &= suits[card] == suits[first]
        best = np.maximum(best, verdicts[spelling, suited])
    return best >> 8, best & 255
