"""For every player hand, the dealer hands that it beats, ties and loses to.

The dealer hands that avoid the player's cards follow by inclusion-exclusion from those that
hold each subset of them. Dealer hands are taken in rising order, keeping for each suit class
of subsets a running count of the hands so far that hold one such subset. Each player hand reads
those counts when its own strength comes up. A shown card joins every subset.
"""

from functools import cache, lru_cache
from itertools import combinations, pairwise
from math import comb

import numpy as np

from ..cards.deck import Deck
from ..hands.ranking import Ranking
from ..hands.strength import Array, strength
from .classes import Stage, cards_of, suit_classes

# Three counts share one integer, so that one look-up reads them all. A player holds at least
# three cards, which leaves under 2**21 dealer hands; overflow on the way there cancels out.
_BITS = 21
_BEATEN, _TIED, _UNQUALIFIED = 1, 1 << _BITS, 1 << 2 * _BITS
_CHUNK = 128


@lru_cache(maxsize=4)
def showdowns(player: Stage, dealer_cards: int, ranking: Ranking, qualifier: int) -> Array:
    """Dealer hands by `Case`, for each state of the player's stage."""
    deck, hidden = player.deck, dealer_cards - player.shown
    levels = [suit_classes(deck, size) for size in range(dealer_cards + 1)]
    dealer_strengths, dealer_order = _rising(levels[-1], ranking)
    strengths, order = _rising(player, ranking)
    held = _subsets(levels[-1], dealer_cards, False)[dealer_order]
    asked = _subsets(player, hidden, player.shown)[order]
    with_shown = _with_shown_card(levels) if player.shown else None
    hands = levels[-1].hands[dealer_order]

    # A class's total is spread evenly over its sets, and counts with its sign in the formula.
    sets = np.concatenate([level.hands * (-1) ** (level.cards + player.shown) for level in levels])
    running = np.zeros(len(sets) + 1, np.int64)
    total = np.zeros(len(sets), np.int64)

    def holding(start: int, stop: int) -> tuple[Array, Array]:
        subsets = held[start:stop].ravel().astype(np.intp)
        np.add.at(total, subsets, hands[start:stop].repeat(held.shape[1]))
        each = total[subsets] // sets[subsets]
        total[subsets] = 0
        return subsets, each

    packed = np.empty((len(order), 13 if player.shown else 1), np.int64)

    def read(start: int, stop: int) -> None:
        for first in range(start, stop, _CHUNK):
            rows = slice(first, min(first + _CHUNK, stop))
            subsets = asked[rows].T[..., None]
            if with_shown is not None:
                subsets = with_shown.take(subsets[..., 0], axis=0)
            running.take(subsets).sum(axis=0, out=packed[rows])

    values = np.union1d(strengths, dealer_strengths)
    values = np.append(values, 1 << 30)
    dealers = np.searchsorted(dealer_strengths, values).tolist()
    players = np.searchsorted(strengths, values).tolist()
    subsets, each = holding(0, int(np.searchsorted(dealer_strengths, qualifier)))
    running[subsets] = each * _UNQUALIFIED
    for equal_dealers, equal_players in zip(pairwise(dealers), pairwise(players), strict=True):
        subsets, each = holding(*equal_dealers)
        before = running[subsets]
        running[subsets] = before + each * _TIED
        read(*equal_players)
        running[subsets] = before + each * _BEATEN

    packed = np.ascontiguousarray(packed[np.argsort(order)].T) * player.possible
    beaten, tied, unqualified = (packed // unit % _TIED for unit in (_BEATEN, _TIED, _UNQUALIFIED))
    low_beaten = np.minimum(beaten, unqualified)
    low_tied = np.minimum(tied, unqualified - low_beaten)
    low_lost = unqualified - low_beaten - low_tied
    lost = comb(player.unseen, hidden) - beaten - tied - low_lost
    cases = [beaten - low_beaten, tied - low_tied, lost, low_beaten, low_tied, low_lost]
    counts = np.stack(cases if qualifier else cases[:3], dtype=np.int32)
    if counts.min() < 0:
        raise ArithmeticError("the showdowns add up to more than the dealer's hands")
    return counts


def _rising(stage: Stage, ranking: Ranking) -> tuple[Array, Array]:
    strengths = strength(stage.masks, ranking, stage.deck)
    order = np.argsort(strengths)
    return strengths[order], order


def _first_class(deck: Deck, size: int) -> int:
    """Classes of all sizes share one numbering, smallest first."""
    return sum(len(suit_classes(deck, smaller).keys) for smaller in range(size))


@lru_cache(maxsize=2)
def _subsets(stage: Stage, most: int, shown: bool) -> Array:
    """The class of each subset of each hand, of up to `most` cards; or with a card shown, its
    row in `_with_shown_card`."""
    deck = stage.deck
    position = np.searchsorted(deck.cards, np.arange(52))
    cards = position[cards_of(stage.masks)].T
    binomials = np.array([[comb(n, size) for n in range(52)] for size in range(5)])
    places: dict[tuple[int, ...], Array] = {(): np.zeros(len(stage.keys), np.intp)}
    columns = []
    for size in range(min(most, stage.cards, 4) + 1):
        for subset in combinations(range(stage.cards), size):
            if subset:
                places[subset] = places[subset[:-1]] + binomials[size][cards[subset[-1]]]
            columns.append(_class_by_place(deck, size, shown)[places[subset]])
    if min(most, stage.cards) == 5:
        columns.append(suit_classes(deck, 5).index(stage.masks) + _first_class(deck, 5))
    return np.ascontiguousarray(np.stack(columns, dtype=np.int32).T)


@cache
def _every_set(deck: Deck, size: int) -> Array:
    """All sets of some cards as suit masks, in the order of the combinatorial number system."""
    if not size:
        return np.zeros((1, 4), np.int32)
    smaller, single = _every_set(deck, size - 1), np.eye(4, dtype=np.int32)
    return np.concatenate(
        [
            smaller[: comb(place, size - 1)] | single[card // 13] << card % 13
            for place, card in enumerate(deck.cards)
        ]
    )


@cache
def _class_by_place(deck: Deck, size: int, shown: bool) -> Array:
    sets, level = _every_set(deck, size), suit_classes(deck, size)
    classes = level.index(sets)
    numbers = classes + _first_class(deck, size)
    if shown:
        # The suit that, in the class's own example, plays the part of the shown suit.
        numbers = numbers * 4 + (level.masks[classes] == sets[:, :1]).argmax(axis=1)
    return np.asarray(numbers, np.int32)


def _with_shown_card(levels: list[Stage]) -> Array:
    """By class and suit, the class after adding each rank of that suit; -1 if it is held."""
    links = [
        np.where(level.link < 0, -1, level.link + _first_class(level.deck, level.cards))
        for level in levels[1:]
    ]
    return np.concatenate(links).reshape(-1, 13)
