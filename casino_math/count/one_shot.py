"""The best hand in up to ten cards from up to eight decks, counted by rank pattern.

A hand is below a grade when its ranks alone are, and no suit holds a flush or straight flush
that reaches it. The first is read off each rank pattern. The second depends only on the
pattern's shape, which many patterns share, so suits are counted once for each shape.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise, product
from math import comb, prod

import numpy as np

from ..cards.deck import Deck
from ..hands.ranking import LEADS, Category, Ranking
from ..hands.strength import LENGTH, Array, grade, unsuited_strength

Shape = tuple[tuple[int, bool, int], ...]
"""For each rank held, from the top down: its cards, whether a flush that it leads is too
high, and the banned straights that it is part of, as a bit mask."""
Suits = tuple[tuple[int, int], ...]
"""For each suit: its cards, counted only if a flush is banned to it (else 0), and the banned
straights that it has not yet missed."""


@lru_cache(maxsize=64)
def count_lines(
    line_of_grade: tuple[int, ...], cards: int, ranking: Ranking, deck: Deck
) -> dict[int, int]:
    """How many sets of `cards` cards fall on each line."""
    cuts = [g for g in range(1, ranking.grades) if line_of_grade[g] != line_of_grade[g - 1]]
    below = {cut: _count_below(cut, cards, ranking, deck) for cut in (*cuts, ranking.grades)}
    if below[ranking.grades] != comb(deck.size, cards):
        raise ArithmeticError("the rank patterns do not add up to the number of deals")
    ways = dict.fromkeys(line_of_grade, 0)
    for (start, lower), (_, upper) in pairwise([(0, 0), *below.items()]):
        ways[line_of_grade[start]] += upper - lower
    return ways


@lru_cache(maxsize=4)
def _patterns(cards: int, ranking: Ranking, deck: Deck) -> tuple[Array, Array, Array]:
    """Every rank pattern: the ranks held, their counts in four-bit fields, and its grade."""
    most = min(cards, deck.suits * deck.decks)
    used, counts = np.zeros(1, np.int8), np.zeros(1, np.int64)
    held = np.zeros((5, 1), np.int16)
    for rank in deck.ranks:
        fewest = np.maximum(cards - used.astype(np.int32) - most * (12 - rank), 0)
        choices = [np.flatnonzero((fewest <= n) & (used <= cards - n)) for n in range(most + 1)]
        parent = np.concatenate(choices)
        taken = np.repeat(np.arange(most + 1, dtype=np.int8), [len(rows) for rows in choices])
        used = used[parent] + taken
        counts = counts[parent] << 4 * (taken > 0) | taken
        held = held[:, parent] | (taken > np.arange(5)[:, None]).astype(np.int16) << rank
    grades = grade(unsuited_strength(list(held.astype(np.int32)), ranking, deck))
    return held[0].astype(np.int32), counts, grades


def rank_counts(cards: int, ranking: Ranking, deck: Deck) -> Array:
    """For each rank pattern, in the order of `ways_below`, its cards of each rank."""
    held, fields, _ = _patterns(cards, ranking, deck)
    counts = np.zeros((len(held), 13), np.int8)
    for rank in reversed(deck.ranks):
        present = held >> rank & 1
        counts[:, rank], fields = (fields & 15) * present, fields >> 4 * present
    return counts


def ways_below(cut: int, cards: int, ranking: Ranking, deck: Deck) -> Array:
    """For each rank pattern, the ways to give it suits that leave it below a grade."""
    shapes, shape_of = _shapes(*_flush_leads(cut, ranking), cards, ranking, deck)
    return np.where(_patterns(cards, ranking, deck)[2] < cut, np.array(shapes)[shape_of], 0)


def _flush_leads(cut: int, ranking: Ranking) -> tuple[int, int]:
    flush, straight_flush = (
        min(max(cut - ranking.grade(category, 0), 0), LEADS)
        for category in (Category.FLUSH, Category.STRAIGHT_FLUSH)
    )
    return flush, straight_flush


def _count_below(cut: int, cards: int, ranking: Ranking, deck: Deck) -> int:
    shapes, shape_of = _shapes(*_flush_leads(cut, ranking), cards, ranking, deck)
    patterns = np.bincount(shape_of[_patterns(cards, ranking, deck)[2] < cut])
    return sum(int(patterns[index]) * shapes[index] for index in np.flatnonzero(patterns))


@lru_cache(maxsize=8)
def _shapes(
    flush_lead: int, straight_lead: int, cards: int, ranking: Ranking, deck: Deck
) -> tuple[list[int], Array]:
    """The ways to give suits to each shape, with no flush or straight flush led by these ranks
    or higher ones; and the shape of each rank pattern."""
    held, counts, _ = _patterns(cards, ranking, deck)
    straights = deck.straights(ranking.size).items()
    banned = {top: ranks for top, ranks in straights if flush_lead and top >= straight_lead}
    # Masks play the same role if as many of their ranks are too high to lead a flush, and their
    # banned straights top out at the same places. Place 0 is kept for the ace-low straight.
    masks = np.arange(1 << 13)
    roles = LENGTH[masks >> flush_lead].astype(np.int64)
    for top, ranks in banned.items():
        place = LENGTH[masks >> top] * (ranks >> top == 1)
        roles |= (masks & ranks == ranks) << 4 + place
    keys, examples, shape_of = np.unique(roles[held] << 40 | counts, True, True)
    ways = []
    for key, mask in zip(keys.tolist(), held[examples].tolist(), strict=True):
        made = [ranks for ranks in banned.values() if mask & ranks == ranks]
        shape = [
            (key >> 4 * n & 15, rank >= flush_lead, _bits(ranks >> rank & 1 for ranks in made))
            for n, rank in enumerate(rank for rank in reversed(deck.ranks) if mask >> rank & 1)
        ]
        ways.append(_suit_ways(shape, ranking.size, deck))
    _ways.cache_clear()
    return ways, shape_of


def _bits(flags: Iterable[int]) -> int:
    return sum(flag << place for place, flag in enumerate(flags))


def _suit_ways(shape: list[tuple[int, bool, int]], size: int, deck: Deck) -> int:
    free = 1
    if not shape[0][1]:
        # With no flush banned, a rank outside the banned straights may take any suits.
        free = prod(comb(deck.suits * deck.decks, n) for n, _, part in shape if not part)
        shape = [rank for rank in shape if rank[2]]
    elif shape[-1][1]:
        shape.sort()  # with every flush banned, the order of the ranks is of no account
    straights = (1 << max((part for _, _, part in shape), default=0).bit_length()) - 1
    return free * _ways(tuple(shape), ((0, straights),) * deck.suits, size, deck.decks)


@cache
def _ways(shape: Shape, suits: Suits, size: int, decks: int) -> int:
    if not shape:
        return int(not any(straights for _, straights in suits))
    rest = shape[1:]
    return sum(
        ways * _ways(rest, after, size, decks)
        for after, ways in _give_suits(shape[0], suits, size, decks)
    )


@cache
def _give_suits(
    rank: tuple[int, bool, int], suits: Suits, size: int, decks: int
) -> list[tuple[Suits, int]]:
    """Every way to share one rank's cards among the suits, by the state that it leaves."""
    cards, bans_flush, straights = rank
    states: Counter[Suits] = Counter()
    for share, ways in _shares(cards, len(suits), decks):
        after = [
            (held + n if held or bans_flush else 0, alive if n else alive & ~straights)
            for (held, alive), n in zip(suits, share, strict=True)
        ]
        if all(held < size for held, _ in after):
            states[tuple(sorted((held, 0 if held else alive) for held, alive in after))] += ways
    return list(states.items())


@cache
def _shares(cards: int, suits: int, decks: int) -> list[tuple[tuple[int, ...], int]]:
    shares = product(range(min(cards, decks) + 1), repeat=suits)
    return [(share, prod(comb(decks, n) for n in share)) for share in shares if sum(share) == cards]
