"""The compiled loops. Each works on a run of boards, and is called from several threads at once.

Their tables of slots and places are unsigned, which spares every look-up a test for a negative
index.
"""

import numpy as np

from ...arrays import Booleans, Integers
from ..compiled import kernel

BOARD_BEFORE, CARD_TYPE, CARDS_LEFT, BOARD_AFTER, MOVE = range(5)
"""The columns of a link's edges."""
WINS, TIES, LOSSES = range(3)


@kernel
def number_states(
    ways: Integers, symmetry: Integers, first_alike: Integers, places: Integers
) -> tuple[Integers, Integers]:
    """Give a state to each slot that can occur and is the first of those alike, and fill in
    `places`. Returns each state's slot, and the number of states on each board."""
    boards, slots = ways.shape
    slot_of_state = np.empty(boards * slots, np.uint16)
    counts = np.empty(boards, np.int64)
    states = 0
    for board in range(boards):
        first, start = first_alike[symmetry[board]], states
        for slot in range(slots):
            if ways[board, slot] == 0:
                places[board, slot] = 0
            elif first[slot] < slot:
                places[board, slot] = places[board, first[slot]]
            else:
                places[board, slot] = states - start
                slot_of_state[states] = slot
                states += 1
        counts[board] = states - start
    return slot_of_state[:states], counts


@kernel
def carry(
    edges: Integers,
    moves: Integers,
    starts: Integers,
    slot_of_state: Integers,
    copies: Integers,
    starts_after: Integers,
    places_after: Integers,
    given: Integers,
    sums: Integers,
    forward: bool,
) -> None:
    """Add `given` to `sums` across these edges, once for each card that takes the edge."""
    for edge in edges:
        start, stop = starts[edge[BOARD_BEFORE]], starts[edge[BOARD_BEFORE] + 1]
        start_after = starts_after[edge[BOARD_AFTER]]
        slots, move = slot_of_state[start:stop], moves[edge[MOVE]]
        places = places_after[edge[BOARD_AFTER]]
        left, in_hand = edge[CARDS_LEFT], copies[edge[CARD_TYPE]]
        if forward:
            before, after = given[start:stop], sums[start_after:]
            for state in range(len(slots)):
                slot = slots[state]
                after[places[move[slot]]] += (left - in_hand[slot]) * before[state]
        else:
            before, after = sums[start:stop], given[start_after:]
            for state in range(len(slots)):
                slot = slots[state]
                before[state] += (left - in_hand[slot]) * after[places[move[slot]]]


@kernel
def tiers_present(tiers: Integers, ways: Integers, tier_count: int) -> Booleans:
    """By board and tier, whether the dealer can have a hand of that tier."""
    present = np.zeros((len(tiers), tier_count), np.bool_)
    for board in range(len(tiers)):
        for slot in range(tiers.shape[1]):
            if ways[board, slot]:
                present[board, tiers[board, slot]] = True
    return present


@kernel
def count_showdowns(
    starts: Integers,
    slot_of_state: Integers,
    places: Integers,
    player_strengths: Integers,
    player_order: Integers,
    player_subsets: Integers,
    signs: Integers,
    dealer_strengths: Integers,
    dealer_order: Integers,
    dealer_subsets: Integers,
    repeats: Integers,
    dealer_ways: Integers,
    dealer_tiers: Integers,
    subset_ways: Integers,
    has_tier: Booleans,
    counts: Integers,
) -> None:
    """Fill in `counts`: for each board, each tier that it has and each of its states, the dealer's
    hands of that tier that the player beats, ties and loses to.

    Both sides' slots are taken from the weakest up. `passed` counts, for each set of cards, the
    dealer's hands so far that contain it. Those that avoid the player's cards follow by
    inclusion-exclusion over the subsets of those cards.
    """
    passed = np.empty(subset_ways.shape[1], np.int32)
    players = np.empty(player_order.shape[1], np.uint16)
    dealers = np.empty(dealer_order.shape[1], np.uint16)
    row = 0
    for board in range(len(places)):
        slots = slot_of_state[starts[board] : starts[board + 1]]
        place, strength = places[board], player_strengths[board]
        against, ways, shared = dealer_strengths[board], dealer_ways[board], subset_ways[board]
        states = 0
        for slot in player_order[board]:
            players[states] = slot
            states += slots[place[slot]] == slot
            if states == len(slots):
                break
        for tier in range(has_tier.shape[1]):
            if not has_tier[board, tier]:
                continue
            hands = 0
            for slot in dealer_order[board]:
                dealers[hands] = slot
                hands += (ways[slot] > 0) & (dealer_tiers[board, slot] == tier)
            passed[:] = 0
            found = counts[row : row + states]
            row += states
            hand = first = 0
            while first < states:
                level, last = strength[players[first]], first + 1
                while last < states and strength[players[last]] == level:
                    last += 1
                for result in (WINS, TIES):
                    while hand < hands and against[dealers[hand]] < level + result:
                        _add_hand(dealers[hand], dealer_subsets, repeats, ways, shared, passed)
                        hand += 1
                    for player in range(first, last):
                        slot = players[player]
                        found[place[slot], result] = _avoiding(slot, player_subsets, signs, passed)
                first = last
            for rest in range(hand, hands):
                _add_hand(dealers[rest], dealer_subsets, repeats, ways, shared, passed)
            for state in range(states):
                in_all = _avoiding(slots[state], player_subsets, signs, passed)
                found[state, LOSSES] = in_all - found[state, TIES]
                found[state, TIES] -= found[state, WINS]


@kernel
def _add_hand(
    slot: int,
    subsets: Integers,
    repeats: Integers,
    ways: Integers,
    subset_ways: Integers,
    passed: Integers,
) -> None:
    """The slot's hands are spread evenly over the sets of cards that fill each of its subsets."""
    for column in range(subsets.shape[1]):
        subset = subsets[slot, column]
        hands = np.uint32(ways[slot] * repeats[slot, column])
        passed[subset] += hands // np.uint32(subset_ways[subset])


@kernel
def _avoiding(slot: int, subsets: Integers, signs: Integers, passed: Integers) -> int:
    hands = 0
    for column in range(len(signs)):
        hands += signs[column] * passed[subsets[slot, column]]
    return hands


@kernel
def settle(
    starts: Integers,
    has_tier: Booleans,
    counts: Integers,
    labels: Integers,
    by_cell: Integers,
    by_state: Integers,
    forward: bool,
) -> None:
    """Add `by_state` times the counts to `by_cell`, or going back, the other way about. `by_cell`
    is by tier, label of the player's hand and result."""
    row = 0
    for board in range(len(has_tier)):
        start, stop = starts[board] - starts[0], starts[board + 1] - starts[0]
        label, numbers = labels[start:stop], by_state[start:stop]
        for tier in range(has_tier.shape[1]):
            if not has_tier[board, tier]:
                continue
            found, cells = counts[row : row + len(numbers)], by_cell[tier]
            row += len(numbers)
            if forward:
                for state in range(len(numbers)):
                    reach, cell = numbers[state], label[state]
                    for result in range(3):
                        cells[cell, result] += reach * found[state, result]
            else:
                for state in range(len(numbers)):
                    total, cell = numbers[state], label[state]
                    for result in range(3):
                        total += cells[cell, result] * found[state, result]
                    numbers[state] = total
