"""Renamings of the suits that change nothing in a game."""

from collections.abc import Collection, Sequence
from itertools import permutations

from .code import JOKERS, PACK_SIZE, SUIT_COUNT, card_of, rank_of, suit_of
from .deck import Deck


def renamed_cards(suits: Sequence[int]) -> list[int]:
    """What each card becomes when each suit is renamed as given. Jokers stay as they are."""
    return [*(card_of(rank_of(card), suits[suit_of(card)]) for card in range(PACK_SIZE)), *JOKERS]


def suit_symmetries(
    deck: Deck, suit_words: Collection[frozenset[frozenset[int]]] = ()
) -> list[tuple[int, ...]]:
    """The renamings that leave the deck as it is, and each word's sets of suits as they are.

    >>> len(suit_symmetries(Deck())), len(suit_symmetries(Deck(dead=(0,))))
    (24, 6)
    """
    cards, found = set(deck.cards), []
    for dealt_suits in permutations(range(deck.suits)):
        suits = (*dealt_suits, *range(deck.suits, SUIT_COUNT))
        becomes = renamed_cards(suits)
        keeps_words = all(
            {frozenset(suits[suit] for suit in group) for group in word} == word
            for word in suit_words
        )
        if keeps_words and {becomes[card] for card in cards} == cards:
            found.append(suits)
    return found
