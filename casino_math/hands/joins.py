"""What two parts of a line mean side by side, and the hands that the trade has a name for."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ..cards.code import TEN
from ..errors import InputError
from .card_words import SUITS_OF, rank_choice
from .combine import all_of, categories, natural
from .modifiers import Modifier, modifier
from .names import PLURAL, RANK, as_line, find_band, whole
from .patterns import (
    Band,
    Grades,
    Made,
    Named,
    Pattern,
    Sets,
    Slot,
    Total,
    Wilds,
    parts_of,
    suit_words,
)
from .ranking import SETS, Category, place_of, rank_at
from .scope import Scope
from .spelling import normal

Reader = Callable[[str, Scope], Pattern | None]

BLACKJACK = "an ace and a tenvalue card"
ROYAL_AND_MATCH = "royal flush and royal match"
_TRADE_NAMES = {
    "royal match": "suited k - q",
    "perfect pairs?": "suited pair",
    "super royal(?: flush)?": "6 card royal flush",
    "connectors?": "2 card straight",
    "(?:three|3) of a kind (?:and|with|plus) a pair": "full house",
    "wheel": "5 high straight",
    "steel wheel": "5 high straight flush",
    "broadway(?: straight)?": "ace high straight",
    "non royal straight flush": "straight flush but not royal flush",
    r"(\w+) of (\w+) pair": r"pair of \1's in \2",
    r"(\w+(?: - \w+)+) straight flush": r"suited \1",
    r"(\w+(?: - \w+)+) straight": r"\1 and straight",
}


def is_trade_name(text: str) -> bool:
    """Whether the words are a nickname, which a rules file may give a meaning of its own."""
    names = ["blackjack", *(name for name in _TRADE_NAMES if "\\" not in name)]
    return any(re.fullmatch(name, normal(text)) for name in names)


def trade_hand(text: str, scope: Scope, read: Reader) -> Pattern | None:
    if text == "blackjack":
        if scope.cards != 2:
            raise InputError(
                f"a blackjack is two cards, and this is judged on {scope.cards}. Say whose it is, "
                'or for those two among the cards write "an ace and a ten-value card".'
            )
        return read(BLACKJACK, scope)
    if text == "same rank" and scope.cards == scope.ranking.size == 2:
        return read("pair", scope)
    if text == "same rank and suit" and scope.cards == scope.ranking.size == 2:
        return read("suited pair", scope)
    if text == "colour flush" and scope.cards == scope.ranking.size:
        return read("same colour", scope)
    if re.fullmatch(r"royal(?: flush)? (?:and|with|plus|\+) (?:a )?royal match", text):
        # The king and queen are two more cards, so of another suit, and neither is a joker.
        suits = [name for name, members in SUITS_OF.items() if len(members) == 1]
        ways = (
            f"( royal flush in {' or '.join(other for other in suits if other != suit)} "
            f"and natural k - q of {suit} )"
            for suit in suits
        )
        return read(" or ".join(ways), scope)
    for name, words in _TRADE_NAMES.items():
        if found := re.fullmatch(name, text):
            return read(found.expand(words), scope)
    return None


def kicker_ranks(text: str) -> frozenset[int] | None:
    """The ranks of "a 2, 3 or 4", and of "A-2-3-4" or "2 3 4" as a programmer's key has them."""
    text = re.sub(r"^(?:an? )?kickers? (?:of )?| (?:as (?:a |the )?)?kickers?$", "", text)
    if re.fullmatch(rf"a {RANK} {RANK}(?: {RANK})* or {RANK}", text):
        raise InputError('"a" may be an ace or not. Put commas between the ranks.')
    if re.fullmatch(rf"(?:any )?{RANK}(?: (?:- |or )?{RANK}){{2,}}", text):
        text = " , ".join(re.findall(rf"\b{RANK}\b", text))
    return rank_choice(text)


def with_kicker(hand: Pattern, ranks: frozenset[int], scope: Scope, joint: str) -> Pattern | None:
    """As in "four aces with a 2". None where the hand has no kicker, or none may be meant."""
    if isinstance(hand, Wilds):
        return all_of([hand, natural(Named((Slot(ranks),)), scope)], scope)
    made = Made(hand) if isinstance(hand, Grades) else hand
    if not isinstance(made, Made) or made.kickers:
        return None
    named = categories(made.hand, scope.ranking)
    if not all(sum(SETS.get(one, [scope.ranking.size])) < scope.ranking.size for one in named):
        return None
    if joint == "," or (joint == "and" and named != {Category.QUADS}):
        return None
    return replace(made, kickers=ranks)


def both(first: Pattern, second: Pattern, scope: Scope) -> Pattern:
    """Two hands at once. In "four of a kind and a pair" the second is a set beside the first."""
    if isinstance(first, Grades) and categories(first, scope.ranking) == {Category.QUADS}:
        for category in (Category.PAIR, Category.TRIPS):
            if second == Grades(whole(category, scope.ranking)):
                return all_of([first, Sets(2, *SETS[category])], scope)
    return all_of([first, second], scope)


def noted(hand: Pattern, note: Pattern, scope: Scope) -> Pattern:
    """A hand narrowed by another in brackets. But "10s or better (pair)" is still a floor."""
    if isinstance(hand, Grades) and scope.ranking.grades - 1 in hand.grades:
        lowest = scope.ranking.category(min(hand.grades))
        if note == Grades(whole(lowest, scope.ranking)):
            return hand
    if isinstance(hand, Named) and isinstance(note, Named) and hand != note:
        if {rank for slot in note.slots for rank in slot.ranks} == hand.slots[0].ranks:
            return hand  # "five picture cards (J, Q, K)"
        raise InputError('the cards in brackets may explain the hand, or add to it. Use "and".')
    return all_of([hand, note], scope)


def span(lower: str, upper: str, scope: Scope) -> Pattern | None:
    """The hands from one plain hand to another."""
    if re.match(rf"{PLURAL}$", upper):
        return None  # in "two pair, kings-queens" the queens are no pair of their own
    ends = [find_band(text, scope.ranking) for text in (lower, upper)]
    bands = sorted((band for band in ends if band), key=lambda band: band.low)
    if len(bands) < 2 or bands[0].high > bands[1].low:
        return None
    from_aces = re.search(r"\b(?:aces|a'?s)$", lower)
    same_hand = place_of(bands[0].low) == place_of(bands[1].low)
    if from_aces and same_hand and rank_at(bands[0].low, 0) < TEN:
        return None  # "aces to 4s" may start from a low ace
    line = as_line(Band(bands[0].low, bands[1].high), scope.ranking)
    return line if isinstance(line, Grades) else None


def are_alike(first: Pattern | None, second: Pattern | None) -> bool:
    """Whether both are named ranks, or both totals, or both poker hands."""

    def sort(hand: Pattern | None) -> set[type]:
        return {type(part) for part in parts_of([hand] if hand else [])} & {Named, Total, Grades}

    return bool(sort(first)) and sort(first) == sort(second)


def share_words(choices: list[str], scope: Scope, read: Reader) -> list[Pattern]:
    """The alternatives. Words before the first or after the last go for all that have none, if
    they name a group, or if the choice is among ranks or totals: "suited A-Q or A-J"."""
    hands = [read(text, scope) for text in choices]
    for before in (True, False):
        words = (choices[0] if before else choices[-1]).split()
        others = range(1, len(choices)) if before else range(len(choices) - 1)
        cuts = range(len(words) - 1, 0, -1) if before else range(1, len(words))
        for cut in cuts:
            head, tail = " ".join(words[:cut]), " ".join(words[cut:])
            shared, own = (head, tail) if before else (tail, head)
            word = _modifier_or_none(shared, scope, before)
            bare = read(own, word.scope) if word else None
            if not word or not bare:
                continue
            for place in others:
                other = read(choices[place], word.scope)
                if other and _is_bare(choices[place], other, bare, word.is_group):
                    hands[place] = word.apply(other)
            break
    return [hand for hand in hands if hand]


def _modifier_or_none(text: str, scope: Scope, before: bool) -> Modifier | None:
    with suppress(InputError):
        return modifier(text, scope, before)
    return None


def _is_bare(text: str, hand: Pattern, like: Pattern, is_group: bool) -> bool:
    if text.startswith("("):
        return False
    if is_group:
        return not re.search(r"\b(?:player|dealer|board|community|hole|flop|all \w+ )", text)
    plain = isinstance(hand, Total) or (isinstance(hand, Named) and not suit_words([hand]))
    return plain and type(hand) is type(like) and not re.match(r"any|(?:all )?other", text)
