"""Where cards lie: in the player's hand, on the board, or in the dealer's hand."""

from enum import StrEnum
from typing import TYPE_CHECKING

from ..frozen import frozen

if TYPE_CHECKING:
    from ..arrays import Integers


class Zone(StrEnum):
    PLAYER = "player"
    BOARD = "board"
    DEALER = "dealer"


@frozen()
class Sizes:
    """A number of cards in each zone.

    >>> Sizes(player=2).plus(Zone.BOARD, 3).hand
    5
    """

    player: int = 0
    board: int = 0
    dealer: int = 0

    def __getitem__(self, zone: Zone) -> int:
        return int(getattr(self, zone))

    def plus(self, zone: Zone, cards: int) -> "Sizes":
        return Sizes(*(self[other] + (cards if other == zone else 0) for other in Zone))

    @property
    def hand(self) -> int:
        """The cards that the player's hand is made from."""
        return self.player + self.board

    @property
    def total(self) -> int:
        return self.player + self.board + self.dealer


@frozen(eq=False)
class Seen:
    """What the player sees in each of several rounds. Each array is by round and card."""

    player: "Integers"
    board: "Integers"
    dealer: "Integers"

    def __len__(self) -> int:
        return len(self.player)

    @property
    def sizes(self) -> Sizes:
        return Sizes(self.player.shape[1], self.board.shape[1], self.dealer.shape[1])

    @property
    def hand(self) -> "Integers":
        """The player's own cards, then the board."""
        import numpy as np

        return np.hstack([self.player, self.board])

    def first(self, sizes: Sizes) -> "Seen":
        """What was seen when only so many cards were out."""
        player, board = self.player[:, : sizes.player], self.board[:, : sizes.board]
        return Seen(player, board, self.dealer[:, : sizes.dealer])


@frozen()
class Holding:
    """The cards of one round, as a user names them to ask for advice."""

    hand: tuple[int, ...] = ()
    """With no `board`, the community cards may stand among these, in the order dealt."""
    board: tuple[int, ...] = ()
    dealer: tuple[int, ...] = ()
    bank: tuple[int, ...] = ()
