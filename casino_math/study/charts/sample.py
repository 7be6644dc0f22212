"""Weighted samples that come out the same on every machine."""

import numpy as np

from ...arrays import Floats, Integers

_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
_FINE_BITS = 32


def sample(sizes: Floats, count: int, salt: int = 0) -> tuple[Integers, Floats]:
    """About `count` places, each with a chance in proportion to its size, and how many like it
    each stands for. Large ones are all taken. The rest are laid end to end and cut into equal
    stretches, and one point is picked in each by a hash.

    >>> places, stands_for = sample(np.array([100.0, 1, 1, 1, 1, 0]), 3)
    >>> int(places[0]), stands_for.tolist()
    (0, [1.0, 2.0, 2.0])
    """
    places = np.flatnonzero(sizes)
    if len(places) <= count:
        return places, np.ones(len(places))
    sizes = sizes[places]
    is_large = np.zeros(len(places), bool)
    for _ in range(3):
        # cumsum adds in order, where sum may not.
        is_large = sizes * (count - is_large.sum()) > np.cumsum(sizes * ~is_large)[-1]
    ends, points = np.cumsum(sizes * ~is_large), max(count - int(is_large.sum()), 1)
    stretch = ends[-1] / points
    hashes = np.arange(salt * count + 1, salt * count + points + 1, dtype=np.uint64) * _SCRAMBLE
    hashes = (hashes ^ (hashes >> np.uint64(_FINE_BITS))) * _SCRAMBLE
    within = (hashes >> np.uint64(_FINE_BITS)) / 2**_FINE_BITS
    hit = np.searchsorted(ends[:-1], (np.arange(points) + within) * stretch, side="right")
    hits = np.bincount(hit, minlength=len(places))
    kept = np.flatnonzero(is_large | (hits > 0))
    return places[kept], np.where(is_large[kept], 1, hits[kept] * stretch / sizes[kept])
