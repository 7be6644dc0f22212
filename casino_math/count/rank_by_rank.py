"""Every deal of one or more hands, merged into the few that a table's lines can tell apart.

The deck is dealt one rank at a time, from the ace down. A part-dealt round is known by the cards
that each hand still needs and by the state of each reader's machine. Rounds that agree in those,
or would if like suits changed places, go on as one, with their ways added.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations
from math import comb, prod
from typing import NamedTuple

import numpy as np

from ..arrays import BigIntegers, Integers
from ..cards.code import SUIT_COUNT, card_of
from ..cards.deck import Deck
from ..distinct import distinct_rows
from ..errors import InputError
from ..hands.patterns import Suits
from .automata import START, Automaton

MOST_AT_ONCE = 12_000_000
"""Part-dealt rounds at one rank, before they are merged. Each takes about 100 bytes."""
MOST_IN_ALL = 150_000_000
"""The same over a whole count, which then takes about a minute."""
_NO_CARD = 127

Ways = Integers | BigIntegers
Swap = tuple[int, ...]
"""The suit that each suit changes places with."""


class Reader(NamedTuple):
    """A machine, and the pile that it reads."""

    hands: tuple[int, ...]
    suits: frozenset[int]
    sees_wild_ranks: bool
    machine: Automaton


class Budget:
    """Refuses a count as soon as it is seen to be too long."""

    def __init__(self) -> None:
        self.spent = 0

    def spend(self, rounds: int, ranks_left: int) -> None:
        self.spent += rounds
        if rounds > MOST_AT_ONCE or self.spent + rounds * ranks_left // 2 > MOST_IN_ALL:
            raise InputError(
                "this table cannot be counted in a minute and 2 GB: its lines tell too many deals "
                "apart. Use fewer cards, or fewer lines that name a suit or a colour."
            )


class _Shares(NamedTuple):
    """The ways to share the cards of one rank among the hands."""

    counts: Integers
    """By share, hand and suit."""
    ways: BigIntegers


def merged_deals(
    naturals: Sequence[int],
    of_wild_ranks: Sequence[int],
    readers: Sequence[Reader],
    words: set[Suits],
    deck: Deck,
    budget: Budget,
) -> tuple[list[Integers], Ways]:
    """Deals of hands with so many natural cards and so many of wild ranks, and no jokers: each
    hand's cards by deal and card, and the ways that each deal stands for.

    `words` are all that the lines say of suits.
    """
    in_deck = Counter(deck.cards)
    ranks = deck.ranks[::-1]
    copies = [tuple(in_deck[card_of(rank, suit)] for suit in range(SUIT_COUNT)) for rank in ranks]
    needs = _Needs(naturals, of_wild_ranks)
    swaps = _swaps(readers, words, deck)
    left: Integers = np.array([needs.at_first])
    states: list[Integers] = [np.array([START]) for _ in readers]
    ways: Ways = np.ones(1, np.int64)
    history = []
    for step, rank in enumerate(ranks):
        is_wild = rank in deck.wild_ranks
        piles = tuple((r.hands, r.suits) for r in readers if r.sees_wild_ranks or not is_wild)
        shares = _shares(copies[step], tuple(of_wild_ranks if is_wild else naturals), piles)
        later = zip(ranks[step + 1 :], copies[step + 1 :], strict=True)
        to_come = sum(sum(cards) for other, cards in later if (other in deck.wild_ranks) == is_wild)
        fitting = list(needs.fitting(left, shares.counts.sum(axis=2), is_wild, to_come))
        budget.spend(sum(len(rows) * len(some) for rows, some in fitting), len(ranks) - step)
        parent = np.concatenate([np.repeat(rows, len(some)) for rows, some in fitting])
        share = np.concatenate([np.tile(some, len(rows)) for rows, some in fitting])

        left = left[parent] - needs.taken(shares.counts.sum(axis=2), is_wild)[share]
        states = [
            _moved(reader, step, state, shares.counts, is_wild, parent, share)
            for reader, state in zip(readers, states, strict=True)
        ]
        alike = [pairs for swap, pairs in swaps if _keeps_cards(swap, copies[step + 1 :])]
        kept, merged_into = distinct_rows([left, *_in_order(states, alike)], len(left))

        # No round has more ways than there are to deal each hand from the cards so far.
        dealt = sum(map(sum, copies[: step + 1]))
        most = prod(comb(dealt, min(size, dealt // 2)) for size in needs.sizes)
        exact = np.int64 if most < 2**63 else object
        unmerged = ways.astype(exact)[parent] * shares.ways.astype(exact)[share]
        ways = np.zeros(len(kept), exact)
        np.add.at(ways, merged_into, unmerged)
        left, states = left[kept], [state[kept] for state in states]
        history.append((rank, shares.counts, parent[kept], share[kept]))
    return _examples(history, needs.sizes), ways


class _Needs:
    """The natural cards and the cards of wild ranks that each hand still needs, as one number."""

    def __init__(self, naturals: Sequence[int], of_wild_ranks: Sequence[int]) -> None:
        self.sizes = [a + b for a, b in zip(naturals, of_wild_ranks, strict=True)]
        self._shape = [cards + 1 for cards in (*naturals, *of_wild_ranks)]
        self.at_first = prod(self._shape) - 1

    def _hands(self, is_wild: bool) -> slice:
        return slice(len(self.sizes), None) if is_wild else slice(len(self.sizes))

    def taken(self, cards: Integers, is_wild: bool) -> Integers:
        """What each share takes from the number. `cards` is by share and hand."""
        units = [prod(self._shape[place + 1 :]) for place in range(len(self._shape))]
        return np.asarray(cards @ units[self._hands(is_wild)], np.int32)

    def fitting(
        self, left: Integers, cards: Integers, is_wild: bool, to_come: int
    ) -> Iterator[tuple[Integers, Integers]]:
        """Sets of rounds, each with the shares after which it can still be completed."""
        for number in np.flatnonzero(np.bincount(left)):
            after = np.array(np.unravel_index(number, self._shape)[self._hands(is_wild)]) - cards
            fits = (after >= 0).all(axis=1) & (after.sum(axis=1) <= to_come)
            yield (
                np.flatnonzero(left == number).astype(np.int32),
                np.flatnonzero(fits).astype(np.int32),
            )


@lru_cache(maxsize=64)
def _shares(
    copies: tuple[int, ...],
    sizes: tuple[int, ...],
    piles: tuple[tuple[tuple[int, ...], frozenset[int]], ...],
) -> _Shares:
    """One share of each sort that the piles tell apart, given a rank's cards in each suit."""
    counts, ways = np.zeros((1, len(sizes), SUIT_COUNT), np.int8), np.ones(1, object)
    for suit, cards in enumerate(copies):
        binomials = np.array([[comb(n, k) for k in range(cards + 1)] for n in range(cards + 1)])
        for hand, size in enumerate(sizes):
            undealt = cards - counts[:, :, suit].sum(axis=1)
            most = np.minimum(undealt, size - counts[:, hand].sum(axis=1))
            parent, taken = np.nonzero(np.arange(cards + 1) <= most[:, None])
            counts, ways = counts[parent], ways[parent] * binomials[undealt[parent], taken]
            counts[:, hand, suit] = taken
    seen = [*counts.sum(axis=2).T, *(_in_pile(counts, *pile) for pile in set(piles))]
    kept, merged_into = distinct_rows(seen, len(counts))
    merged = np.zeros(len(kept), object)
    np.add.at(merged, merged_into, ways)
    return _Shares(counts[kept], merged)


def _in_pile(counts: Integers, hands: tuple[int, ...], suits: frozenset[int]) -> Integers:
    return np.asarray(counts[:, list(hands)][:, :, list(suits)].sum(axis=(1, 2)))


def _moved(
    reader: Reader,
    step: int,
    states: Integers,
    counts: Integers,
    is_wild: bool,
    parent: Integers,
    share: Integers,
) -> Integers:
    """The reader's state after each pair of a round and a share."""
    moves = reader.machine.moves[step]
    if is_wild and not reader.sees_wild_ranks:
        return moves[states, 0, 0][parent]
    in_pile = _in_pile(counts, reader.hands, reader.suits)
    in_hand = counts[:, list(reader.hands)].sum(axis=(1, 2))
    return moves[:, in_pile, in_hand].ravel()[(states * len(counts))[parent] + share]


def _swaps(
    readers: Sequence[Reader], words: set[Suits], deck: Deck
) -> list[tuple[Swap, list[tuple[int, int]]]]:
    """The exchanges of suits that no line can tell, each with the readers that change places."""
    place_of = {reader: place for place, reader in enumerate(readers)}
    words = words | {frozenset({frozenset(range(deck.suits))})}
    single, double = [], []
    for swap in sorted(permutations(range(SUIT_COUNT)), key=_moved_suits):
        if any(swap[other] != suit for suit, other in enumerate(swap)):
            continue
        if any({_swapped(suits, swap) for suits in word} != word for word in words):
            continue
        twins = [place_of[r._replace(suits=_swapped(r.suits, swap))] for r in readers]
        pairs = [(place, twin) for place, twin in enumerate(twins) if place < twin]
        if pairs:
            (single if len(_moved_suits(swap)) == 2 else double).append((swap, pairs))
    # Single exchanges sort the suits, or those of each colour; a double one then sorts the colours.
    return single if len(single) > 2 else single + double


def _moved_suits(swap: Swap) -> list[int]:
    return [suit for suit, other in enumerate(swap) if suit != other]


def _swapped(suits: frozenset[int], swap: Swap) -> frozenset[int]:
    return frozenset(swap[suit] for suit in suits)


def _keeps_cards(swap: Swap, copies: Sequence[tuple[int, ...]]) -> bool:
    """Whether the exchange leaves the cards to come as they are, which a dead card can prevent."""
    return all(tuple(cards[suit] for suit in swap) == cards for cards in set(copies))


def _in_order(states: list[Integers], swaps: list[list[tuple[int, int]]]) -> list[Integers]:
    """The readers' states, after each exchange of suits that puts lower states first."""
    states = list(states)
    for pairs in swaps:
        lowers = np.zeros(len(states[0]), bool)
        for first, second in reversed(pairs):
            lowers = (states[second] < states[first]) | (lowers & (states[second] == states[first]))
        for first, second in pairs:
            change = (states[second] - states[first]) * lowers
            states[first], states[second] = states[first] + change, states[second] - change
    return states


def _examples(
    history: list[tuple[int, Integers, Integers, Integers]], sizes: list[int]
) -> list[Integers]:
    """The cards of each hand in each finished round, traced back through the ranks."""
    rounds = np.arange(len(history[-1][-1]))
    dealt = []
    for rank, counts, parents, shares in reversed(history):
        suits = (counts.cumsum(axis=2)[:, :, None] <= np.arange(max(sizes))[:, None]).sum(axis=3)
        cards = np.where(suits < SUIT_COUNT, card_of(np.full_like(suits, rank), suits), _NO_CARD)
        dealt.append(cards.astype(np.int8)[shares[rounds]])
        rounds = parents[rounds]
    in_order = np.sort(np.concatenate(dealt, axis=2), axis=2)
    return [in_order[:, hand, :size] for hand, size in enumerate(sizes)]
