"""Which hands may take a branch."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from ..arrays import Booleans, Integers
from ..cards.deck import Deck
from ..count.counter import Stage
from ..hands.kinds import classify, covers
from ..hands.patterns import Kind, Pattern
from ..hands.ranking import Ranking
from ..rules.game import Paying
from ..rules.paytable import PayTable
from ..rules.table import Line, Table
from .lines import paying_lines
from .tree import TreeNode

_CHUNK = 1 << 20


def open_states(node: TreeNode, paytable: PayTable, ranking: Ranking) -> list[Booleans]:
    """For each branch, the states in which it may be taken. Like branches share one array."""
    stage, deck = node.stage, paytable.game.deck
    if node.side_table:
        lines, places = _lines(stage, node.side_table, deck)
        sides = (*node.side_table.lines, None)
        return [np.array([line is side for line in lines])[places] for side in sides]

    def meeting(hand: Pattern | Paying | None) -> Booleans:
        if hand is None:
            return np.broadcast_to(True, stage.size)
        if isinstance(hand, Paying):
            lines, places = _lines(stage, paytable.tables[hand.table], deck)
            return np.array([bool(line and line.net > 0) == hand.pays for line in lines])[places]
        return _covered(stage, hand, ranking, deck)

    by_hand = {hand: meeting(hand) for hand in {branch.action.hand for branch in node.branches}}
    return [by_hand[branch.action.hand] for branch in node.branches]


def _lines(stage: Stage, table: Table, deck: Deck) -> tuple[list[Line | None], Integers]:
    """The lines that a stage's hands fall on, and the place among them of each state's."""
    assert table.rules.ranking
    kinds, places = _kinds(stage, table.patterns, table.rules.ranking, deck)
    return list(map(paying_lines(table, deck), kinds)), places


@lru_cache(maxsize=8)
def _kinds(
    stage: Stage, patterns: tuple[Pattern, ...], ranking: Ranking, deck: Deck
) -> tuple[list[Kind], Integers]:
    place_of: dict[Kind, int] = {0: 0}
    places = np.zeros(stage.size, np.int16)
    for states, hands in _example_hands(stage):
        kinds, found = classify(patterns, hands, ranking, deck)
        places[states] = np.array([place_of.setdefault(k, len(place_of)) for k in kinds])[found]
    return list(place_of), places


@lru_cache(maxsize=8)
def _covered(stage: Stage, pattern: Pattern, ranking: Ranking, deck: Deck) -> Booleans:
    covered = np.zeros(stage.size, bool)
    for states, hands in _example_hands(stage):
        covered[states] = covers(pattern, hands, ranking, deck)
    return covered


def _example_hands(stage: Stage) -> Iterator[tuple[Integers, Integers]]:
    """The states that can occur, a part at a time, with a hand of each."""
    possible = np.flatnonzero(stage.combinations)
    for start in range(0, len(possible), _CHUNK):
        states = possible[start : start + _CHUNK]
        yield states, stage.examples(states).hand
