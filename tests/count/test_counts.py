from collections import Counter
from itertools import combinations
from math import comb

import pytest

from casino_math.cards.deck import Deck
from casino_math.count.one_shot import count_lines
from casino_math.count.stud.classes import suit_classes
from casino_math.hands.ranking import LEADS, Category, Ranking

from twin_poker import best_value, grade_of

C = Category
SHORT_DECK_ORDER = [C.STRAIGHT_FLUSH, C.QUADS, C.FLUSH, C.FULL_HOUSE, C.TRIPS, C.STRAIGHT]
REORDERED = Ranking.usual(5).reordered([*SHORT_DECK_ORDER, C.TWO_PAIR, C.PAIR])
RANKINGS = [Ranking.usual(3), Ranking.usual(4), Ranking.usual(5), REORDERED]


def by_category(cards, ranking, deck):
    ways = count_lines(tuple(g // LEADS for g in range(ranking.grades)), cards, ranking, deck)
    return {ranking.order[place]: count for place, count in ways.items() if count}


def test_the_numbers_of_suit_classes():
    stages = [suit_classes(Deck(), cards) for cards in range(2, 6)]
    assert [len(stage.keys) for stage in stages] == [169, 1_755, 16_432, 134_459]
    assert [stage.hands.sum() for stage in stages] == [comb(52, cards) for cards in range(2, 6)]


@pytest.mark.parametrize("ranking", RANKINGS)
@pytest.mark.parametrize(
    ("deck", "cards"),
    [(Deck(6, 2), 6), (Deck(9, 4), 5), (Deck(7, 1, 2), 7), (Deck(11, 2, 3), 6), (Deck(7, 2), 10)],
)
def test_every_grade_of_a_one_shot_count_against_the_twin(ranking, deck, cards):
    hands = combinations(sorted(deck.cards), cards)
    slow = Counter(grade_of(best_value(hand, ranking, deck)) for hand in hands)
    assert +Counter(count_lines(tuple(range(ranking.grades)), cards, ranking, deck)) == slow


def test_three_cards_by_formula():
    ways = by_category(3, Ranking.usual(3), Deck())
    assert ways[C.STRAIGHT_FLUSH] == 12 * 4
    assert ways[C.FLUSH] == 4 * comb(13, 3) - 48
    assert ways[C.PAIR] == 13 * comb(4, 2) * 48


def test_a_suited_pair_from_several_decks_is_a_flush():
    # All suited triples, less the straight flushes and the suited trips.
    flushes = 4 * comb(13 * 6, 3) - 48 * 6**3 - 52 * comb(6, 3)
    assert by_category(3, Ranking.usual(3), Deck(decks=6))[C.FLUSH] == flushes


def test_a_short_deck_against_a_separate_program():
    assert by_category(5, Ranking.usual(5), Deck(lowest=4)) == {
        **{C.STRAIGHT_FLUSH: 24, C.QUADS: 288, C.FLUSH: 480, C.FULL_HOUSE: 1_728},
        **{C.STRAIGHT: 6_120, C.TRIPS: 16_128, C.TWO_PAIR: 36_288, C.PAIR: 193_536},
        C.HIGH_CARD: 122_400,
    }


def test_ten_cards_from_eight_decks_pass_machine_integers():
    ranking = Ranking.usual(5)
    royal = ranking.grade(C.STRAIGHT_FLUSH, 12)
    ways = count_lines(tuple(g >= royal for g in range(140)), 10, ranking, Deck(decks=8))

    def holding(cards):
        """Hands with each of so many named cards, by inclusion-exclusion."""
        return sum((-1) ** n * comb(cards, n) * comb(416 - 8 * n, 10) for n in range(cards + 1))

    assert ways[True] == 4 * holding(5) - comb(4, 2) * holding(10)
    assert sum(ways.values()) == comb(416, 10) > 2**63
