"""The number that stands for each card, and the names that people write for it.

Ranks run from 0 (the deuce) to 12 (the ace), suit after suit. The jokers follow as a fifth suit.

>>> card_names([card_of(ACE, SPADES), JOKERS[0]]), rank_of(51), suit_of(51)
('As joker', 12, 3)
"""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar

from ..errors import InputError
from ..text.words import plain, quoted

if TYPE_CHECKING:
    from ..arrays import Integers

Card = TypeVar("Card", int, "Integers")
"""One card or an array of them."""

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = "cdhs"
RANK_COUNT, SUIT_COUNT = len(RANKS), len(SUITS)
PACK_SIZE = RANK_COUNT * SUIT_COUNT
ALL_RANKS = (1 << RANK_COUNT) - 1
"""The bit mask of every rank."""
DEUCE, TEN, JACK, QUEEN, KING, ACE = 0, 8, 9, 10, 11, 12
CLUBS, DIAMONDS, HEARTS, SPADES, JOKER_SUIT = range(SUIT_COUNT + 1)
JOKERS = (PACK_SIZE, PACK_SIZE + 1)

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
RANK_OF = (
    {name.lower(): rank for rank, name in enumerate(RANKS)}
    | {name: rank for rank, name in enumerate(_RANK_WORDS.split())}
    | {"t": TEN, "deuce": DEUCE, "trey": DEUCE + 1}
)
_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2)
_CARD = re.compile(r"(?:(joker|jkr?|🃏)|(10|[2-9tjqka]) ?([cdhs]))[-,;/ ]*")


def card_of(rank: Card, suit: "Card | int") -> Card:
    return rank + RANK_COUNT * suit


def rank_of(card: Card) -> Card:
    """A joker has no rank: test its suit first."""
    return card % RANK_COUNT


def suit_of(card: Card) -> Card:
    return card // RANK_COUNT


def parse_rank(text: str) -> int:
    if plain(text) not in RANK_OF:
        raise InputError(f"{quoted(text)} is not a rank. Use 2 to 10, J, Q, K or A.")
    return RANK_OF[plain(text)]


def parse_cards(text: str) -> tuple[int, ...]:
    """The cards named, in order. Every joker is read as the first.

    >>> card_names(parse_cards("10h, Td A♠ 2c3C Joker"))
    'Th Td As 2c 3c joker'
    """
    rest = plain(text).translate(_SUIT_SIGNS).strip("[]() ")
    cards = []
    while rest:
        found = _CARD.match(rest)
        if not found:
            raise InputError(
                f"cannot read the card {quoted(re.split('[, ]', rest)[0] or rest)}. "
                "Write a rank and a suit, like Ah, 10d, Tc or K♠."
            )
        joker, rank, suit = found.groups()
        cards.append(JOKERS[0] if joker else card_of(RANK_OF[rank], SUITS.index(suit)))
        rest = rest[found.end() :]
    return tuple(cards)


def card_names(cards: Iterable[int]) -> str:
    return " ".join(
        "joker" if card in JOKERS else "23456789TJQKA"[rank_of(card)] + SUITS[suit_of(card)]
        for card in cards
    )
