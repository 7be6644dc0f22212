"""The layers of the bank's hand, for every discard of every dealt pattern of ranks.

First count, line by line, the banks that have each small set of cards among them. The banks that
have given discards and no other dealt card then follow by inclusion and exclusion over the hand.
Both steps are sums, so they can be taken one layer at a time. A layer sees a set of cards only as
the ranks in its suit and the pattern of the rest, which keeps the first table small.
"""

from typing import NamedTuple

import numpy as np

from ...arrays import Bytes, Integers
from ...cards.code import RANK_COUNT
from ...cards.masks import LENGTH
from ..compiled import inner_kernel, kernel
from .best_discard import Prices, Totals, add_best
from .discards import Part
from .layers import Layers, Plays, Sheet, start_hand
from .patterns import Patterns


class Containing(NamedTuple):
    """For each kind of layer, its share of the banks that have a given set of cards."""

    first: Integers
    rows: Integers
    """By the layer's number of suits and the set's ranks in the first of them: the first row and
    the number of rows, one for each pattern of the other cards. No bank has a later pattern."""
    banks: Integers
    """By row and line."""


@kernel
def add_banks(
    suits: int,
    masks: Integers,
    others: int,
    other_suits: int,
    patterns: Patterns,
    line_of_grade: Bytes,
    containing: Containing,
) -> None:
    """Add the banks that have just one of these masks in a suit, and `others` cards of so many
    other suits, for the layers that are about `suits` suits."""
    first, last = patterns.first[others], patterns.first[others + 1]
    banks = np.zeros((last, containing.banks.shape[1]), np.int64)
    whole, ranks = np.zeros(last, np.uint32), np.zeros(last, np.uint32)
    for mask in masks:
        whole[0] = 0
        for rank in range(RANK_COUNT):
            if (mask >> rank) & 1:
                whole[0] = patterns.grown[whole[0], rank]
        for rest in range(1, last):
            parent, top = patterns.parent[rest], patterns.top[rest]
            whole[rest], ranks[rest] = (
                patterns.grown[whole[parent], top],
                ranks[parent] | (1 << top),
            )
        banks.fill(0)
        for rest in range(first, last):
            plain = patterns.unsuited[whole[rest]]
            flush = max(plain, patterns.suited[mask])
            if suits == 0:
                banks[rest, line_of_grade[plain]] += 1
            elif suits == 1:
                banks[rest, line_of_grade[plain]] -= 1
                banks[rest, line_of_grade[flush]] += 1
            else:
                # The layers of the two suits have each moved this bank. Undo the lesser move.
                lesser = min(flush, max(plain, patterns.suited[ranks[rest]]))
                banks[rest, line_of_grade[lesser]] -= 1
                banks[rest, line_of_grade[plain]] += 1
        _total_over_smaller_patterns(others, other_suits, patterns, banks)
        _add_to_subsets(suits, mask, banks, containing)


@inner_kernel
def _total_over_smaller_patterns(
    size: int, suits: int, patterns: Patterns, banks: Integers
) -> None:
    """From the count for one set of each pattern of `size` cards, find that for one set of each
    smaller pattern. Adding a card in every way meets each full set once for each missing card."""
    for smaller in range(size - 1, -1, -1):
        for pattern in range(patterns.first[smaller], patterns.first[smaller + 1]):
            for rank in range(RANK_COUNT):
                cards, grown = suits - patterns.counts[pattern, rank], patterns.grown[pattern, rank]
                if cards > 0 and grown != 0:
                    for line in range(banks.shape[1]):
                        banks[pattern, line] += cards * banks[grown, line]
            for line in range(banks.shape[1]):
                banks[pattern, line] //= size - smaller


@inner_kernel
def _add_to_subsets(suits: int, mask: int, banks: Integers, containing: Containing) -> None:
    subset = mask
    while True:
        first = containing.first[suits, subset]
        for rest in range(min(containing.rows[suits, subset], len(banks))):
            for line in range(banks.shape[1]):
                containing.banks[first + rest, line] += banks[rest, line]
        if subset == 0:
            return
        subset = (subset - 1) & mask


@kernel
def count_fed_banks(
    part: Part,
    patterns: Patterns,
    layers: Layers,
    containing: Containing,
    plays: Plays,
    weights: Integers,
    prices: Prices,
    banks: Integers,
    sheet: Sheet,
    totals: Totals,
) -> None:
    """Add the part's hands to the totals. `weights` gives that of one bank by how many of the
    player's discards it has, and `banks` is scratch, by set of places and line."""
    for hand, shape in enumerate(part.shapes):
        first, count = layers.first[shape], layers.first[shape + 1] - layers.first[shape]
        start_hand(part.ranks[hand], count, patterns, sheet)
        for layer in range(count):
            _look_up(first + layer, layers, containing, sheet, banks)
            _exclude_other_cards(banks)
            ways = sheet.ways[layer, 0]
            for play, returned in enumerate(plays.returned):
                weight = weights[LENGTH[returned]]
                if weight != 0:
                    for line in range(len(ways)):
                        ways[line, plays.discard[play]] += weight * banks[returned, line]
        add_best(shape, part.first_class[hand], layers, prices, sheet, totals)


@inner_kernel
def _look_up(
    layer: int, layers: Layers, containing: Containing, sheet: Sheet, banks: Integers
) -> None:
    """For each set of the hand's places, the layer's share of the banks that have those cards."""
    suits, in_suit = layers.suits[layer], layers.in_suit[layer]
    # Two flushes fill the bank, so it has no card of a third suit.
    outside = ~(in_suit | layers.in_second_suit[layer]) if suits == 2 else 0
    for places in range(len(banks)):
        mask, rest = sheet.mask_of[places & in_suit], sheet.pattern_of[places & ~in_suit]
        if (places & outside) == 0 and rest < containing.rows[suits, mask]:
            found = containing.banks[containing.first[suits, mask] + rest]
            for line in range(len(found)):
                banks[places, line] = found[line]
        else:
            for line in range(banks.shape[1]):
                banks[places, line] = 0


@inner_kernel
def _exclude_other_cards(banks: Integers) -> None:
    """Turn the banks that have at least a set of the hand's cards into those with just that set."""
    card = 1
    while card < len(banks):
        for start in range(0, len(banks), 2 * card):
            without = banks[start : start + card].flat
            with_card = banks[start + card : start + 2 * card].flat
            for cell in range(len(without)):
                without[cell] -= with_card[cell]
        card *= 2
