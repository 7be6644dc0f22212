"""Wild cards played as each card that they may stand for."""

from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement, product

import numpy as np

from ..arrays import Integers
from ..cards.code import ACE
from ..cards.deck import Deck
from .judge import BUG, WILD, Faces

_AT_ONCE = 1 << 17


def substitutions(
    faces: Faces, deck: Deck, ranks: Iterable[int], suits: Iterable[int], bug_fills: bool
) -> Iterator[tuple[Integers, Faces]]:
    """Every way for the hands to play, in lots: which hand each is, and its cards.

    The wild cards take these ranks and suits. One that would be a card of which the hand holds
    every copy has no suit. Unless `bug_fills`, the bug is an ace.
    """
    bits = [1 << suit for suit in suits if suit < deck.suits] or [0]
    for_wild = list(product(ranks, bits))
    for_bug = for_wild if bug_fills else list(product([ACE], bits))
    wilds, bugs = (faces.ranks == WILD).sum(axis=0), (faces.ranks == BUG).sum(axis=0)
    for wild_count, bug_count in product(range(wilds.max() + 1), range(bugs.max() + 1)):
        hands = np.flatnonzero((wilds == wild_count) & (bugs == bug_count))
        if not wild_count + bug_count:
            yield hands, faces.of_hands(hands)
        elif len(hands):
            fillings = product(
                combinations_with_replacement(for_wild, wild_count),
                combinations_with_replacement(for_bug, bug_count),
            )
            stand_ins = Faces(*np.array([wild + bug for wild, bug in fillings], np.int8).T)
            step = max(_AT_ONCE // len(stand_ins), 1)
            for start in range(0, len(hands), step):
                some = hands[start : start + step]
                yield some.repeat(len(stand_ins)), _filled(faces.of_hands(some), stand_ins, deck)


def _filled(faces: Faces, stand_ins: Faces, deck: Deck) -> Faces:
    """Each hand with each filling. The hands have equal numbers of wild cards."""
    natural = len(faces.ranks) - len(stand_ins.ranks)
    naturals_first = np.argsort(faces.wild, axis=0, kind="stable")[:natural]

    def joined(own: Integers, added: Integers) -> Integers:
        kept = np.take_along_axis(own, naturals_first, axis=0)
        return np.vstack([kept.repeat(len(stand_ins), axis=1), np.tile(added, len(faces))])

    ranks, suits = joined(faces.ranks, stand_ins.ranks), joined(faces.suits, stand_ins.suits)
    for card in range(natural, len(ranks)):
        copies = ((ranks[:card] == ranks[card]) & (suits[:card] == suits[card])).sum(axis=0)
        suits[card, copies >= deck.decks] = 0
    return Faces(ranks, suits)
