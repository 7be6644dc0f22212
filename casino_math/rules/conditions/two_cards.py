"""Two unpaired hole cards, as hold'em players name them: the cells of a 13 by 13 grid."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import Self

import numpy as np

from ...arrays import Booleans
from ...cards.code import RANK_OF, RANKS
from ...cards.masks import LENGTH, MASKS, mask_of
from ...errors import InputError
from ...frozen import frozen
from ...text.words import quoted, words
from .base import RANK, Condition, Context
from .situation import Situation

_TWO = rf"{RANK}[ /]?{RANK}"
_SUITING = "suited|offsuit|off suit|unsuited|s|o"


@frozen()
class TwoCards(Condition):
    """The higher card is in `highs` and the lower in `lows`.

    >>> print(TwoCards(range(11, 12), range(3, 11), suited=False))
    K-5 offsuit or better
    """

    highs: range
    lows: range
    suited: bool

    def __str__(self) -> str:
        first, last = (f"{RANKS[self.highs[end]]}-{RANKS[self.lows[end]]}" for end in (0, -1))
        suiting = "suited" if self.suited else "offsuit"
        if first == last:
            return f"{first} {suiting}"
        if len(self.highs) == 1 and self.lows.stop == self.highs.start:
            return f"{first} {suiting} or better"
        return f"{first} to {last} {suiting}"

    @classmethod
    def read(cls, text: str, context: Context) -> Self | None:
        if context.sizes.hand != 2:
            return None
        said = re.sub(r"^(suited|offsuit|unsuited) (.+?)( or \w+)?$", r"\2 \1\3", words(text))
        span = rf"(?:(?: ?(?:{_SUITING}))? to {_TWO})?"
        side = r"( ?\+| or (?:better|higher))?( or (?:lower|less|worse))?"
        found = re.fullmatch(rf"{_TWO}{span} ?({_SUITING}){side}", said)
        if not found or RANK_OF[found[1]] == RANK_OF[found[2]]:
            return None
        low, high = sorted((RANK_OF[found[1]], RANK_OF[found[2]]))
        last_low, last_high = sorted((RANK_OF[found[3] or found[1]], RANK_OF[found[4] or found[2]]))
        if (high != last_high and low != last_low) or (found[3] and (found[6] or found[7])):
            raise InputError(
                f"{quoted(text)} is ambiguous. Let a run keep one of its cards, like "
                '"K-5 to K-9 suited" or "3-2 to 7-2 offsuit".'
            )
        if not context.tells_suit_of(2):
            raise InputError(
                f"{quoted(text)}: two suited cards make no flush here. Drop the suits."
            )
        last_low = high - 1 if found[6] else 0 if found[7] else last_low
        highs = range(min(high, last_high), max(high, last_high) + 1)
        lows = range(min(low, last_low), max(low, last_low) + 1)
        return cls(highs, lows, found[5] in ("suited", "s"))

    @classmethod
    def phrases(cls, context: Context) -> Iterator[str]:
        if context.sizes.hand == 2 and context.tells_suit_of(2):
            for suited in (True, False):
                for low, high in combinations(context.deck.ranks, 2):
                    yield str(cls(range(high, high + 1), range(low, high), suited))

    def test(self, rounds: Situation) -> Booleans:
        named = np.zeros(len(MASKS), bool)
        for high in self.highs:
            named[[mask_of((high, low)) for low in self.lows if low < high]] = True
        suited = (LENGTH[rounds.natural_masks] == 2).any(axis=1)
        return np.asarray(named[rounds.ranks] & (suited == self.suited))
