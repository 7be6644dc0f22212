"""What a game can tell about suits: which are alike, and how few cards of one can matter."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import factorial, prod

from ..cards.code import JOKERS, rank_of, suit_of
from ..cards.deck import Deck
from ..cards.masks import mask_of
from ..hands.patterns import (
    ANY_SUITS,
    SUITED,
    AllCards,
    Flush,
    Made,
    Named,
    Pattern,
    Straight,
    Suits,
    parts_of,
    suit_words,
)
from ..hands.ranking import Category, Ranking

Block = tuple[int, ...]
"""Suits that can trade places in any way."""

_FLUSHES = {Category.FLUSH, Category.STRAIGHT_FLUSH, Category.ROYAL_FLUSH}


@dataclass(frozen=True)
class Symmetry:
    """The suits of a deck, in blocks.

    >>> from ..cards.code import parse_cards
    >>> from ..hands.patterns import SAME_COLOUR
    >>> Symmetry.of(Deck()).blocks, Symmetry.of(Deck(dead=parse_cards("As"))).blocks
    (((0, 1, 2, 3),), ((0, 1, 2), (3,)))
    >>> Symmetry.of(Deck(), [AllCards(SAME_COLOUR)]).blocks
    ((0, 3), (1, 2))
    """

    blocks: tuple[Block, ...]
    shown_suit: int | None = None
    """The suit of a dealer's card that is face up, which is a block of its own."""

    @classmethod
    def of(cls, deck: Deck, lines: Sequence[Pattern] = ()) -> "Symmetry":
        """Two suits are alike if they have the same ranks, and no line tells them apart."""
        words, ranks = suit_words(lines), ranks_by_suit(deck)
        blocks: list[list[int]] = []
        for suit in range(deck.suits):
            for block in blocks:
                swapped = (_swapped(word, suit, block[0]) == word for word in words)
                if ranks[suit] == ranks[block[0]] and all(swapped):
                    block.append(suit)
                    break
            else:
                blocks.append([suit])
        return cls(tuple(map(tuple, blocks)))

    @classmethod
    def none(cls, deck: Deck) -> "Symmetry":
        return cls(tuple((suit,) for suit in range(deck.suits)))

    @property
    def order(self) -> int:
        """In how many ways the suits can trade places."""
        return prod(factorial(len(block)) for block in self.blocks)

    def block_of(self, suit: int) -> Block:
        return next(block for block in self.blocks if suit in block)

    def showing(self, block: Block) -> "Symmetry":
        """What is left once a card of this block's first suit is face up."""
        others = [other for other in self.blocks if other != block]
        return Symmetry(tuple(sorted(filter(None, [block[:1], block[1:], *others]))), block[0])


def _swapped(word: Suits, first: int, second: int) -> Suits:
    swap = {first: second, second: first}
    return frozenset(frozenset(swap.get(suit, suit) for suit in suits) for suits in word)


def ranks_by_suit(deck: Deck) -> list[int]:
    """The mask of the ranks that can be dealt in each of a deck's suits."""
    cards = deck.cards
    return [
        mask_of(rank_of(card) for card in cards if suit_of(card) == suit)
        for suit in range(deck.suits)
    ]


def jokers_of(deck: Deck) -> list[int]:
    """The jokers that can be dealt."""
    return [joker for joker in JOKERS[: deck.jokers] if joker not in deck.dead]


def shortest_flush(lines: Sequence[Pattern], ranking: Ranking) -> int:
    """The fewest cards of one suit that the ranking or a line can notice: 0 if any card's suit
    may matter.

    >>> five = Ranking.usual(5)
    >>> [shortest_flush(lines, five) for lines in ([], [Flush(4)], [AllCards(SUITED)])]
    [5, 4, 0]
    """
    return min([ranking.size, *(_suited_cards(part, ranking) for part in parts_of(lines))])


def _suited_cards(part: Pattern, ranking: Ranking) -> int:
    """How many cards of one suit it takes for their suit to matter to this part of a line."""
    if isinstance(part, Named):
        if any(frozenset({slot.suits}) != ANY_SUITS for slot in part.slots):
            return 0
        length = len(part.slots)
    elif isinstance(part, Flush | Straight):
        length = part.length
    elif isinstance(part, Made):
        if all(ranking.category(grade) in _FLUSHES for grade in _within(part, ranking)):
            return ranking.size
        length = 0
    elif isinstance(part, AllCards):
        length = 0
    else:
        return ranking.size
    if part.suits == ANY_SUITS:
        return ranking.size
    return length if part.suits <= SUITED else 0


def _within(part: Made, ranking: Ranking) -> list[int]:
    """A hand's grades. One that the ranking lacks counts as the lowest, which is no flush."""
    return [grade if grade < ranking.grades else 0 for grade in part.hand.grades]
