"""The link from before the deal to a stage that holds every hand."""

import numpy as np

from ..arrays import Integers
from ..frozen import frozen
from .counter import Stage


@frozen(eq=False)
class FirstCards:
    after: Stage
    ways: int

    def back(self, values: Integers) -> Integers:
        return np.array([np.dot(values, self.after.combinations)])

    def forward(self, reach: Integers) -> Integers:
        return self.after.combinations * np.int64(reach[0])
