"""The distinct rows of a table of small whole numbers, many times quicker than `np.unique`."""

from collections.abc import Iterable

import numpy as np

from .arrays import Booleans, Bytes, Integers

Column = Integers | Booleans | Bytes
_KEYS = 1 << 62
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
"""An odd multiplier, so distinct keys stay distinct, whose top bits make a good hash."""


def distinct_rows(columns: Iterable[Column], rows: int) -> tuple[Integers, Integers]:
    """The first row of each sort, and the sort of each row. Sorts are numbered as they first
    appear. No entry may be negative.

    >>> [part.tolist() for part in distinct_rows(np.array([[1, 0, 1], [5, 7, 5]]), 3)]
    [[0, 1], [0, 1, 0]]
    """
    keys, limit = np.zeros(rows, np.int64), 1
    for column in columns:
        base = int(column.max(initial=0)) + 1
        if base == 1:
            continue
        if limit * base > _KEYS:
            keys, limit = _numbered(keys)[1].astype(np.int64), rows
        keys *= base
        keys += column
        limit *= base
    return _numbered(keys)


def _numbered(keys: Integers) -> tuple[Integers, Integers]:
    """Each slot of a hash table goes to the first row that asks for it. Rows with another key
    than their slot's try again with a new hash."""
    first_alike = np.empty(len(keys), np.int32)
    rows, hashed = np.arange(len(keys), dtype=np.int32), keys.view(np.uint64)
    while len(rows):
        bits = len(rows).bit_length()
        hashed = hashed * _SCRAMBLE
        slots = (hashed >> np.uint64(64 - bits)).view(np.int64)
        owners = np.full(1 << bits, len(rows), np.int32)
        np.minimum.at(owners, slots, np.arange(len(rows), dtype=np.int32))
        owners = owners.take(slots)
        first_alike[rows] = rows.take(owners)
        again = np.flatnonzero(hashed.take(owners) != hashed)
        rows, hashed = rows[again], hashed[again]
    is_first = first_alike == np.arange(len(keys))
    return np.flatnonzero(is_first), (np.cumsum(is_first, dtype=np.int32) - 1).take(first_alike)
