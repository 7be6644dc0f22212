"""Renamings of the suits that change nothing in a game."""

from collections.abc import Collection, Sequence
from itertools import permutations

from .code import JOKERS, PACK_SIZE, SUIT_COUNT, card_of, rank_of, suit_of
from .deck import Deck

SuitWords = Collection[frozenset[frozenset[int]]]
"""The ways in which a game's lines speak of suits, each as the sets of suits that satisfy it."""


def renamed_cards(suits: Sequence[int]) -> list[int]:
    """What each card becomes when each suit is renamed as given. Jokers stay as they are."""
    return [*(card_of(rank_of(card), suits[suit_of(card)]) for card in range(PACK_SIZE)), *JOKERS]


def changes_nothing(suits: Sequence[int], deck: Deck, suit_words: SuitWords = ()) -> bool:
    """Whether a renaming leaves the deck as it is, and each word's sets of suits as they are."""
    becomes, cards = renamed_cards(suits), sorted(deck.cards)
    keeps_words = all(
        {frozenset(suits[suit] for suit in group) for group in word} == word for word in suit_words
    )
    return keeps_words and sorted(becomes[card] for card in cards) == cards


def suit_symmetries(deck: Deck, suit_words: SuitWords = ()) -> list[tuple[int, ...]]:
    """Every renaming of a deck's suits that changes nothing.

    >>> len(suit_symmetries(Deck())), len(suit_symmetries(Deck(dead=(0,))))
    (24, 6)
    >>> len(suit_symmetries(Deck(decks=6, dead=(0,))))
    6
    """
    absent = range(deck.suits, SUIT_COUNT)
    renamings = ((*dealt, *absent) for dealt in permutations(range(deck.suits)))
    return [suits for suits in renamings if changes_nothing(suits, deck, suit_words)]
