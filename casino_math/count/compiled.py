"""Compiled loops, and the threads that run them. Importing this module imports numba."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, cast

import numba

from ..progress import track

Function = TypeVar("Function", bound=Callable[..., Any])
Part = TypeVar("Part")
Found = TypeVar("Found")
_MOST_THREADS = 8  # each holds scratch arrays of its own


def kernel(function: Function) -> Function:
    """Compile on first use, to run without the interpreter's lock."""
    options = {"nogil": True, "error_model": "numpy"}
    try:
        return cast(Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # there is no folder in which compiled code may be kept
        return cast(Function, numba.njit(**options)(function))


def on_all_cores(do: Callable[[Part], Found], parts: Sequence[Part], work: str) -> Iterator[Found]:
    """Results in order. Parts should be short, since Ctrl-C waits for those under way."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        # Alone, the first part compiles in this thread, where Ctrl-C can reach it.
        def results() -> Iterator[Found]:
            yield from map(do, parts[:1])
            yield from pool.map(do, parts[1:])

        yield from track(results(), len(parts), work)
    finally:
        pool.shutdown(cancel_futures=True)


def slices(items: int, each: int) -> list[slice]:
    return [slice(start, min(start + each, items)) for start in range(0, items, each)]
