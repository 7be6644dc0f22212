"""The best five of seven cards, counted by icepool. Prints the ways to each hand as JSON.

Each suit is a deck of ranks, and each way to split seven cards among the suits is one deal. That
is much faster in icepool than one deck of 52 cards.
"""

import json
from collections import Counter
from itertools import product

from icepool import Deck, MultisetEvaluator, Order, UnsupportedOrder

ACE = 14


class BestHand(MultisetEvaluator):
    """The first suit is the longest, so only it can make a flush."""

    def initial_state(self, order, outcomes, *sizes):
        if order != Order.Descending:
            raise UnsupportedOrder
        return (0, 0), (0, False), (0, False), sizes[0] >= 5

    def next_state(self, state, order, rank, *counts):
        sets, run, suited_run, flush = state
        sets = tuple(sorted((*sets, sum(counts)), reverse=True)[:2])
        return sets, _run(run, rank, sum(counts)), _run(suited_run, rank, flush * counts[0]), flush

    def final_outcome(self, state, order, outcomes, *sizes):
        sets, run, suited_run, flush = state
        hands = {
            "straight flush": sum(suited_run) >= 5,
            "four of a kind": sets[0] == 4,
            "full house": sets >= (3, 2),
            "flush": flush,
            "straight": sum(run) >= 5,
            "three of a kind": sets[0] == 3,
            "two pair": sets == (2, 2),
            "pair": sets[0] == 2,
            "no paying hand": True,
        }
        return next(name for name, made in hands.items() if made)


def _run(run, rank, held):
    """The ranks in a row down to this one (five stays five), and whether there is an ace."""
    length, ace = run
    if length >= 5:
        return 5, False
    return length + 1 if held else 0, bool(held) if rank == ACE else ace


if __name__ == "__main__":
    suit, evaluator, ways = Deck(range(2, ACE + 1)), BestHand(), Counter()
    splits = Counter(tuple(sorted(s)[::-1]) for s in product(range(8), repeat=4) if sum(s) == 7)
    for split, orders in splits.items():
        for hand, count in evaluator(*(suit.deal(cards) for cards in split)).items():
            ways[hand] += count * orders
    print(json.dumps(ways))
