"""The names of hands, bands and floors, as rack cards print them."""

import re

from ..cards.code import ACE, KING, RANK_OF, RANKS
from ..errors import InputError
from ..text.words import plain, quoted, suggestion, words
from .patterns import Band
from .ranking import ACE_KING, LEADS, Category, Ranking

_SYNONYMS = {
    Category.HIGH_CARD: "no pair|nothing|no hand|high cards",
    Category.PAIR: "one pair|1 pair|pairs|two of a kind|2 of a kind|single pair",
    Category.TWO_PAIR: "two pairs|2 pair|2 pairs",
    Category.TRIPS: "trips|3 of a kind|3 of kind|3 kind|3oak|set|triple|triples|triplets|prial",
    Category.STRAIGHT: "straights|run",
    Category.FLUSH: "flushes",
    Category.FULL_HOUSE: "boat|full boat",
    Category.QUADS: "quads|quad|4 of a kind|4 of kind|4 kind|4oak",
    Category.FIVE_OF_A_KIND: "quints|5 of a kind|5 of kind|5 kind|5oak",
    Category.STRAIGHT_FLUSH: "str flush|str. flush|st flush|st. flush|running flush",
}
_CATEGORY_OF = {
    name.replace(" ", ""): category
    for category, names in _SYNONYMS.items()
    for name in (category.value, *names.split("|"))
}
_ROYALS = ("royal", "royalflush", "royalstraightflush", "naturalroyal", "naturalroyalflush")
_MINI_ROYALS = ("miniroyal", "miniroyalflush", "akqsuited", "suitedakq")
_SETS = {
    **dict.fromkeys(("three", "3", "trip", "trips", "set of"), Category.TRIPS),
    **dict.fromkeys(("four", "4", "quad", "quads"), Category.QUADS),
    **dict.fromkeys(("five", "5"), Category.FIVE_OF_A_KIND),
}
_RANK = "(?:" + "|".join(sorted(RANK_OF, key=len, reverse=True)) + ")"
_PLURAL = rf"{_RANK}(?:'?s|es)"
_SOME = rf"({_RANK})(?:'?s|es)?(?: (?:to|through|thru) ({_RANK})(?:'?s|es)?)?"
_FLOOR = r" ?\+| (?:or|and|&) (?:better|higher|above|up|more|greater)| plus"
_CEILING = r" (?:or|and|&) (?:less|lower|worse|below|under)"
_OTHERS = r"(?:all |any )?others?(?: hands?)?|any hand|(?:anything|everything|all) else|otherwise"
_EXAMPLES = ("royal flush", "jacks or better", "pair of 6s to 10s", "four aces", "pair or less")


def parse_category(text: str) -> Category:
    name = words(text).replace(" ", "")
    if name in _ROYALS:
        return Category.STRAIGHT_FLUSH
    if name not in _CATEGORY_OF:
        raise _unknown(text)
    return _CATEGORY_OF[name]


def parse_band(text: str, ranking: Ranking) -> Band:
    """The hands that a name covers: a hand, a band of them, a floor or a ceiling."""
    name = " ".join(re.sub("[(),]", " ", words(_dashes_as_to(text))).split())
    top = len(ranking.order) << 20
    if re.fullmatch(_OTHERS, name):
        return Band(0, top)
    if under := re.fullmatch(r"(?:less than|lower than|below|under) (.+)", name):
        return Band(0, _hand(under[1], text, ranking).low)
    if floor := re.fullmatch(rf"(.+?)(?:{_FLOOR})", name):
        return Band(_hand(floor[1], text, ranking, open_ended=True).low, top)
    if ceiling := re.fullmatch(rf"(.+?){_CEILING}", name):
        return Band(0, _hand(ceiling[1], text, ranking, open_ended=True).high)
    return _hand(name, text, ranking)


def parse_grades(text: str, ranking: Ranking) -> range:
    """The grades that a pay line covers.

    >>> five = Ranking.usual(5)
    >>> grades_name(parse_grades("Jacks+", five), five)
    'pair of jacks or better'
    """
    band = parse_band(text, ranking)
    ace_king = ranking.strength(Category.HIGH_CARD, (ACE, KING))

    def grade(strength: int) -> int:
        lead = strength >> 16 & 15
        if strength == ace_king:
            return ACE_KING
        if strength & 0xFFFF:
            raise InputError(
                f"{quoted(text)} is too fine for a pay line, which sees a hand and its leading "
                'rank only. Write a line like "queen high or better".'
            )
        return (strength >> 20) * LEADS + max(lead - 1, 0)

    return range(grade(band.low), grade(band.high))


def _dashes_as_to(text: str) -> str:
    """A dash spans ranks in "6s-10s" and "pair 6-10", but not in "A-K" or "two pair, K-Q"."""
    typed = plain(text)
    if re.search("(two|2).pair|full", typed):
        return typed
    sets = rf"(\b{_PLURAL}|\b(?:pairs?|of|kind),? \(?{_RANK}) ?- ?(?={_RANK}(?:'?s|es)?\b)"
    return re.sub(sets, r"\1 to ", typed)


def _hand(name: str, text: str, ranking: Ranking, open_ended: bool = False) -> Band:
    if not open_ended and (up := re.fullmatch(rf"({_PLURAL}) (?:up|over)", name)):
        raise InputError(
            f'{quoted(text)} is ambiguous. Write "{up[1]} or better" for pairs, or '
            f'"{up[1]} up or better" for two pair.'
        )
    for spelling in (name, re.sub("^(?:an?|any) ", "", name)):
        if found := _spelled(spelling, ranking, open_ended):
            break
    else:
        raise _unknown(text)
    category, first, last = found
    if category not in ranking.order:
        raise InputError(
            f"{quoted(text)} is not a {ranking.size}-card hand. This table knows: {ranking}."
        )
    whole = ranking.strength(category)
    low = ranking.strength(category, first) if first not in ((), (0,)) else whole
    if last in ((), (ACE,)) or (category == Category.HIGH_CARD and last == (ACE, KING)):
        return Band(low, whole + (1 << 20))
    return Band(low, ranking.strength(category, last) + (1 << 20 - 4 * len(last)))


def _spelled(
    name: str, ranking: Ranking, open_ended: bool
) -> tuple[Category, tuple[int, ...], tuple[int, ...]] | None:
    """A category, with the leading ranks of its lowest and highest hand where they are named."""
    squeezed = name.replace(" ", "")
    if squeezed in _CATEGORY_OF:
        return _CATEGORY_OF[squeezed], (), ()
    if squeezed in _MINI_ROYALS and ranking.size != 3:
        raise InputError('a mini royal is a three-card hand. Did you mean "royal flush"?')
    if squeezed in _ROYALS + _MINI_ROYALS:
        return Category.STRAIGHT_FLUSH, (ACE,), (ACE,)
    kinds = "|".join(rf"{category}|{names}" for category, names in _SYNONYMS.items())
    forms = (
        (rf"({'|'.join(_SETS)}) (?={_PLURAL}){_SOME}", None),
        (rf"({kinds}) (?:of )?{_SOME}(?: high| up)?", None),
        (rf"()(?={_PLURAL}){_SOME}", Category.PAIR),
        (rf"(){_SOME} (?:up|over)", Category.TWO_PAIR),
        (rf"(){_SOME} high two pair", Category.TWO_PAIR),
        (rf"(){_SOME} full", Category.FULL_HOUSE),
        (rf"(){_SOME} high straight flush", Category.STRAIGHT_FLUSH),
        (rf"(){_SOME} high straight", Category.STRAIGHT),
        (rf"(){_SOME} high flush", Category.FLUSH),
        (rf"()({_RANK})(?: to ({_RANK}))? high", Category.HIGH_CARD),
    )
    for form, category in forms:
        if found := re.fullmatch(form, name):
            category = category or _SETS.get(found[1]) or _CATEGORY_OF[found[1].replace(" ", "")]
            first, last = sorted((RANK_OF[found[2]], RANK_OF[found[3] or found[2]]))
            if found[3] and (open_ended or (RANK_OF[found[2]] == ACE and first < 8)):
                return None  # "aces to 4s" may start from a low ace
            return category, (first,), (last,)
    return _high_cards(name.removesuffix(" high"), ranking)


def _high_cards(
    name: str, ranking: Ranking
) -> tuple[Category, tuple[int, ...], tuple[int, ...]] | None:
    """Unpaired ranks from the top down: "Q-6-4", "ace-king", "AK"."""
    parts = re.split("[ /]", name) if re.search("[ /]", name) else re.findall("10|.", name)
    ranks = tuple(RANK_OF.get(part, -1) for part in parts)
    falling = list(ranks) == sorted(set(ranks), reverse=True)
    if falling and 2 <= len(ranks) <= ranking.size and ranks[-1] >= 0:
        return Category.HIGH_CARD, ranks, ranks
    return None


def _unknown(text: str) -> InputError:
    names = [*_SYNONYMS, *_EXAMPLES, "mini royal", "trips", "quads"]
    hint = f'Name a hand like "flush", "{_EXAMPLES[1]}" or "{_EXAMPLES[2]}".'
    if re.fullmatch(r"[0-9]+( to 1)?", text):
        hint = "Inside { } a comma ends the value: put a pay like 1,000 in quotes."
    return InputError(f"unknown hand {quoted(text)}. {suggestion(text, names) or hint}")


def rank_name(rank: int) -> str:
    return ("jack", "queen", "king", "ace")[rank - 9] if rank > 8 else RANKS[rank]


def grades_name(grades: range, ranking: Ranking) -> str:
    """The usual name of a run of grades, as `parse_grades` reads it."""
    first, last = grades[0], grades[-1]
    if first // LEADS == last // LEADS:
        return _leads_name(ranking.category(first), first % LEADS, last % LEADS, ranking)
    if first == 0 and grades.stop == ranking.grades:
        return "any other hand"
    end, side = (last, "less") if first == 0 else (first, "better")
    lead = end % LEADS
    whole = lead == (LEADS - 1 if first == 0 else 0)
    leads = (0, LEADS - 1) if whole else (lead, ACE_KING if lead == ACE else lead)
    return f"{_leads_name(ranking.category(end), *leads, ranking)} or {side}"


def _leads_name(category: Category, first: int, last: int, ranking: Ranking) -> str:
    if (first, last) == (0, LEADS - 1):
        return category.value
    if first == ACE_KING:
        return "ace-king high"
    if category == Category.STRAIGHT_FLUSH and first == ACE:
        return "mini royal" if ranking.size == 3 else "royal flush"
    if category == Category.HIGH_CARD and last == ACE:
        return "less than ace-king"
    if category == Category.HIGH_CARD and first == 0:
        return f"{rank_name(last)} high or less"
    ends = [rank_name(rank) for rank in dict.fromkeys((first, min(last, ACE)))]
    tops, sets = " to ".join(ends), " to ".join(f"{end}s" for end in ends)
    return {
        Category.HIGH_CARD: f"{tops} high",
        Category.PAIR: f"pair of {sets}",
        Category.TRIPS: f"three {sets}",
        Category.FULL_HOUSE: f"{sets} full",
        Category.QUADS: f"four {sets}",
        Category.FIVE_OF_A_KIND: f"five {sets}",
    }.get(category, f"{tops}-high {category}")
