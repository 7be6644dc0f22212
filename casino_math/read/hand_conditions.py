"""The hands that an action is open to, and those with which the dealer qualifies."""

import re
from collections.abc import Sequence

from ..cards.code import RANK_OF
from ..errors import InputError
from ..hands.names import parse_band
from ..hands.patterns import Band, Flush, Pattern
from ..hands.ranking import Category, Ranking
from ..rules.game import Paying
from ..text.words import choose, listed, quoted, words

_CARDS_NEEDED = {
    Category.HIGH_CARD: 1,
    Category.PAIR: 2,
    Category.TRIPS: 3,
    Category.TWO_PAIR: 4,
    Category.QUADS: 4,
}


def parse_hands(text: str, tables: Sequence[str], ranking: Ranking) -> Band | Flush | Paying:
    """A condition on the hand: a band; or "a paying hand", perhaps "on" a named table."""
    found = re.fullmatch(r"(no |an?y? )?paying hand(?: on (.+))?", words(text))
    if not found:
        # Nobody who allows any pair means to leave out the better hands.
        text = "pair or better" if words(text) == "any pair" else text
        return _flush(text) or parse_band(text, ranking)
    if not found[2] and len(tables) != 1:
        raise InputError(f'paying on which table? Add "on" and its name: {listed(tables)}.')
    return Paying(choose(found[2] or tables[0], tables, "table"), found[1] != "no ")


def _flush(text: str) -> Flush | None:
    found = re.fullmatch(r"(?:an? )?(\d) card (?:(\w+) high )?flush(?: or better)?", words(text))
    if not found:
        return None
    return Flush(int(found[1]), top=(RANK_OF[found[2]],) if found[2] else ())


def parse_qualifier(text: str, ranking: Ranking, longest_flush: bool) -> Band | Flush:
    """The lowest hand with which the dealer qualifies, and all above it."""
    if longest_flush:
        flush = _flush(text)
        if not flush:
            raise InputError(
                f"{quoted(text)} is no floor among flushes, which rank by length here. "
                'Write one like "3-card 9-high flush or better".'
            )
        return flush
    band = parse_band(text, ranking)
    if band.high < parse_band("any hand", ranking).high:
        raise InputError(f'a qualifier is a floor: "{text} or better".')
    return band


def cards_needed(hands: Pattern | Paying, ranking: Ranking) -> int:
    """The fewest cards that can meet a condition."""
    if isinstance(hands, Flush):
        return hands.length
    if isinstance(hands, Band):
        starts = [ranking.strength(category) for category in ranking.order]
        ends = [*starts[1:], hands.high]
        needed = [
            _CARDS_NEEDED.get(category, ranking.size)
            for category, start, end in zip(ranking.order, starts, ends, strict=True)
            if start < hands.high and hands.low < end
        ]
        return min(needed, default=ranking.size)
    return 1
