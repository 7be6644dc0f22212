import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino_math.cards.code import parse_cards
from casino_math.cards.deck import Deck
from casino_math.cards.zones import Sizes, Zone
from casino_math.errors import InputError
from casino_math.hands.grammar import MOST_DEPTH, MOST_PARTS, MOST_WORDS
from casino_math.hands.meaning import meaning
from casino_math.hands.patterns import Band, Flush
from casino_math.hands.ranking import Category, Ranking
from casino_math.rules.table_rules import TableRules

from helpers import refusal, slow_but
from twin_hands import covers


def rules(size, cards, deck=None, **more):
    deck = deck or Deck()
    return TableRules(Ranking.usual(size, deck.has_wilds), cards, deck=deck, **more)


PLAYER = frozenset({Zone.PLAYER})
TABLES = {
    "one": rules(1, 1),
    "two": rules(2, 2, Deck(decks=8)),
    "three": rules(3, 3, Deck(decks=6)),
    "five": rules(5, 5),
    "seven": rules(5, 7),
    "bug": rules(5, 7, Deck(jokers=1, bug=True)),
    "deuces": rules(5, 5, Deck(wild_ranks=(0,))),
    "both": rules(5, 5, Deck(wild_ranks=(0,), jokers=1)),
    "groups": rules(2, 2, Deck(decks=6), groups=Sizes(2, 0, 2), usual_zones=PLAYER),
}

# Table, name, other spellings, hands that it covers, hands that it does not. "/" parts groups.
LINES = [
    ("one", "a picture card", "face card|any court card", "Jc|Kh", "Ac|Td"),
    ("one", "a 2, 3 or 4", "2-4", "3c", "5c"),
    ("two", "pair of aces", "pocket aces|player's aces", "Ah Ac", "Kh Kc"),
    ("two", "total 9 to 11", "9, 10 or 11", "4h 5c|9h 2c", "9h Tc"),
    ("two", "not total 20", "non-20|no 20", "9h Tc", "Th Tc"),
    ("two", "total 16 but not an ace", "hard 16|16 without aces", "Th 6c", "Ah 5c"),
    ("two", "suited blackjack", "suited black jack", "Ah Kh", "Jc Tc"),
    (
        "three",
        "suited three kings to aces",
        "3 aces or 3 kings (suited)|suited three aces or three kings|suited three aces or kings",
        "Ah Ah Ah|Kc Kc Kc",
        "Ah Ah Ac|Kh Kh Kc",
    ),
    ("three", "ace-king-queen in spades", "AKQ (Spades)|A-K-Q (spades)", "As Ks Qs", "Ks Qs 2s"),
    ("three", "flush and a pair", "pair + flush", "7h 7h 2h", "7h 7d 2h|7h 8h 2h"),
    (
        "five",
        "four 5s to kings",
        "4 5-K|FOUR_5_K|four5toK|quads (excluding aces, 2s, 3s and 4s)",
        "9c 9d 9h 9s 2c",
        "4c 4d 4h 4s 2c",
    ),
    ("five", "four 2s to kings", "quads except aces", "9c 9d 9h 9s Ac", "Ac Ad Ah As 2c"),
    ("five", "four jacks to aces", "four aces or faces", "Jc Jd Jh Js 2c", "Jc Jd Qh Ks 2c"),
    ("five", "pair of 2s to 9s", "pair below 10s", "9c 9d 2h 3s 5c", "Tc Td 2h 3s 5c"),
    ("five", "royal flush", "10 to ace suited", "Ac Kc Qc Jc Tc", "Ac 2c 3c 4c 7c"),
    (
        "five",
        "2 to king-high straight",
        "straight (not ace high)",
        "Kc Qc Jc Tc 9d",
        "Ad Kc Qc Jc Tc",
    ),
    ("five", "aces full", "full house, aces full", "Ac Ad Ah 2c 2d", "Kc Kd Kh Ac Ad"),
    ("five", "not a king or ace", "no aces or kings", "Qc Qd 5h 3c 2d", "Kc Qd 5h 3c 2d"),
    (
        "five",
        "2 to king-high straight flush",
        "straight flush (king high or lower)",
        "Kc Qc Jc Tc 9c",
        "Kc Qc Jc Tc 9d",
    ),
    (
        "seven",
        "not 4-card flush",
        "3 or fewer suited cards|less than a 4-card flush|3-card flush or less",
        "2c 3c 4c 2d 3d 4d 9h",
        "2c 3c 4c 9c 3d 4d 9h",
    ),
    (
        "seven",
        "same colour three pair",
        "three pair (same color)",
        "2c 2s 5c 5s 9c 9s Kh",
        "2c 2s 5c 5s 9d 9h Ks",
    ),
    (
        "bug",
        "natural straight flush",
        "natural straight or royal flush|straight or royal flush (no joker)",
        "Ac Kc Qc Jc Tc 2d 3d|9c 8c 7c 6c 5c 2d 2h",
        "9c 8c 7c 6c 5d 2d 2h",
    ),
    ("one", "all red", "red|a red card", "2h|Ad", "2c"),
    ("two", "suited pair", "Perfect Pair|Pair (same suit)|suitedPair", "7h 7h", "7h 7d|7h 8h"),
    ("two", "same colour pair", "Colored Pair|pair: same color", "7h 7d|7h 7h", "7h 7s"),
    ("two", "mixed colour pair", "mixed pair|Red/Black Pair", "7h 7s", "7h 7d"),
    ("two", "ace-king", "A-K|AK|king-ace|A K (any suit)", "Ah Kc", "Ah Qc"),
    ("two", "unsuited ace-king", "AKo|A-K offsuit", "Ah Kc", "Ah Kh"),
    (
        "two",
        "suited ace-queen or suited ace-jack",
        "suited A-Q or A-J|AQ/AJ (suited)|A-Q, A-J suited|AJs or AQs",
        "Ah Qh|Ac Jc",
        "Ah Jc|Ah Qc",
    ),
    ("two", "pair of jacks to kings", "JJ-KK|J-J through K-K", "Qh Qc", "Ah Ac"),
    ("two", "two queens of hearts", "QhQh|Q♥ Q♥|2 Queens of Hearts", "Qh Qh", "Qh Qd"),
    ("two", "suited total 20", "Suited 20|total of 20 (suited)", "Ah 9h|Kc Tc", "Kc Td|Ah Th"),
    ("two", "matched total 20", "Matched 20|20 (same rank and suit)", "Kc Kc", "Kc Qc|9c 9c"),
    ("two", "blackjack", "BJ|an ace and a ten-value card", "Ah Kc|Ah Tc", "Kh Qc"),
    ("three", "suited 7-7-7", "777 suited|Suited 7,7,7|SUITED_777", "7c 7c 7c", "7c 7c 7s"),
    ("three", "ace-king-queen in hearts", "A K Q of hearts", "Ah Kh Qh", "Jh Kh Qh"),
    ("three", "6-7-8", "678|8-7-6|six-seven-eight", "6c 7d 8h|6c 7c 8c", "7c 8d 9h"),
    ("three", "total 19 or 20", "19 or 20|Total of 19-20", "Ac 9d Kh|Ac 4d 4h", "Ac Kd Kh"),
    ("three", "mini royal", "Royal 3|Mini Royal (Any Other Suit)", "Ac Kc Qc", "Kc Qc Jc"),
    (
        "three",
        "mini royal in spades",
        "Mini Royal (Spades)|Mini royal - spades|Spade Mini Royal|mini royal ♠",
        "As Ks Qs",
        "Ac Kc Qc",
    ),
    ("five", "same colour", "Same colored five|all one colour", "2h 5d 9h Jd Kh", "2h 5d 9h Jd Ks"),
    (
        "five",
        "five picture cards",
        "5 face cards|5 pictures (J, Q, K)|all pictures",
        "Jc Jd Qh Ks Kd",
        "Jc Jd Qh Ks Td",
    ),
    (
        "five",
        "an ace and a king",
        "ace and king|A-K (any suit)",
        "Ac Kd Kh 2s 3s",
        "Ac Qd 9h 2s 3s",
    ),
    ("five", "ace-king high", "ace-king|A-K*|aceKing", "Ac Kd 9h 2s 3s", "Ac Kd Kh 2s 3s"),
    (
        "five",
        "four 2s to 4s with an ace, 2, 3 or 4",
        "four 2s to 4s with an A, 2, 3 or 4|Four 2s,3s,4s w/ A,2,3,4|4 2s-4s + A-4"
        "|FOUR_2S_TO_4S_WITH_A_2_3_4",
        "3c 3d 3h 3s Ac|2c 2d 2h 2s 4c",
        "3c 3d 3h 3s 5c|5c 5d 5h 5s Ac",
    ),
    (
        "five",
        "four 2s to 4s",
        "Four 2, 3, or 4|quads (2s, 3s, 4s)",
        "3c 3d 3h 3s 9c",
        "3c 3d 3h 4s 2c",
    ),
    ("five", "four aces or four 8s", "four aces and eights", "8c 8d 8h 8s 2c", "4c 4d 4h 4s 2c"),
    (
        "five",
        "pair of 10s to aces",
        "pair of tens, jacks, queens, kings or aces|Pair: 10-A|High pair (10s through aces)"
        "|pair of 10s to pair of aces|Pair of 10s - Pair of Aces|pairOf10sToAces",
        "Tc Td 2h 5s 7c",
        "9c 9d 2h 5s 7c|Tc Td 2h 2s 7c",
    ),
    ("five", "pair of 10s or better", "10s or better (pair)", "2c 2d 3h 3s 7c", "9c 9d 2h 5s 7c"),
    (
        "five",
        "straight flush",
        "straight or royal flush|suited straight|Straight flush (incl. royal)",
        "Tc Jc Qc Kc Ac",
        "Td Jc Qc Kc Ac",
    ),
    ("five", "any other hand", "Loser|No winning hand|Loss|non-winner", "2c 5d 7h 9s Jc", ""),
    ("five", "5-card flush", "Flush (five cards of one suit)", "2c 5c 7c 9c Jc", ""),
    ("five", "5-card flush in clubs", "", "2c 3c 4c 5c 6c", "2d 3d 4d 5d 6d"),
    ("five", "a red 7", "any red seven", "7h 3c 4c 9c Kc", "7s 3c 4c 9c Ac"),
    (
        "five",
        "full house or flush or straight",
        "straight, flush or full house",
        "2c 5c 7c 9c Jc",
        "",
    ),
    (
        "five",
        "four aces with a 2, 3 or 4 or four kings with an ace",
        "4K (aces) with 2-4 or four kings (kicker A)",
        "Ac Ad Ah As 4c",
        "3c 4d 7h 9s Jc",
    ),
    ("five", "aces full of kings or better", "", "2c 2d 2h 2s 3c", "Ac Ad Ah Qs Qc"),
    ("five", "two aces", "2 aces", "Ac Ad Ah 2s 3c", "Ac Kd 9h 2s 3c"),
    (
        "seven",
        "4-card flush",
        "4 suited|flush (4 cards)|4+ card flush",
        "2c 4c 6c 8c Tc Qd Kd",
        "2c 4c 6c 8d Td Qd Kh",
    ),
    ("seven", "6-card straight", "six in a row", "Ac 2d 3h 4s 5c 6d Kd", "Kc Ad 2h 3s 4c 5d 9d"),
    ("seven", "three pair", "3 pairs", "2c 2d 5h 5s 9c 9d Kd", "2c 2d 2h 2s 9c 9d Kd"),
    (
        "bug",
        "straight flush",
        "straight or royal flush",
        "Tc Jc Qc Kc jk 2d 3d",
        "Ac Ad Ah As jk 2d 3d",
    ),
    (
        "bug",
        "wild 7-card straight flush",
        "7-card straight flush with the bug|7 Card Straight Flush w/Joker",
        "2c 3c 4c jk 6c 7c 8c",
        "2c 3c 4c 5c 6c 7c 8c",
    ),
    (
        "bug",
        "natural 7-card straight flush",
        "7-Card Straight Flush w/o Joker|7 card straight flush, no joker",
        "2c 3c 4c 5c 6c 7c 8c",
        "2c 3c 4c jk 6c 7c 8c",
    ),
    (
        "bug",
        "royal flush and royal match",
        "Royal Flush + Royal Match",
        "Tc Jc Qc Kc Ac Kd Qd|Tc jk Qc Kc Ac Kd Qd",
        "Tc Jc Qc Kc Ac Kd Qh|Tc Jc Qc Kc Ac Kd jk",
    ),
    (
        "deuces",
        "wild royal flush",
        "Royal Flush with Deuces|wildRoyal",
        "Tc 2d Qc Kc Ac",
        "Tc Jc Qc Kc Ac",
    ),
    (
        "deuces",
        "natural royal flush",
        "natural royal|Royal (no deuces)",
        "Tc Jc Qc Kc Ac",
        "Tc 2d Qc Kc Ac",
    ),
    ("deuces", "four deuces", "4 2s|quad deuces|FOUR_DEUCES", "2c 2d 2h 2s 9c", "2c 2d 2h 9s 9c"),
    ("deuces", "four deuces with an ace", "4 Deuces w/ Ace", "2c 2d 2h 2s Ac", "2c 2d 2h 2s Kc"),
    ("deuces", "five 3s to 5s", "five 3s, 4s or 5s", "2c 4d 4h 4s 4c", "2c 4d 4h 9s 8c"),
    (
        "both",
        "wild royal flush and a joker",
        "royal with the joker",
        "Tc jk 2d Kc Ac",
        "Tc 2h 2d Kc Ac",
    ),
    (
        "groups",
        "two queens of hearts and dealer blackjack",
        "two queens of hearts with a dealer's blackjack|QhQh w/ dealer BJ",
        "Qh Qh/Ac Kd",
        "Qh Qh/Kc Kd|Ac Kd/Qh Qh",
    ),
    (
        "groups",
        "pair of aces and dealer pair of aces",
        "aces against the dealer's aces|player and dealer both have aces",
        "Ac Ad/Ah As",
        "Ac Ad/Ah Ks",
    ),
    ("groups", "all four same colour", "4 cards of one color", "2c 3s/4c 5c", "2c 3s/4h 5h"),
    ("groups", "same colour", "the player's two one colour", "2c 3s/4h 5c", "2c 3h/4c 5c"),
    (
        "groups",
        "dealer pair or dealer blackjack",
        "dealer pair or blackjack",
        "2c 3s/Ah Kh",
        "Ah Kh/2c 3s",
    ),
]


def is_covered(hands, text, table):
    groups = [parse_cards(group) for group in text.split("/")]
    dealt = dict(zip((Zone.PLAYER, Zone.DEALER), groups, strict=False))
    return covers(hands, dealt, table.ranking, table.deck, PLAYER)


@pytest.mark.parametrize(("table", "name", "spellings", "inside", "outside"), LINES)
def test_a_line_has_one_name_and_covers_what_it_says(table, name, spellings, inside, outside):
    table = TABLES[table]
    hands = table.parse(name)
    assert table.name_of(hands) == name
    for spelling in filter(None, spellings.split("|")):
        assert table.name_of(table.parse(spelling)) == name
    assert all(is_covered(hands, text, table) for text in inside.split("|"))
    assert not any(is_covered(hands, text, table) for text in outside.split("|") if text)


@pytest.mark.parametrize(
    ("table", "text", "cause"),
    [
        ("three", "suted three of a kind", 'Did you mean "suited three of a kind"?'),
        ("three", "dealer busts", "cannot be counted: it depends on how a blackjack hand"),
        ("three", "soft 17", "cannot be counted"),
        ("five", "sequential royal flush", "cannot be counted: it depends on the order"),
        ("five", "flush and a roll of 7", "dice"),
        ("five", "another player's royal flush", "another seat's cards"),
        ("five", "dealer blackjack", "cannot tell the dealer's cards apart"),
        ("five", "wild royal", "no wild cards"),
        ("five", "6-card flush", "needs 6 cards"),
        ("five", "four 8 A", "a count or a rank"),
        ("five", "4A", "two cards, or several of a kind"),
        ("five", "four aces with a kicker", "which kicker"),
        ("five", "two pair with aces", "a pair or a kicker"),
        ("five", "high pair", "which pairs"),
        ("five", "not flush or straight", "round brackets"),
        ("five", "royal flush in sequence", "cannot be counted: it depends on the order"),
        ("three", "first two cards suited 7s", "cannot be counted: it depends on the order"),
        ("three", "three aces (designated suit)", "which suit"),
        ("seven", "7", "a rank, a total or a length"),
        ("seven", "5-card 21", "judged on 7 cards"),
        ("two", "10 or less", "a rank, a total or a length"),
        ("two", "over 13", "counts an ace as 1"),
        ("two", "total over 13 (aces count as 1)", "cannot be counted"),
        ("two", "suited match", "in rank too"),
        ("seven", "straightFlush5", "a length or a top rank"),
        ("five", "unsuited flush", "covers no hand"),
        ("seven", "three pair or better", "may mean longer"),
        ("three", "blackjack", "two cards"),
        ("two", "A 10", "one card or two"),
        ("groups", "pair and dealer pair or blackjack", "round brackets"),
        ("groups", "player and dealer pair", '"both" or "together"'),
        ("groups", "the dealer's three suited", "2 of the dealer's cards, not on 3"),
        ("five", "suited " * MOST_WORDS + "pair", "too long"),
        ("five", "(" * (MOST_DEPTH + 1) + "pair in hearts" + ")" * (MOST_DEPTH + 1), "too long"),
    ],
)
def test_refusals_give_the_cause(table, text, cause):
    assert cause in refusal(TABLES[table].parse, text)


@pytest.mark.parametrize("word", ["lucky", "uncoloured", "golden", "progressive three"])
def test_a_hint_never_drops_a_word(word):
    assert "Did you mean" not in refusal(TABLES["three"].parse, f"{word} three of a kind")


@pytest.mark.slow
def test_a_line_of_too_many_parts_is_refused():
    ranks = "AKQJ987"
    pairs = [f"{high}-{low}" for high in ranks for low in "65432T" + ranks[ranks.index(high) :]]
    quarters = [" or ".join(pairs[start::4]) for start in range(4)]
    own = tuple(zip(("north", "east", "south", "west"), quarters, strict=True))
    assert len(pairs) > MOST_PARTS
    table = rules(2, 2, own_hands=own)
    assert "parts" in refusal(table.parse, "north or east or south or west")


@pytest.mark.slow
@pytest.mark.parametrize("word", ["suited ", "a pair or ", "pair and ", "2 , ", "not "])
def test_the_longest_lines_are_read_or_refused(word):
    text = word * (MOST_WORDS // len(word.split()) - 1)
    assert "too long" not in refusal(TABLES["five"].parse, text + "x")


def test_conditions_and_qualifiers():
    five, seven = TABLES["five"], TABLES["seven"]
    fours = five.ranking.strength(Category.PAIR, (2,))
    assert five.parse_qualifier("pair of 4s or better") == Band(fours, five.ranking.ceiling)
    assert seven.parse_qualifier("a three-card nine-high flush", True) == Flush(3, top=(7,))
    assert seven.parse_condition("a 5-card flush") == Flush(5)
    assert "is a floor" in refusal(five.parse_qualifier, "pair of 4s")
    assert "cannot be counted as a qualifier" in refusal(five.parse_qualifier, "all red")


PARTS = [name for _, name, *_ in LINES] + ["flush", "an ace", "no aces", "a heart", "Q-6-4"]
BEFORE = "suited|red|natural|wild|unsuited|dealer|any|not|exactly|matched|less than|all four"
AFTER = "in spades|(suited)|or better|or less|no joker|with an ace|in hearts or clubs|(not spades)"


def random_line(chance, depth=0):
    shape = chance.randrange(6) if depth < 2 else 0
    if shape < 2:
        return chance.choice(PARTS)
    inner = random_line(chance, depth + 1)
    if shape == 2:
        return f"{chance.choice(BEFORE.split('|'))} {inner}"
    if shape == 3:
        return f"{inner} {chance.choice(AFTER.split('|'))}"
    joint = chance.choice(["or", "and", "with", "but not", ",", "to"])
    other = random_line(chance, depth + 1)
    return f"{inner} {joint} {other}" if shape == 4 else f"({inner}) {joint} ({other})"


def reads_back(text, table):
    """Whether the text is a line, whose name must then read back."""
    hands = None
    with suppress(InputError):
        hands = table.parse(text)
    if hands:
        assert table.parse(table.name_of(hands)) == hands, text
        assert meaning(hands, table.scope)
    return bool(hands)


@pytest.mark.parametrize("count", slow_but([60], [60, 300]))
def test_parts_combine_into_lines_whose_names_read_back(count):
    chance = random.Random(7)
    lines = [(random_line(chance), chance.choice(list(TABLES.values()))) for _ in range(count)]
    assert sum(reads_back(*line) for line in lines) > count / 5


@given(st.text() | st.text("AKQT0279shc♠-,/()+: *'", max_size=12), st.sampled_from(list(TABLES)))
def test_any_text_is_a_line_whose_name_reads_back_or_our_error(text, table):
    reads_back(text, TABLES[table])
