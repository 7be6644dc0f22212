"""Which states of a decision meet each of a chart's conditions."""

from functools import cache

import numpy as np

from ..cards.code import ACE
from ..cards.deck import Deck
from ..hands.strength import LENGTH, Array
from ..solve.induction import Solution
from ..solve.tree import Point
from .chart import AboveDealer, After, Condition, DealerMatched, DealerShows, Draw, Holding, Staked

_SHOWN = np.arange(13)[:, None]


def meets(solution: Solution, condition: Condition, point: Point) -> Array:
    """An array that broadcasts to the shape of the point's states."""
    masks = point.stage.masks
    match condition:
        case Staked(amount, at_least):
            total = point.stakes.total
            return np.array(total >= amount if at_least else total <= amount)
        case After(action):
            return np.array(action in point.stakes.taken)
        case Holding(least, most, ranks):
            held = _held(masks, ranks)
            return (least <= held) & (held <= most)
        case Draw():
            return _drawing(solution, condition, point)
        case DealerShows() | DealerMatched() | AboveDealer() if not point.stage.shown:
            return np.array(False)
        case DealerShows(ranks):
            return np.isin(_SHOWN, ranks)
        case DealerMatched(matched):
            return np.stack([(_held(masks, range(r, r + 1)) > 0) == matched for r in range(13)])
        case AboveDealer(cards):
            return np.stack([_held(masks, range(rank + 1, 13)) >= cards for rank in range(13)])
    return solution.holds(condition, point)


def _held(masks: Array, ranks: range) -> Array:
    held = LENGTH[masks & (1 << ranks.stop) - (1 << ranks.start)]
    return np.asarray(held[:, 0] + held[:, 1] + held[:, 2] + held[:, 3])


def _drawing(solution: Solution, draw: Draw, point: Point) -> Array:
    """A draw counts only while the cards to come can still complete it."""
    size, masks = solution.main.ranking.size, point.stage.masks
    cards = max(draw.cards, size - (solution.main.most_cards - point.stage.cards))
    has = _masks_with(Draw(cards, draw.kind, draw.gaps), size, point.stage.deck)
    if draw.kind in ("straight", "open straight"):
        return np.asarray(has[np.bitwise_or.reduce(masks, axis=1)])
    return np.asarray(has[masks].any(axis=1))


@cache
def _masks_with(draw: Draw, size: int, deck: Deck) -> Array:
    """For each mask of ranks, whether it holds enough of some run of ranks that suits the draw."""
    ladder = [ACE, *deck.ranks]
    span = size if draw.gaps is None else min(draw.cards + draw.gaps, size)
    if draw.kind == "flush":
        span = len(ladder)
    elif draw.kind == "royal flush":
        ladder = ladder[-size:]
    elif draw.kind == "open straight":
        ladder, span = ladder[1:-1], draw.cards  # an ace closes one end
    has = np.zeros(1 << 13, bool)
    for start in range(len(ladder) - span + 1):
        run = sum(1 << rank for rank in set(ladder[start : start + span]))
        has |= LENGTH[np.arange(1 << 13) & run] >= draw.cards
    return has
