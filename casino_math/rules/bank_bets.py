"""The four house-banked bets of a bank-draw game."""

from dataclasses import dataclass

from ..hands.ranking import Ranking
from .bank_layout import Layout

PICK, FINAL_HAND, BANK_HAND, OPEN_BANK = "pick", "final_hand", "bank_hand", "open_bank"
OPEN = "open"
MOST_PICKS = 10


@dataclass(frozen=True)
class Draw:
    name: str
    cards: int


@dataclass(frozen=True)
class BankBet:
    """One of the house-banked bets, settled by the table of the same name."""

    name: str
    ranking: Ranking | None
    """None for a bet on picked cards."""
    cards: int
    """How many cards the table judges, or how many are picked."""
    variant: str
    layout: Layout
    draws: tuple[Draw, ...]
    burns: int
    """The cards burned before each draw."""
    pick_stage: str = OPEN
    """The draw after which cards are picked."""

    @property
    def tables(self) -> tuple[str, ...]:
        return (self.name,)

    @property
    def draws_before_pick(self) -> int:
        return [OPEN, *(draw.name for draw in self.draws)].index(self.pick_stage)

    @property
    def left_at_pick(self) -> tuple[int, int]:
        """When cards are picked: how many the bank holds, and how many are yet to be drawn."""
        drawn = sum(draw.cards for draw in self.draws[: self.draws_before_pick])
        burned = self.burns * self.draws_before_pick
        return self.layout.bank - drawn - burned, self.layout.communal - drawn
