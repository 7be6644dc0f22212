"""The compiled search for the banks that a hand folds, when two cards are drawn.

For one hand the unseen cards form a graph: the edge between two cards is what the hand gains with
them. A bank is a set of vertices, and its worth is the sum of its edges. Cards with the same edges
form a *group*, and hands with the same graph of groups are searched once.
"""

import numpy as np

from ...hands.strength import Array
from ..compiled import kernel
from .hands import Patterns

_PRIME = 2**31 - 1


@kernel
def grade_draws(hands: Array, pack: Array, patterns: Patterns, grades: Array) -> None:
    """For each hand, the grade that it makes with each two of the unseen cards."""
    grown, unsuited, suited = patterns.grown, patterns.unsuited, patterns.suited
    ranks, suits = np.zeros((2, len(pack)), np.int64)
    for hand in range(len(hands)):
        masks, pattern, made, unseen = np.zeros(4, np.int64), 0, 0, 0
        for card in hands[hand]:
            masks[card // 13] |= 1 << card % 13
            pattern, made = grown[pattern, card % 13], max(made, suited[masks[card // 13]])
        for card in pack:
            if not masks[card // 13] >> card % 13 & 1:
                ranks[unseen], suits[unseen], unseen = card % 13, card // 13, unseen + 1
        for x in range(unseen):
            with_x = masks[suits[x]] | 1 << ranks[x]
            for y in range(x):
                with_y = (with_x if suits[x] == suits[y] else masks[suits[y]]) | 1 << ranks[y]
                plain = unsuited[grown[grown[pattern, ranks[x]], ranks[y]]]
                best = max(made, plain, suited[with_x], suited[with_y])
                grades[hand, x, y] = grades[hand, y, x] = best


@kernel
def group_cards(edges: Array, graph: Array, group_of: Array) -> int:
    """Merge the cards that play the same part, and return the number of groups.

    `graph` gets their sizes in row 0, then the edges between them, a row to a group. They are
    ordered by their edges alone, which helps equal graphs to look equal. No count depends on that.
    """
    leader, size, inner = np.zeros((3, len(edges)), np.int64)
    groups = 0
    for card in range(len(edges)):
        for group in range(groups):
            first = leader[group]
            for other in range(len(edges)):
                if edges[card, other] != edges[first, other] and other != card and other != first:
                    break
            else:
                group_of[card], inner[group] = group, edges[card, first]
                break
        else:
            group_of[card], leader[groups], groups = groups, card, groups + 1
        size[group_of[card]] += 1
    marks = np.zeros((4, groups), np.int64)
    for a in range(groups):
        marks[0, a] = size[a] << 8 | inner[a]
    for turn in range(1, 4):
        for a in range(groups):
            marks[turn, a] = marks[turn - 1, a]
            for b in range(groups):
                edge = (marks[turn - 1, b] * 257 + edges[leader[a], leader[b]] + 1) % _PRIME
                marks[turn, a] += edge * edge % _PRIME * edge % _PRIME * (a != b)
    place = np.zeros(groups, np.int64)
    for a in range(groups):
        for b in range(groups):
            place[a] += marks[3, b] < marks[3, a] or (marks[3, b] == marks[3, a] and b < a)
    for a in range(groups):
        graph[0, place[a]] = size[a]
        for b in range(groups):
            graph[place[a] + 1, place[b]] = inner[a] if a == b else edges[leader[a], leader[b]]
    for card in range(len(edges)):
        group_of[card] = place[group_of[card]]
    return groups


@kernel
def add_folded(grades: Array, group_of: Array, banks: Array, hands: int, folded: Array) -> None:
    """Add to `folded`, by grade, the `banks` folded with a draw from each two groups."""
    for x in range(len(grades)):
        for y in range(x):
            folded[grades[x, y]] += hands * banks[group_of[x], group_of[y]]


@kernel
def search_banks(
    sizes: Array, edges: Array, bank: int, even: int, folds_ties: bool, folded: Array
) -> int:
    """Add to `folded`, by their two groups, the draws of each bank that gains less than `even`.

    Returns how many banks come to exactly `even`. No gain is negative, so a part of a bank that is
    already too good ends the search. It ends soonest if the groups that gain most come first.
    """
    groups = len(sizes)
    room = np.zeros(groups + 1, np.int64)
    for a in range(groups - 1, -1, -1):
        room[a] = room[a + 1] + sizes[a]
    # By the number of cards chosen so far: the next card's group, how many of that group it makes,
    # the ways to choose the cards, their gain, and the folded banks that hold them.
    group, run, ways, gain, found = np.zeros((5, bank + 1), np.int64)
    offer = np.zeros((bank + 1, groups), np.int64)  # what a card of each group would add
    ways[0], run[0], chosen, ties = 1, 1, 0, 0
    while True:
        now = group[chosen]
        if now == groups or room[now] - run[chosen] + 1 < bank - chosen:
            if chosen == 0:
                return ties
            banks, chosen = found[chosen], chosen - 1
            now = group[chosen]
        else:
            banks, total = 0, gain[chosen] + offer[chosen, now]
            if total <= even and run[chosen] <= sizes[now]:
                sets = ways[chosen] * (sizes[now] - run[chosen] + 1)
                if run[chosen] > 1:
                    sets //= run[chosen]
                if chosen == bank - 1:
                    banks = sets * (total < even or folds_ties)
                    ties += sets * (total == even)
                else:
                    least = even + 1
                    for other in range(now, groups):
                        offer[chosen + 1, other] = offer[chosen, other] + edges[now, other]
                        least = min(least, offer[chosen + 1, other])
                    if total + least * (bank - chosen - 1) <= even:
                        chosen += 1
                        group[chosen], run[chosen] = now, run[chosen - 1] + 1
                        ways[chosen], gain[chosen], found[chosen] = sets, total, 0
                        continue
        if banks:
            found[chosen] += banks
            for earlier in range(chosen):
                folded[group[earlier], now] += banks
        group[chosen], run[chosen] = now + 1, 1


@kernel
def weigh_banks(
    kept: Array, banks: Array, draws: Array, patterns: Patterns, gains: Array, even: int
) -> Array:
    """For each hand and its bank, the sum of `gains` by grade over all draws, or once that passes
    `even`, some larger number. Each row of `draws` holds places in the bank."""
    grown, unsuited, suited = patterns.grown, patterns.unsuited, patterns.suited
    totals = np.zeros(len(kept), np.int64)
    for deal in range(len(kept)):
        start = held = 0
        for card in kept[deal]:
            start, held = grown[start, card % 13], held | 1 << card
        ranks = banks[deal] % 13
        for draw in range(len(draws)):
            pattern, cards = start, held
            for n in range(draws.shape[1]):
                pattern = grown[pattern, ranks[draws[draw, n]]]
                cards |= 1 << banks[deal, draws[draw, n]]
            best = unsuited[pattern]
            for suit in range(4):
                best = max(best, suited[cards >> 13 * suit & 0x1FFF])
            totals[deal] += gains[best]
            if totals[deal] > even:
                break
    return totals
