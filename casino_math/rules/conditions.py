"""Which rounds meet each of a chart's conditions."""

from collections.abc import Callable
from functools import cache, cached_property

import numpy as np

from ..arrays import Booleans, Integers
from ..cards.code import ACE, rank_of
from ..cards.deck import Deck
from ..cards.masks import LENGTH, card_bits, suit_masks
from ..cards.zones import Seen
from ..hands.kinds import classify, covers
from ..hands.patterns import Band, Kind
from ..hands.strength import strength_of_cards
from .chart import AboveDealer, After, Condition, DealerMatched, DealerShows, Draw, Holding, Staked
from .game import Paying, Round
from .paytable import PayTable
from .stakes import Stakes
from .table import Line, Table

DEALER_CONDITIONS = (DealerShows, DealerMatched, AboveDealer)


class Situation:
    """Many rounds at one decision. Rounds that differ only in the dealer's card share a hand."""

    def __init__(
        self,
        paytable: PayTable,
        main: Round,
        stakes: Stakes,
        seen: Seen,
        paying_lines: Callable[[Table, Deck], Callable[[Kind], Line | None]],
    ) -> None:
        self.paytable, self.main, self.stakes, self.sizes = paytable, main, stakes, seen.sizes
        self.deck, self._paying_lines = paytable.game.deck, paying_lines
        hands = seen.hand
        _, first, self.hand_of = np.unique(card_bits(hands), return_index=True, return_inverse=True)
        self.hands, self.masks = hands[first], suit_masks(hands[first])
        self.shown = rank_of(seen.dealer[:, 0]) if seen.sizes.dealer else None

    @cached_property
    def strengths(self) -> Integers:
        return strength_of_cards(self.hands, self.main.ranking, self.deck)

    def meets(self, condition: Condition) -> Booleans:
        """By round."""
        if not isinstance(condition, DEALER_CONDITIONS):
            return self.hands_meet(condition)[self.hand_of]
        if self.shown is None:
            return np.zeros(len(self.hand_of), bool)
        if isinstance(condition, DealerShows):
            return np.isin(np.arange(ACE + 1), condition.ranks)[self.shown]
        if isinstance(condition, DealerMatched):
            by_rank = [
                (self._held(range(r, r + 1)) > 0) == condition.matched for r in range(ACE + 1)
            ]
        else:
            by_rank = [self._held(range(r + 1, ACE + 1)) >= condition.cards for r in range(ACE + 1)]
        return np.asarray(np.stack(by_rank)[self.shown, self.hand_of])

    def hands_meet(self, condition: Condition) -> Booleans:
        """By hand, for a condition that does not look at the dealer."""
        match condition:
            case Staked(amount, at_least):
                total = self.stakes.total
                return np.full(len(self.hands), total >= amount if at_least else total <= amount)
            case After(action):
                return np.full(len(self.hands), action in self.stakes.taken)
            case Holding(least, most, ranks):
                held = self._held(ranks)
                return np.asarray((least <= held) & (held <= most))
            case Draw():
                return self._drawing(condition)
            case Band(low, high):
                return np.asarray((low <= self.strengths) & (self.strengths < high))
            case Paying(name, pays):
                table = self.paytable.tables[name]
                kinds, places = classify(table.patterns, self.hands, self.main.ranking, self.deck)
                lines = map(self._paying_lines(table, self.deck), kinds)
                return np.array([bool(line and line.net > 0) == pays for line in lines])[places]
        assert not isinstance(condition, DEALER_CONDITIONS)
        return covers(condition, self.hands, self.main.ranking, self.deck)

    def _held(self, ranks: range) -> Integers:
        held = LENGTH[self.masks & (1 << ranks.stop) - (1 << ranks.start)]
        return np.asarray(held[:, 0] + held[:, 1] + held[:, 2] + held[:, 3])

    def _drawing(self, draw: Draw) -> Booleans:
        """A draw counts only while the cards to come can still complete it."""
        size, masks = self.main.ranking.size, self.masks
        cards = max(draw.cards, size - (self.main.most_cards - self.sizes.hand))
        has = _masks_with(Draw(cards, draw.kind, draw.gaps), size, self.deck)
        if draw.kind in ("straight", "open straight"):
            return np.asarray(has[np.bitwise_or.reduce(masks, axis=1)])
        return np.asarray(has[masks].any(axis=1))


@cache
def _masks_with(draw: Draw, size: int, deck: Deck) -> Booleans:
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
