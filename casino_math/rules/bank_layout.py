"""One table of bank-draw: its cards, its seats and how they discard."""

from dataclasses import dataclass, field
from enum import StrEnum
from itertools import combinations

from ..cards.deck import Deck
from ..hands.ranking import Ranking


class Policy(StrEnum):
    """How a seat picks its discards. Only the player's own seat may be optimal."""

    RANDOM = "random"
    LOWEST = "lowest"
    HIGHEST = "highest"
    OPTIMAL = "optimal"


OWN = tuple(Policy)
OTHERS = tuple(policy for policy in Policy if policy != Policy.OPTIMAL)


@dataclass(frozen=True)
class Layout:
    """All that the counts depend on, the pays aside."""

    seats: int
    dealt: int
    discarded: int
    bank: int
    communal: int
    own: Policy = Policy.RANDOM
    others: Policy = Policy.RANDOM
    deck: Deck = field(default_factory=Deck)
    ranking: Ranking = field(default_factory=lambda: Ranking.usual(5))

    @property
    def kept(self) -> int:
        return self.dealt - self.discarded

    @property
    def top_up(self) -> int:
        """The cards that the undealt pack adds to a kitty smaller than the bank."""
        return max(self.bank - self.seats * self.discarded, 0)

    @property
    def kitty(self) -> int:
        """The size of the kitty once topped up. The bank is a random part of it."""
        return self.seats * self.discarded + self.top_up

    @property
    def blind(self) -> bool:
        """Whether every discard is random, which makes the bank a random part of the pack."""
        return self.own == self.others == Policy.RANDOM

    @property
    def discards(self) -> list[tuple[int, ...]]:
        """Each possible discard as places in the hand, in the order that breaks a last tie."""
        return list(combinations(range(self.dealt), self.discarded))

    @property
    def flush_draw(self) -> int:
        """The fewest cards of a suit that the communal cards can fill to a flush."""
        return self.ranking.size - self.communal
