"""Rounds that are alike, counted together."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ..arrays import Booleans, Integers

_MOST_CODE = 1 << 40


def alike(columns: Sequence[Integers | Booleans]) -> tuple[Integers, Integers]:
    """Sort rounds into classes that agree in every column of small whole numbers.

    Returns the first round of each class, and the class of each round.

    >>> alike([np.array([1, 0, 1]), np.array([2, 2, 2])])
    (array([1, 0]), array([1, 0, 1]))
    """
    codes: Integers = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        if codes.max() > _MOST_CODE:
            codes = np.unique(codes, return_inverse=True)[1]
        codes = codes * (int(column.max()) + 1) + column
    _, firsts, classes = np.unique(codes, return_index=True, return_inverse=True)
    return firsts, classes


def tally(columns: Sequence[Integers | Booleans]) -> Counter[tuple[int, ...]]:
    """How many rounds have each row of values."""
    firsts, classes = alike(columns)
    rows = zip(*(column[firsts].tolist() for column in columns), strict=True)
    return Counter(dict(zip(rows, np.bincount(classes).tolist(), strict=True)))
