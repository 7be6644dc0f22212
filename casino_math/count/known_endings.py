"""Endings with no card to come: there is no dealer, or the dealer's hand lies open."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Integers
from ..frozen import frozen
from ..hands.patterns import Kind
from ..rules.game import Case


@frozen(eq=False)
class KnownEndings:
    """The `Endings` of states that each end in one cell."""

    player_kinds: Sequence[Kind]
    cell_of_state: Integers
    """Cells run by the player's kind, and then by case."""
    dealer_kinds: Sequence[Kind] = (0,)
    deals: int = 1

    @classmethod
    def of(
        cls, kinds: Sequence[Kind], places: Integers, cases: Sequence[int] = (Case.WIN,)
    ) -> "KnownEndings":
        """`places` gives each hand's among the kinds. States run case by case, over all the hands.

        >>> endings = KnownEndings.of([0, 1], np.array([0, 1, 1]), [Case.WIN, Case.TIE])
        >>> endings.forward(np.array([1, 2, 3, 40, 50, 60]))[:, 0, :2].tolist()
        [[1, 40], [5, 110]]
        """
        cells = np.add.outer(np.array(cases, np.int32), places.astype(np.int32) * len(Case))
        return cls(kinds, cells.ravel())

    def back(self, nets: Integers) -> Integers:
        return np.ravel(nets).take(self.cell_of_state)

    def forward(self, reach: Integers) -> Integers:
        totals = np.zeros(len(self.player_kinds) * len(Case), np.int64)
        np.add.at(totals, self.cell_of_state, reach)
        return totals.reshape(-1, 1, len(Case))
