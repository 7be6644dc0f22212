"""The smallest parts of a line: a poker hand, a length, a total, wild cards or named cards.

All text is in `spelling.normal` form. Each reader gives None for words that are not its own.
"""

import re
from dataclasses import replace

from ..cards.code import ACE, RANK_OF, TEN
from ..errors import InputError
from ..text.numbers import COUNT_OF
from .card_words import COUNT, named_cards, rank_in, suit_word
from .combine import any_of, jokers, named, require_wilds
from .names import (
    CATEGORY_OF,
    CEILING,
    FLOOR,
    PLURAL,
    RANK,
    SET_WORDS,
    as_line,
    find_band,
    whole,
)
from .patterns import (
    ANY_SUITS,
    SUITED,
    AllCards,
    Band,
    Flush,
    Grades,
    Not,
    Pattern,
    Sets,
    Slot,
    Straight,
    Total,
    Wilds,
)
from .ranking import LEADS, SETS, Category
from .scope import Scope
from .spelling import SIGN

TOTALS = range(2, 101)
_BARE_TOTALS = range(11, 22)
"""Numbers that are totals even without the word."""
_ITEM = rf"{RANK}(?:'?s|es)?(?: (?:-|to) {RANK}(?:'?s|es)?)?"
_RANK_LIST = rf"(?:of |, )?({_ITEM}(?: (?:(?:,|or|/|and) )?{_ITEM})*)( high(?: .+)?| full| up)?"
_BARE_RANKS = rf"(?:an? |any )?{RANK}(?: (?:[-/,] )?{RANK})+"
_COUNT_AND_RANKS = r"(?:three|four|five|[345]) \w+ [-,/]"
_ONE_SET = (Category.PAIR, Category.TRIPS, Category.QUADS, Category.FIVE_OF_A_KIND)
_TOP = rf"({RANK}(?: - {RANK})*)(?: high)?"


def poker_hand(text: str, scope: Scope) -> Pattern | None:
    """A plain hand, band or floor, perhaps with its ranks listed."""
    text = _key_of_sets(text)
    if re.fullmatch(_BARE_RANKS, text) and not re.match(_COUNT_AND_RANKS, text):
        return None
    if scope.deck.has_wilds and "natural" in text:
        return None
    if re.search(r"(?:straight|royal) , (?:straight|flush)", text):
        return None  # two hands of a list
    if not re.fullmatch(_BARE_RANKS, text) and (band := find_band(text, scope.ranking)):
        return plain_line(band, scope)
    words = text.split()
    for cut in reversed(range(len(words))):
        head = " ".join(words[:cut])
        if head and not (head in SET_WORDS or head.replace(" ", "") in CATEGORY_OF):
            continue
        found = re.fullmatch(_RANK_LIST, " ".join(words[cut:]))
        if found and (hands := _listed_ranks(head, found[1], found[2] or "", scope)):
            return hands
    return None


def _key_of_sets(text: str) -> str:
    """With the joints that a programmer's key has no sign for.

    >>> _key_of_sets("four 5 k"), _key_of_sets("four 2 3 4"), _key_of_sets("four a 8")
    ('four 5 - k', 'four 2 , 3 , 4', 'four a 8')
    """
    key = re.fullmatch(rf"((?:four|five)(?: of a kind)?|quads?|pair)((?: {SIGN}s?){{2,}})", text)
    if not key:
        return text
    ranks = key[2].split()
    if len(ranks) > 2:
        return f"{key[1]} {' , '.join(ranks)}"
    low, high = map(rank_in, ranks)
    is_band = low < high and (high < ACE or low >= TEN)  # "four_8_A" may be aces and eights
    return f"{key[1]} {' - '.join(ranks)}" if is_band else text


def _listed_ranks(head: str, ranks: str, tail: str, scope: Scope) -> Pattern | None:
    """One hand at any of several ranks: "pair of", "10s, jacks or queens"; "9 or 10", " high"."""
    items = re.findall(rf"\b{_ITEM}\b", ranks)
    plural = all(re.search(rf"\b{PLURAL}$", item) for item in items)
    if not plural and re.search(rf"\b{PLURAL} |\b{RANK} {RANK}\b", ranks):
        return None  # in "aces or four 8s" the four is no rank
    is_choice = bool(re.search(" (?:,|or|/|-|to) ", ranks))
    category = SET_WORDS.get(head) or CATEGORY_OF.get(head.replace(" ", ""))
    if tail:
        fits = is_choice and head not in SET_WORDS
    elif category in _ONE_SET:
        # "Four aces and eights" pays either four, but "pair of aces and eights" is unclear.
        either = is_choice or len(items) > 2 or (" and " in ranks and SETS[category][0] > 3)
        fits = either if plural else is_choice
    elif head:
        fits = plural and " or " in ranks and " and " not in ranks
    elif plural and len(items) == 2 and " and " in ranks:
        return poker_hand(f"two pair {ranks}", scope)
    else:
        fits = plural and is_choice
    hands = []
    for item in items if fits else ():
        ends = [re.sub(rf"^({RANK})(?:'?s|es)?$", r"\1", end) for end in re.split(" - | to ", item)]
        span = " to ".join(end if tail.startswith(" high") else f"{end}'s" for end in ends)
        band = find_band(f"{head} {span}{tail}".strip(), scope.ranking)
        if not band:
            return None
        hands.append(plain_line(band, scope))
    return any_of(hands) if hands else None


def plain_line(band: Band, scope: Scope) -> Pattern:
    """The pattern of a band. Where deuces are wild, "four deuces" is those four cards."""
    line = as_line(band, scope.ranking)
    if band.low >= band.high or line == Grades(frozenset()):
        raise InputError("it covers no hand. Drop the line.")
    if isinstance(line, Grades):
        category, lead = scope.ranking.category(min(line.grades)), min(line.grades) % LEADS
        one_rank = len(line.grades) == (2 if lead == ACE else 1)
        if category in _ONE_SET and one_rank and lead in scope.deck.wild_ranks:
            return Wilds(SETS[category][0], lead)
    return line


def length(text: str, scope: Scope) -> Pattern | None:
    """So many cards of a suit, of a colour or in a row, or so many pairs."""
    text = re.sub(rf"^({COUNT}) (?:(?:cards )?to a )?flush$", r"\1 card flush", text)
    text = re.sub(rf"^({RANK} high) ({COUNT} card) ", r"\2 \1 ", text)
    if shorter := _shorter(text, scope):
        return shorter
    found = re.fullmatch(rf"(?:at least )?({COUNT})(?: or more| \+)?( cards?)? (.+)", text)
    if last := re.fullmatch(rf"(.+?) (?:of |\( )?({COUNT})(?: cards?(?: \))?)?", text):
        word = suit_word(last[1])  # "same coloured five", "flush (6 cards)"
        if not found and (
            ("card" in text) or (word and word.suits != SUITED and len(word.suits) > 1)
        ):
            return length(f"{last[2]} card {last[1]}", scope)
    if not found:
        return None
    count, says_cards, rest = COUNT_OF[found[1]], bool(found[2]), found[3]
    floor = re.fullmatch(rf"(.+?)(?:{FLOOR}| or longer)", rest)
    hand = _length(count, says_cards, floor[1] if floor else rest, scope)
    # A length that poker does not rank has no better hands but the longer ones.
    is_poker_hand = hand in (Flush(count), Straight(count), Straight(count, SUITED))
    is_ranked = is_poker_hand and count == scope.ranking.size and not scope.longest_flush
    if rest.endswith("better") and (is_ranked or isinstance(hand, Sets)):
        raise InputError(
            '"or better" may mean longer, or any higher poker hand. Drop it for the first, '
            'and for the second write a hand like "flush or better".'
        )
    return hand


def _shorter(text: str, scope: Scope) -> Pattern | None:
    """As in "3 or less suited cards", "3-card flush or less", "less than a 4-card flush"."""
    under = re.fullmatch(rf"(?:less than|under|below) (?:a )?({COUNT} .+)", text)
    most = re.fullmatch(rf"({COUNT}){CEILING}( .+)|({COUNT})( .+){CEILING}", text)
    found = under or most
    if not found:
        return None
    hand = length("".join(filter(None, found.groups())), scope)
    if not isinstance(hand, Flush | Straight) or (isinstance(hand, Flush) and hand.top):
        return None
    barred = hand if under else replace(hand, length=hand.length + 1)
    return Not(barred) if barred.length <= scope.cards else None


def _length(count: int, says_cards: bool, text: str, scope: Scope) -> Pattern | None:
    if not says_cards:
        if re.fullmatch("(?:different )?pairs?", text) and count > 1:
            return Sets(count) if count > 2 or "different" in text else None
        sets = re.fullmatch(
            "(?:sets of )?(?:(three|3|trips|triples)|four|4|quads)(?: of a kinds?)?", text
        )
        if sets and count > 1 and text not in ("three", "3", "four", "4"):
            return Sets(count, 3 if sets[1] else 4)
    in_a_row = re.fullmatch(
        r"(?:(.+) )?(?:in a row|in sequence|(?:in )?consecutive(?: cards| ranks?| order)?)", text
    )
    if in_a_row and (word := suit_word(in_a_row[1] or "any suit")) and not word.negated:
        return Straight(count, word.suits) if count > 1 else None
    if (word := suit_word(text)) and not word.negated and word.suits != ANY_SUITS:
        if count == scope.cards and not scope.cards_vary:
            return AllCards(word.suits)
        return Flush(count, word.suits)
    if not says_cards or count < 2:
        return None
    if re.fullmatch(r"(?:super )?royal(?: straight)?(?: flush)?", text):
        if count == scope.ranking.size > 2:
            return poker_hand("royal flush", scope)
        return named((Slot(frozenset({ACE - below})) for below in range(count)), SUITED)
    if top := re.fullmatch(rf"{_TOP} flush|flush (?:, )?{_TOP}", text):
        ranks = sorted({RANK_OF[rank] for rank in (top[1] or top[2]).split(" - ")}, reverse=True)
        return Flush(count, top=tuple(ranks)) if len(ranks) <= count else None
    lengths: dict[Category, Pattern] = {
        Category.FLUSH: Flush(count),
        Category.STRAIGHT: Straight(count),
        Category.STRAIGHT_FLUSH: Straight(count, SUITED),
    }
    return lengths.get(CATEGORY_OF.get(text.replace(" ", ""), Category.HIGH_CARD))


def total(text: str, scope: Scope) -> Pattern | None:
    """As in "total 20", "total of 19 or 20", "17 to 21 points", "total over 13"."""
    word = r"(?:(?:hand |card |point )?total(?:s|l?ing)?|sum)(?: of| is| equals| =)?|points?"
    body, said = re.subn(rf"^(?:{word}) | (?:{word})$", "", text)
    totals: set[int] = set()
    number = "([0-9]{1,3})"
    numbers = [int(found) for found in re.findall("[0-9]{1,3}", body)]
    if not said and max(numbers, default=0) not in _BARE_TOTALS:
        return None
    if edge := re.fullmatch(rf"{number}(?:({FLOOR})|{CEILING})", body):
        totals.update(range(int(edge[1]), TOTALS.stop) if edge[2] else range(int(edge[1]) + 1))
    elif edge := re.fullmatch(rf"(?:(over|above|more than)|under|below|less than) {number}", body):
        totals.update(range(int(edge[2]) + 1, TOTALS.stop) if edge[1] else range(int(edge[2])))
    else:
        for item in re.split(" (?:,|or|/) ", body):
            span = re.fullmatch(rf"{number}(?: (?:-|to) {number})?", item)
            if not span:
                return None
            ends = sorted((int(span[1]), int(span[2] or span[1])))
            totals.update(range(ends[0], ends[1] + 1))
    if not totals & set(TOTALS):
        raise InputError(f"a total is from {TOTALS[0]} to {TOTALS[-1]}.")
    return Total(frozenset(totals & set(TOTALS)))


def wild_cards(text: str, scope: Scope) -> Pattern | None:
    """As in "five wilds", "the joker", and where deuces are wild, "two deuces"."""
    found = re.fullmatch(rf"(?:({COUNT}|no\b|both\b)(?: or more)? |(?:an?|the|any) )?(.+)", text)
    assert found
    count = {None: 1, "no": 1, "both": 2}.get(found[1]) or COUNT_OF[found[1]]
    hand: Pattern
    if re.fullmatch(r"wild ?cards?|wilds?", found[2]):
        require_wilds(scope)
        if not scope.deck.wild_ranks and count <= 2:
            jokers(count, scope)  # refuses more than the deck has
        five = whole(Category.FIVE_WILDS, scope.ranking)
        hand = (
            Grades(five)
            if five and count == scope.ranking.size and "card" not in text
            else Wilds(count)
        )
    elif re.fullmatch("(?:joker|bug)s?", found[2]):
        hand = jokers(count, scope)
    elif (
        re.fullmatch(rf"{RANK}(?:'?s|es)?", found[2]) and rank_in(found[2]) in scope.deck.wild_ranks
    ):
        if count > 1 and not re.fullmatch(PLURAL, found[2]):
            return None
        hand = Wilds(count, rank_in(found[2]))
    else:
        return None
    return Not(hand) if found[1] == "no" else hand


def suits_alone(text: str, scope: Scope) -> Pattern | None:
    """A suit or colour word about all the cards. "A heart" and "no hearts" are about any."""
    if some := re.fullmatch(
        r"(an?|any|no) ((?:red|black) cards?|(?:spade|heart|diamond|club)s?)", text
    ):
        one = length(f"one {some[2]}", scope)
        return Not(one) if one and some[1] == "no" else one
    word = suit_word(text)
    if not word or word.suits == ANY_SUITS:
        return None
    return Not(AllCards(word.suits)) if word.negated else AllCards(word.suits)


def two_card_hand(text: str, scope: Scope) -> Pattern | None:
    """A ranking of two cards has no flush or straight, but their tables name them."""
    if scope.cards == scope.ranking.size == 2 and text.replace(" ", "") in CATEGORY_OF:
        return _length(2, True, text, scope)
    return None


def cards(text: str, scope: Scope) -> Pattern | None:
    counted = re.match(rf"{COUNT} ({PLURAL}) ", text)
    if counted and rank_in(counted[1]) in scope.deck.wild_ranks and " of " not in text:
        return None  # in "four deuces + ace" no wild card stands in for either
    return named_cards(text, scope.cards)


READERS = (wild_cards, poker_hand, two_card_hand, total, length, cards, suits_alone)
