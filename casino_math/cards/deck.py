"""Cards and decks. A card is `suit * 13 + rank`; ranks run from 0 (deuce) to 12 (ace)."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ..errors import InputError
from ..text.words import plain, quoted

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = "cdhs"
KING, ACE = 11, 12
_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
RANK_OF = (
    {name.lower(): rank for rank, name in enumerate(RANKS)}
    | {name: rank for rank, name in enumerate(_RANK_WORDS.split())}
    | {"t": 8, "deuce": 0, "trey": 1}
)
_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2)


@dataclass(frozen=True)
class Deck:
    """`decks` packs of `suits` suits, each from the rank `lowest` up to the ace."""

    lowest: int = 0
    suits: int = 4
    decks: int = 1

    def __str__(self) -> str:
        packs = "one" if self.decks == 1 else self.decks
        short = f", {RANKS[self.lowest]} to ace" * (self.lowest > 0)
        suits = f", in {self.suits} suits" * (self.suits < 4)
        return f"{packs} {self.size // self.decks}-card deck{'s' * (self.decks > 1)}{short}{suits}"

    @property
    def ranks(self) -> range:
        return range(self.lowest, 13)

    @property
    def cards(self) -> list[int]:
        pack = [suit * 13 + rank for suit in range(self.suits) for rank in self.ranks]
        return pack * self.decks

    @property
    def size(self) -> int:
        return len(self.ranks) * self.suits * self.decks

    def straights(self, length: int) -> dict[int, int]:
        """Each straight's ranks as a bit mask, by its top rank, lowest straight first."""
        if length > len(self.ranks):
            return {}
        low_top = self.lowest + length - 2
        ace_low = 1 << ACE | ((1 << length - 1) - 1) << self.lowest
        runs = {top: ((1 << length) - 1) << top - length + 1 for top in range(low_top + 1, 13)}
        return runs if ace_low in runs.values() else {low_top: ace_low} | runs

    def check_holds(self, cards: Iterable[int]) -> None:
        left = self.cards
        for card in cards:
            if card not in self.cards:
                raise InputError(f"{card_names([card])} is not in this game's deck.")
            if card not in left:
                raise InputError(f"{card_names([card])} is named twice. Name each card once.")
            left.remove(card)


def parse_rank(text: str) -> int:
    if plain(text) not in RANK_OF:
        raise InputError(f"{quoted(text)} is not a rank. Use 2 to 10, J, Q, K or A.")
    return RANK_OF[plain(text)]


def parse_cards(text: str) -> tuple[int, ...]:
    """
    >>> card_names(parse_cards("10h, Td A♠ 2c3C"))
    'Th Td As 2c 3c'
    """
    rest = plain(text).translate(_SUIT_SIGNS).strip("[]() ")
    cards = []
    while rest:
        found = re.match(r"(10|[2-9tjqka]) ?([cdhs])[-,;/ ]*", rest)
        if not found:
            raise InputError(
                f"cannot read the card {quoted(re.split('[, ]', rest)[0] or rest)}. "
                "Write a rank and a suit, like Ah, 10d, Tc or K♠."
            )
        cards.append(SUITS.index(found[2]) * 13 + RANK_OF[found[1]])
        rest = rest[found.end() :]
    return tuple(cards)


def card_names(cards: Iterable[int]) -> str:
    return " ".join("23456789TJQKA"[card % 13] + SUITS[card // 13] for card in cards)
