"""A game's rules as plain data, with its options already applied."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from ..cards.deck import Deck
from ..errors import InputError
from ..hands.names import Band, grades_name, parse_grades
from ..hands.ranking import Ranking
from ..text.words import quoted, words
from .bank_bets import MOST_PICKS, BankBet
from .options import Option

SHOWDOWNS = ("dealer does not qualify", "player wins", "tie", "dealer wins")


@dataclass(frozen=True)
class Paying:
    """Hands that a table pays something on, or with `pays` false, all the others."""

    table: str
    pays: bool


@dataclass(frozen=True)
class Action:
    name: str
    folds: bool = False
    bet: Fraction = Fraction(0)
    wager: str | None = None
    """The wager that `bet` is added to."""
    takes_back: str | None = None
    fee: Fraction = Fraction(0)
    buys: int = 0
    after: str | None = None
    """An earlier action without which this one is not open."""
    hand: Band | Paying | None = None
    hand_words: str = ""


@dataclass(frozen=True)
class Deal:
    cards: int
    to_dealer: bool = False


@dataclass(frozen=True)
class Show:
    """One of the dealer's cards is turned up."""


@dataclass(frozen=True)
class Decision:
    name: str
    actions: tuple[Action, ...]


@dataclass(frozen=True)
class ByTable:
    table: str
    otherwise: "Settlement"


@dataclass(frozen=True)
class ByShowdown:
    cases: tuple["Settlement", ...]
    """One for each of SHOWDOWNS."""


Step = Deal | Show | Decision
Settlement = Fraction | ByTable | ByShowdown


def parts(settlement: Settlement) -> Iterator[Settlement]:
    """A settlement and all those inside it."""
    yield settlement
    if isinstance(settlement, ByTable):
        yield from parts(settlement.otherwise)
    elif isinstance(settlement, ByShowdown):
        for case in settlement.cases:
            yield from parts(case)


@dataclass(frozen=True)
class Bonus:
    """A win on top of a wager's own result. With `flat`, every paying hand wins just that."""

    wager: str
    table: str
    flat: Fraction | None = None


@dataclass(frozen=True)
class Round:
    """The main bet of a game that is played in steps."""

    ranking: Ranking
    wagers: Mapping[str, Fraction]
    """Every wager, with what it holds before the first step."""
    steps: tuple[Step, ...]
    settlements: Mapping[str, Settlement]
    bonuses: tuple[Bonus, ...]
    qualifier: int = 0
    qualifier_words: str = ""

    @property
    def decisions(self) -> list[Decision]:
        return [step for step in self.steps if isinstance(step, Decision)]

    def dealt(self, to_dealer: bool = False, before: int | None = None) -> int:
        """Cards dealt to one side, in all or before a step. Bought cards are not counted."""
        deals = (step for step in self.steps[:before] if isinstance(step, Deal))
        return sum(deal.cards for deal in deals if deal.to_dealer == to_dealer)

    @property
    def most_cards(self) -> int:
        """The most that the player can come to hold."""
        bought = (max(action.buys for action in step.actions) for step in self.decisions)
        return self.dealt() + sum(bought)

    @property
    def tables(self) -> tuple[str, ...]:
        rules = (part for rule in self.settlements.values() for part in parts(rule))
        names = [rule.table for rule in rules if isinstance(rule, ByTable)]
        return tuple(dict.fromkeys(names + [bonus.table for bonus in self.bonuses]))


@dataclass(frozen=True)
class SideBet:
    """One unit, settled by the table of the same name on the best hand in some cards."""

    name: str
    about: str = ""

    @property
    def tables(self) -> tuple[str, ...]:
        return (self.name,)


Bet = Round | SideBet | BankBet


@dataclass(frozen=True)
class TableRules:
    """What a table judges: the best hand in `cards` cards, or with no ranking, how many of
    `cards` picked cards are drawn."""

    ranking: Ranking | None
    cards: int
    takes_sums: bool = True
    """Whether a line may be a sum of money, which needs one plain stake to stand against."""

    @property
    def grades(self) -> int:
        return self.ranking.grades if self.ranking else MOST_PICKS + 1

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


@dataclass(frozen=True)
class Game:
    name: str
    about: str
    deck: Deck
    options: Mapping[str, Option]
    bets: Mapping[str, Bet]
    tables: Mapping[str, TableRules]

    @property
    def ties_to_more(self) -> bool:
        """Whether an exact tie goes to the action that puts more money on the table."""
        return self.options["ties"].value == "more"
