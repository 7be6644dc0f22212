"""What a table judges, and so how its lines read."""

import re
from dataclasses import dataclass, field

from ..cards.deck import Deck
from ..cards.zones import Sizes, Zone
from ..errors import InputError
from ..hands.names import grades_name, parse_band, parse_grades
from ..hands.patterns import Band, Flush, Grades, Pattern
from ..hands.ranking import Ranking
from ..text.words import quoted, words
from .bank_bets import MOST_PICKS


@dataclass(frozen=True)
class TableRules:
    """What a table judges: the best hand in `cards` cards, or with no ranking, how many of
    `cards` picked cards are drawn."""

    ranking: Ranking | None
    cards: int
    """The cards that a line is about, unless it names a group."""
    takes_sums: bool = True
    """Whether a line may be a sum of money, which needs one plain stake to stand against."""
    groups: Sizes | None = None
    """Where the rules say which cards a side bet is judged on: the first so many of each zone."""
    usual_zones: frozenset[Zone] = frozenset(Zone)
    """The groups that a line is about, unless it names others."""
    own_hands: tuple[tuple[str, str], ...] = ()
    """The hands that the rules file defines: each one's name and words."""
    plain_ranks: bool = False
    """Whether a card of a wild rank may play as itself in a natural hand."""
    deck: Deck = field(default_factory=Deck)
    """Read only for the words of a line: which cards are wild, and whether a card has copies."""
    fewest_cards: int | None = None
    """Where a hand may end with fewer than `cards`, as when a card can be bought."""
    plain_only: bool = False
    """Whether every line must be a plain poker hand or band."""
    wild_sets_rank_first: bool = False
    """Whether "four deuces" ranks above the poker hands that it makes, whatever they pay."""

    @property
    def grades(self) -> int:
        return self.ranking.grades if self.ranking else MOST_PICKS + 1

    @classmethod
    def of_every_shape(cls) -> list["TableRules"]:
        return [cls(Ranking.usual(5), 5)]

    def knows(self, text: str) -> bool:
        return False

    def parse(self, text: str) -> Pattern:
        if not (grades := self.parse_line(text)):
            raise InputError(f"{quoted(text)} covers no hand. Drop the line.")
        return Grades(frozenset(grades))

    def name_of(self, hands: Pattern) -> str:
        assert isinstance(hands, Grades)
        return self.line_name(range(min(hands.grades), max(hands.grades) + 1))

    def parse_condition(self, text: str) -> Pattern:
        assert self.ranking
        return parse_band(text, self.ranking)

    def parse_qualifier(self, text: str, longest_flush: bool = False) -> Band | Flush:
        assert self.ranking
        band = parse_band(text, self.ranking)
        if band.high < self.ranking.ceiling:
            raise InputError(f'a qualifier is a floor: "{text} or better".')
        return band

    def parse_line(self, text: str) -> range:
        if self.ranking:
            return parse_grades(text, self.ranking)
        spelled = {"no": 0, "none": 0, "one": 1, "two": 2, "both": 2, "three": 3, "four": 4}
        spelled |= {str(count): count for count in range(self.grades)}
        line = re.fullmatch(r"(\w+?)( or more|\+)? ?(?:cards? )?drawn( or more)?", words(text))
        if not line or line[1] not in spelled:
            raise InputError(f'unknown line {quoted(text)}. Write "2 drawn" or "1 drawn".')
        return range(spelled[line[1]], self.grades if line[2] or line[3] else spelled[line[1]] + 1)

    def line_name(self, grades: range) -> str:
        if self.ranking:
            return grades_name(grades, self.ranking)
        return f"{grades[0]} drawn" if len(grades) == 1 else f"{grades[0]} or more drawn"
