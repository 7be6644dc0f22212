"""Hand rankings, and the two integers that describe a hand under one.

A *strength* decides showdowns: the category's place in the order, then five four-bit fields,
each a deciding rank plus one, the most important first. A *grade* is all that a pay line can
see: the category and its leading rank.
"""

from dataclasses import dataclass
from enum import StrEnum

from ..cards.deck import Deck
from ..errors import InputError
from ..text.words import listed

LEADS = 14
ACE_KING = 13
"""Ace-king high is a grade of its own, above ace high, because tables pay it apart."""


class Category(StrEnum):
    HIGH_CARD = "high card"
    PAIR = "pair"
    TWO_PAIR = "two pair"
    TRIPS = "three of a kind"
    STRAIGHT = "straight"
    FLUSH = "flush"
    FULL_HOUSE = "full house"
    QUADS = "four of a kind"
    FIVE_OF_A_KIND = "five of a kind"
    STRAIGHT_FLUSH = "straight flush"
    ROYAL_FLUSH = "royal flush"
    """Only with wild cards, where five of a kind parts it from the other straight flushes."""
    FIVE_WILDS = "five wilds"


_C = Category
_UP_TO_QUADS = (
    *(_C.HIGH_CARD, _C.PAIR, _C.TWO_PAIR, _C.TRIPS, _C.STRAIGHT, _C.FLUSH),
    *(_C.FULL_HOUSE, _C.QUADS),
)
_WILD_ORDER = (*_UP_TO_QUADS, _C.STRAIGHT_FLUSH, _C.FIVE_OF_A_KIND, _C.ROYAL_FLUSH, _C.FIVE_WILDS)
_USUAL_ORDER = {
    1: (_C.HIGH_CARD,),
    2: (_C.HIGH_CARD, _C.PAIR),
    3: (_C.HIGH_CARD, _C.PAIR, _C.FLUSH, _C.STRAIGHT, _C.TRIPS, _C.STRAIGHT_FLUSH),
    4: (
        *(_C.HIGH_CARD, _C.PAIR, _C.TWO_PAIR, _C.STRAIGHT, _C.FLUSH, _C.TRIPS),
        *(_C.STRAIGHT_FLUSH, _C.QUADS),
    ),
    5: (*_UP_TO_QUADS, _C.FIVE_OF_A_KIND, _C.STRAIGHT_FLUSH),
}
_HOLDS = {
    _C.TWO_PAIR: (_C.PAIR,),
    _C.TRIPS: (_C.PAIR,),
    _C.FULL_HOUSE: (_C.TRIPS, _C.TWO_PAIR),
    _C.QUADS: (_C.TRIPS,),
    _C.FIVE_OF_A_KIND: (_C.QUADS,),
    _C.STRAIGHT_FLUSH: (_C.STRAIGHT, _C.FLUSH),
}


@dataclass(frozen=True)
class Ranking:
    """Hands of `size` cards, whose categories rank in `order`, lowest first."""

    size: int
    order: tuple[Category, ...]

    @classmethod
    def usual(cls, size: int, wild: bool = False) -> "Ranking":
        return cls(size, _WILD_ORDER if wild and size == 5 else _USUAL_ORDER[size])

    def __str__(self) -> str:
        return ", ".join(self.order[::-1])

    @property
    def is_usual(self) -> bool:
        return self.order in (_USUAL_ORDER[self.size], _WILD_ORDER)

    def dealt_from(self, deck: Deck) -> list[Category]:
        """The order, less five of a kind where there is only one deck."""
        return [one for one in self.order if deck.decks > 1 or one != _C.FIVE_OF_A_KIND]

    def reordered(self, highest_first: list[Category]) -> "Ranking":
        """The same hands in another order. High card and five of a kind may be left out."""
        order = [_C.HIGH_CARD, *(hand for hand in highest_first[::-1] if hand != _C.HIGH_CARD)]
        if _C.HIGH_CARD in highest_first[:-1]:
            raise InputError("high card must come last: list the hands from the highest down.")
        if self.size == 5 and _C.FIVE_OF_A_KIND not in order and _C.QUADS in order:
            order.insert(order.index(_C.QUADS) + 1, _C.FIVE_OF_A_KIND)
        if sorted(order) != sorted(self.order):
            hands = listed(self.order[:0:-1], "and")
            raise InputError(f"the order must name each of these once, highest first: {hands}.")
        for hand in order:
            for part in _HOLDS.get(hand, ()):
                if order.index(part) > order.index(hand):
                    raise InputError(
                        f"{hand} must rank above {part}, which it holds. "
                        "List the hands from the highest down."
                    )
        return Ranking(self.size, tuple(order))

    @property
    def grades(self) -> int:
        """How many grades there are, counting those that no hand has."""
        return len(self.order) * LEADS

    def grade(self, category: Category, lead: int) -> int:
        return self.order.index(category) * LEADS + lead

    def category(self, grade: int) -> Category:
        return self.order[grade // LEADS]

    def strength(self, category: Category, ranks: tuple[int, ...] = ()) -> int:
        """With only the first ranks given, this is below every hand that starts with them."""
        fields = sum(rank + 1 << 16 - 4 * place for place, rank in enumerate(ranks))
        return self.order.index(category) << 20 | fields
