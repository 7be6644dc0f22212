"""The distinct rows of a table of small whole numbers, many times quicker than `np.unique`."""

from collections.abc import Iterable

import numpy as np

from .arrays import Booleans, Bytes, Integers

Column = Integers | Booleans | Bytes
_KEYS = 1 << 62


def distinct_rows(columns: Iterable[Column], rows: int) -> tuple[Integers, Integers]:
    """The first row of each sort, and the sort of each row. No entry may be negative.

    >>> [part.tolist() for part in distinct_rows(np.array([[1, 0, 1], [5, 7, 5]]), 3)]
    [[1, 0], [1, 0, 1]]
    """
    keys, limit = np.zeros(rows, np.int64), 1
    for column in columns:
        base = int(column.max(initial=0)) + 1
        if base == 1:
            continue
        if limit * base > _KEYS:
            keys, limit = _numbered(keys, limit)[1].astype(np.int64), rows
        keys *= base
        keys += column
        limit *= base
    return _numbered(keys, limit)


def _numbered(keys: Integers, limit: int) -> tuple[Integers, Integers]:
    """Keys from a short range are numbered with a table, and others by sorting."""
    if limit <= 4 * len(keys):
        present = np.zeros(limit, bool)
        present[keys] = True
        sorts = (np.cumsum(present) - 1)[keys]
    else:
        sorts = np.unique(keys, return_inverse=True)[1]
    firsts = np.full(int(sorts.max(initial=-1)) + 1, len(keys))
    np.minimum.at(firsts, sorts, np.arange(len(keys)))
    return firsts, sorts
