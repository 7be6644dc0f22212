"""Which hands may take a branch."""

from functools import lru_cache

import numpy as np

from ..arrays import Booleans, Integers
from ..cards.deck import Deck
from ..count.counter import Stage
from ..count.threads import on_all_cores, slices
from ..hands.kinds import classify
from ..hands.patterns import Kind, Pattern
from ..hands.ranking import Ranking
from ..rules.game import Paying
from ..rules.paytable import PayTable
from ..rules.table import Line, Table
from .lines import paying_lines
from .tree import TreeNode

_STATES_AT_ONCE = 1 << 18


def open_states(node: TreeNode, paytable: PayTable, ranking: Ranking) -> list[Booleans]:
    """For each branch, the states in which it may be taken. Like branches share one array."""
    stage, deck = node.stage, paytable.game.deck
    if node.side_table:
        lines, places = _lines(stage, node.side_table, deck)
        sides = (*node.side_table.lines, None)
        return [np.array([line is side for line in lines])[places] for side in sides]

    hands = dict.fromkeys(branch.action.hand for branch in node.branches)
    patterns = tuple(hand for hand in hands if hand and not isinstance(hand, Paying))

    def meeting(hand: Pattern | Paying | None) -> Booleans:
        if hand is None:
            return np.broadcast_to(True, stage.size)
        if isinstance(hand, Paying):
            lines, places = _lines(stage, paytable.tables[hand.table], deck)
            return np.array([bool(line and line.net > 0) == hand.pays for line in lines])[places]
        kinds, places = _kinds(stage, patterns, ranking, deck)
        return np.array([bool((kind >> patterns.index(hand)) & 1) for kind in kinds])[places]

    by_hand = {hand: meeting(hand) for hand in hands}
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
    """Some kinds, and the place among them of each state's, judged on its example hand."""
    possible = np.flatnonzero(stage.combinations)
    parts = [possible[rows] for rows in slices(len(possible), _STATES_AT_ONCE)]

    def judged(states: Integers) -> tuple[list[Kind], Integers]:
        return classify(patterns, stage.examples(states).hand, ranking, deck)

    place_of: dict[Kind, int] = {0: 0}
    places = np.zeros(stage.size, np.int16)
    by_part = on_all_cores(judged, parts, "Judging the hands")
    for states, (kinds, found) in zip(parts, by_part, strict=True):
        renumbered = [place_of.setdefault(kind, len(place_of)) for kind in kinds]
        places[states] = np.array(renumbered)[found]
    return list(place_of), places
