"""The compiled count of final hands, for every discard of every dealt hand.

A discard's weight on each line is what its ranks alone make, plus a correction for each suit that
can still make a flush. Only one suit can do so in any one draw, so the corrections add up. Each
is found once for a pattern of ranks, and serves all the suitings that share that suit's cards.

A *layer* holds one such part for every discard. The layer of a suit is numbered by the places
of its cards in the hand, as a bit mask, and the last layer is that of the ranks. No layer depends
on the pays, so one pass serves several pay tables.
"""

from typing import NamedTuple

import numpy as np

from ...hands.strength import Array
from ..compiled import kernel
from .best_discard import Prices, best_discard, rough_means
from .draws import count_sets
from .hands import Patterns
from .limbs import carry


class Plan(NamedTuple):
    """The tables that are the same for every hand."""

    plays: Array
    """Rows of a discard, the places of the hand that play (the kept cards and the discards that
    come back) and how many communal cards come from elsewhere."""
    suited: Array
    """Rows of a drawn pattern, the mask of its cards in one suit, and the pattern of the rest."""
    spans: Array
    """The first and last of those rows, by the number of cards drawn and the number in the suit."""
    layers: Array
    """The layers of each suiting, with -1 after the last."""
    ways: Array
    line_of_grade: Array
    limbs: int
    """Enough narrow limbs for the weight of all draws."""
    hand_size: int
    suits: int


@kernel
def count_finals(
    hands: Array,
    suitings: Array,
    weights: Array,
    shares: Array,
    patterns: Patterns,
    plan: Plan,
    prices: Prices,
    choices: Array,
) -> tuple[Array, Array]:
    """For each pay table: the weight on each line, by limb, and how many hands have a tie.

    `hands` holds patterns of ranks, and `suitings` the first and last suiting of each. A policy
    gives each discard its `shares`. If there is room in `choices`, the best discard is taken
    instead, and noted there for each suiting in turn.
    """
    limbs, discards, (tables, lines) = plan.limbs, shares.shape[1], prices.rough.shape
    by_ranks, layers = 1 << hands.shape[1], plan.layers
    ways = np.zeros((by_ranks + 1, discards, limbs, lines), np.int64)
    means, room = np.zeros((by_ranks + 1, tables, discards)), np.zeros((lines, discards))
    grades = np.zeros((len(plan.plays), weights.shape[2]), np.uint8)
    scratch = np.zeros((4, max(len(plan.suited), weights.shape[2])), np.int64)
    totals, ties, noted = np.zeros((tables, limbs, lines), np.int64), np.zeros(tables, np.int64), 0
    for hand in range(len(hands)):
        ranks, share, weight = hands[hand], shares[hand], weights[min(hand, len(weights) - 1)]
        uses = np.zeros(by_ranks + 1, np.int64)
        for suiting in range(suitings[hand, 0], suitings[hand, 1]):
            depth, alike = 0, plan.ways[suiting]
            while layers[suiting, depth] >= 0:
                layer = layers[suiting, depth]
                depth += 1
                uses[layer] += alike
                if uses[layer] > alike:
                    continue
                ways[layer] = 0
                if layer == by_ranks:
                    _rank_layer(ranks, share, weight, patterns, plan, grades, scratch, ways[layer])
                else:
                    _suit_layer(ranks, layer, share, weight, patterns, plan, grades, scratch, ways)
                for discard in range(discards if limbs > 1 else 0):
                    carry(ways[layer, discard])
                if len(choices):
                    rough_means(ways[layer], prices.rough, room, means[layer])
            for table in range(tables if len(choices) else 0):
                best, tied = best_discard(ways, means, layers[suiting, :depth], table, prices, room)
                choices[noted, table] = best
                ties[table] += tied * alike
                for n in range(depth):
                    _add(totals[table], alike, ways[layers[suiting, n], best])
            noted += 1
        for layer in range(0 if len(choices) else by_ranks + 1):
            for discard in range(discards if uses[layer] else 0):
                _add(totals[0], uses[layer] * share[discard], ways[layer, discard])
    return totals, ties


@kernel
def _add(totals: Array, times: int, ways: Array) -> None:
    for limb in range(ways.shape[0]):
        for line in range(ways.shape[1]):
            totals[limb, line] += times * ways[limb, line]


@kernel
def _rank_layer(
    ranks: Array,
    share: Array,
    weight: Array,
    patterns: Patterns,
    plan: Plan,
    grades: Array,
    scratch: Array,
    ways: Array,
) -> None:
    """Count as if no flush could be made, and leave each draw's grade in `grades`."""
    grown, parent, top, first = patterns.grown, patterns.parent, patterns.top, patterns.first
    unsuited, plays, line_of_grade = patterns.unsuited, plan.plays, plan.line_of_grade
    left, sets, final = np.full(13, plan.suits), scratch[0, : weight.shape[1]], scratch[1]
    for rank in ranks:
        left[rank] -= 1
    count_sets(left, patterns, sets)
    for play in range(len(plays)):
        discard, playing, size = plays[play, 0], plays[play, 1], plays[play, 2]
        if not share[discard]:
            continue
        final[0] = 0
        for place in range(len(ranks)):
            if playing >> place & 1:
                final[0] = grown[final[0], ranks[place]]
        for drawn in range(1, first[size + 1]):
            final[drawn] = grown[final[parent[drawn]], top[drawn]]
        for drawn in range(first[size], first[size + 1]):
            grades[play, drawn] = unsuited[final[drawn]]
        for limb in range(len(weight)):
            for drawn in range(first[size], first[size + 1]):
                line = line_of_grade[grades[play, drawn]]
                ways[discard, limb, line] += weight[limb, drawn] * sets[drawn]


@kernel
def _suit_layer(
    ranks: Array,
    layer: int,
    share: Array,
    weight: Array,
    patterns: Patterns,
    plan: Plan,
    grades: Array,
    scratch: Array,
    ways: Array,
) -> None:
    """Move the draws that make a flush in one suit from their ranks' line to the flush's."""
    plays, rows, spans, line_of_grade = plan.plays, plan.suited, plan.spans, plan.line_of_grade
    flushes, most = patterns.suited, len(spans) - 1
    off_suit, dealt, length = np.full(13, plan.suits - 1), 0, 0
    for place, rank in enumerate(ranks):
        if layer >> place & 1:
            dealt, length = dealt | 1 << rank, length + 1
        else:
            off_suit[rank] -= 1
    fewest = max(plan.hand_size - length, 0)
    count_sets(off_suit, patterns, scratch[0, : patterns.first[most - fewest + 1]])

    # List the draws that can happen, those with the most cards of the suit first.
    reach, listed = np.zeros((most + 1, most + 2), np.int64), 0
    for size in range(fewest, most + 1):
        reach[size, size + 1] = listed
        for in_suit in range(size, fewest - 1, -1):
            for row in range(spans[size, in_suit, 0], spans[size, in_suit, 1]):
                sets = scratch[0, rows[row, 2]]
                scratch[1, listed], scratch[2, listed] = rows[row, 0], rows[row, 1]
                scratch[3, listed] = sets
                listed += (sets != 0) & (rows[row, 1] & dealt == 0)
            reach[size, in_suit] = listed

    for play in range(len(plays)):
        discard, playing, size = plays[play, 0], plays[play, 1] & layer, plays[play, 2]
        held, needed = 0, plan.hand_size
        for place in range(len(ranks)):
            held |= (playing >> place & 1) << ranks[place]
            needed -= playing >> place & 1
        for limb in range(len(weight) if needed <= size and share[discard] else 0):
            for n in range(reach[size, size + 1], reach[size, max(needed, 0)]):
                drawn = scratch[1, n]
                plain, moved = grades[play, drawn], weight[limb, drawn] * scratch[3, n]
                best = max(plain, flushes[held | scratch[2, n]])
                ways[layer, discard, limb, line_of_grade[plain]] -= moved
                ways[layer, discard, limb, line_of_grade[best]] += moved
