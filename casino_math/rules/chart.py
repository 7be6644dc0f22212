"""A strategy in players' words: for each decision, rules that are tried in order."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from ..errors import Place
from ..hands.patterns import Band
from .game import Paying

DrawKind = Literal["flush", "straight", "open straight", "straight flush", "royal flush"]


@dataclass(frozen=True)
class Draw:
    """At least `cards` cards toward a hand, with at most `gaps` ranks missing between them."""

    cards: int
    kind: DrawKind
    gaps: int | None = None


@dataclass(frozen=True)
class Holding:
    """From `least` to `most` cards whose rank is in `ranks`."""

    least: int
    most: int
    ranks: range


@dataclass(frozen=True)
class DealerShows:
    ranks: range


@dataclass(frozen=True)
class DealerMatched:
    """Whether the player holds the rank of the dealer's card."""

    matched: bool


@dataclass(frozen=True)
class AboveDealer:
    """At least this many of the player's cards outrank the dealer's."""

    cards: int


@dataclass(frozen=True)
class Staked:
    """The money already on the table is at least, or at most, this much."""

    amount: Fraction
    at_least: bool


@dataclass(frozen=True)
class After:
    action: str


Condition = (
    Band | Paying | Draw | Holding | DealerShows | DealerMatched | AboveDealer | Staked | After
)


@dataclass(frozen=True)
class Rule:
    """Take `action` if it is open and all the conditions hold. Or, with `never`, rule it out."""

    text: str
    action: str
    conditions: tuple[Condition, ...] = ()
    never: bool = False
    place: Place | None = None


Chart = Mapping[str, tuple[Rule, ...]]
"""Rules by the name of their decision. A decision with none is played at its best."""
