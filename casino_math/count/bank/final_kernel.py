"""The layers of the final hand, for every discard of every dealt pattern of ranks.

A final hand has fewer cards than two flushes need, so each layer is about one suit at most.
"""

from typing import NamedTuple

import numpy as np

from ...arrays import Bytes, Integers
from ...cards.masks import LENGTH
from ..compiled import inner_kernel, kernel
from .best_discard import Prices, Totals, add_best, add_by_policy
from .discards import Part
from .draws import count_sets
from .layers import Layers, Plays, Sheet, start_hand
from .patterns import Indexes, Patterns


class SuitedDraws(NamedTuple):
    """Every drawn pattern, split in every way into the cards of one suit and the rest."""

    pattern: Indexes
    mask: Indexes
    off_suit: Indexes
    """By row: the whole pattern, its ranks in the suit, and the pattern of the rest."""
    first: Indexes
    last: Indexes
    """By the number of cards drawn and the number in the suit, the range of rows."""


class Plan(NamedTuple):
    """What is the same for every hand."""

    plays: Plays
    suited: SuitedDraws
    line_of_grade: Bytes
    communal: int
    hand_size: int
    suits: int


class Scratch(NamedTuple):
    left: Integers
    """By rank, the cards that may be drawn."""
    sets: Integers
    finals: Indexes
    """By drawn pattern: the sets of those cards that have it, and the final pattern."""
    grades: Bytes
    """By play and drawn pattern, the grade that the ranks make."""
    pattern: Indexes
    mask: Indexes
    weight: Integers
    """A list of the suited draws that can happen: by size, with the most cards of the suit first.
    The weights are by limb too."""
    reach: Indexes
    """By size and cards of the suit, where the draws with at least so many end in that list."""


@kernel
def count_finals(
    part: Part,
    weights: Integers,
    patterns: Patterns,
    layers: Layers,
    plan: Plan,
    prices: Prices,
    scratch: Scratch,
    sheet: Sheet,
    totals: Totals,
) -> None:
    """Add the part's hands to the totals. `weights` are those of `Draws`, for this part."""
    for hand, shape in enumerate(part.shapes):
        ranks, shares = part.ranks[hand], part.shares[hand]
        weight = weights[min(hand, len(weights) - 1)]
        first, count = layers.first[shape], layers.first[shape + 1] - layers.first[shape]
        start_hand(ranks, count, patterns, sheet)
        _rank_layer(ranks, shares, weight, patterns, plan, scratch, sheet)
        for layer in range(1, count):
            in_suit = layers.in_suit[first + layer]
            _list_suited_draws(ranks, in_suit, weight, patterns, plan, scratch, sheet)
            _suit_layer(layer, in_suit, shares, patterns, plan, scratch, sheet)
        if part.is_free:
            add_best(shape, part.first_class[hand], layers, prices, sheet, totals)
        else:
            add_by_policy(shape, shares, layers, sheet, totals)


@inner_kernel
def _rank_layer(
    ranks: Integers,
    shares: Integers,
    weight: Integers,
    patterns: Patterns,
    plan: Plan,
    scratch: Scratch,
    sheet: Sheet,
) -> None:
    """Count as if no flush could be made, and leave each draw's grade in `scratch.grades`."""
    plays, finals, ways = plan.plays, scratch.finals, sheet.ways[0]
    scratch.left[:] = plan.suits
    for rank in ranks:
        scratch.left[rank] -= 1
    count_sets(scratch.left, patterns, scratch.sets)
    for play, discard in enumerate(plays.discard):
        if shares[discard] == 0:
            continue
        size = plan.communal - LENGTH[plays.returned[play]]
        first, last = np.uint32(patterns.first[size]), np.uint32(patterns.first[size + 1])
        finals[0] = sheet.pattern_of[plays.kept[play] | plays.returned[play]]
        for drawn in range(np.uint32(1), last):
            finals[drawn] = patterns.grown[finals[patterns.parent[drawn]], patterns.top[drawn]]
        for drawn in range(first, last):
            scratch.grades[play, drawn] = patterns.unsuited[finals[drawn]]
        for limb in range(len(weight)):
            for drawn in range(first, last):
                line = plan.line_of_grade[scratch.grades[play, drawn]]
                ways[limb, line, discard] += weight[limb, drawn] * scratch.sets[drawn]


@inner_kernel
def _list_suited_draws(
    ranks: Integers,
    in_suit: int,
    weight: Integers,
    patterns: Patterns,
    plan: Plan,
    scratch: Scratch,
    sheet: Sheet,
) -> None:
    """List the draws that could fill the suit, each with the weight of all its sets of cards."""
    suited, dealt = plan.suited, sheet.mask_of[in_suit]
    scratch.left[:] = plan.suits - 1
    for place, rank in enumerate(ranks):
        if not (in_suit >> place) & 1:
            scratch.left[rank] -= 1
    fewest = max(plan.hand_size - LENGTH[in_suit], 0)
    count_sets(scratch.left, patterns, scratch.sets[: patterns.first[plan.communal - fewest + 1]])
    listed = 0
    for size in range(fewest, plan.communal + 1):
        scratch.reach[size, size + 1] = listed
        for cards in range(size, fewest - 1, -1):
            for row in range(suited.first[size, cards], suited.last[size, cards]):
                drawn, mask = suited.pattern[row], suited.mask[row]
                sets = scratch.sets[suited.off_suit[row]]
                if sets != 0 and (mask & dealt) == 0:
                    scratch.pattern[listed], scratch.mask[listed] = drawn, mask
                    for limb in range(len(weight)):
                        scratch.weight[limb, listed] = weight[limb, drawn] * sets
                    listed += 1
            scratch.reach[size, cards] = listed


@inner_kernel
def _suit_layer(
    layer: int,
    in_suit: int,
    shares: Integers,
    patterns: Patterns,
    plan: Plan,
    scratch: Scratch,
    sheet: Sheet,
) -> None:
    """Move the draws that make a flush in one suit from their ranks' line to the flush's."""
    plays, line_of_grade = plan.plays, plan.line_of_grade
    for play, discard in enumerate(plays.discard):
        playing = (plays.kept[play] | plays.returned[play]) & in_suit
        needed = max(plan.hand_size - LENGTH[playing], 0)
        size = plan.communal - LENGTH[plays.returned[play]]
        if needed > size or shares[discard] == 0:
            continue
        own, grades = np.uint32(sheet.mask_of[playing]), scratch.grades[play]
        for limb in range(len(scratch.weight)):
            ways, weight = sheet.ways[layer, limb, :, discard], scratch.weight[limb]
            for row in range(scratch.reach[size, size + 1], scratch.reach[size, needed]):
                plain, moved = grades[scratch.pattern[row]], weight[row]
                best = max(plain, patterns.suited[own | scratch.mask[row]])
                ways[line_of_grade[plain]] -= moved
                ways[line_of_grade[best]] += moved
