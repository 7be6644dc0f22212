"""The `bank draw` section of a rules file: games whose communal cards come from the discards."""

from dataclasses import dataclass

from ..errors import Problems
from ..poker.cards import Deck
from ..poker.ranking import Ranking
from ..text.nodes import Node
from .options import Options

MOST_PICKS = 10


@dataclass(frozen=True)
class BankBet:
    """One of the house-banked bets, settled by the table of the same name."""

    name: str
    ranking: Ranking | None
    """None for a bet on picked cards."""
    cards: int
    """How many cards the table judges, or how many are picked."""

    @property
    def tables(self) -> tuple[str, ...]:
        return (self.name,)


def read_bank_bets(
    node: Node, deck: Deck, ranking: Ranking, options: Options, problems: Problems
) -> list[BankBet]:
    raise node.error("bank-draw games cannot be read yet.")
