"""Compiled loops, and the threads that run them. Importing this module imports numba."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba

from ..progress import track
from ..workers import cores
from .kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])
Part = TypeVar("Part")
Found = TypeVar("Found")
_MOST_THREADS = 8  # each holds scratch arrays of its own


def kernel(function: Function) -> Function:
    """The function, compiled on first use to run without the interpreter's lock."""
    return _compiled(function)


def inner_kernel(function: Function) -> Function:
    """A kernel that makes no array, and that only other kernels may call.

    It compiles sooner, with no way in from Python. And it counts no references to the arrays that
    it is given, which can cost more than the work of a small kernel.
    """
    return _compiled(function, _nrt=False, no_cpython_wrapper=True)


def _compiled(function: Function, **options: bool) -> Function:
    options |= {"nogil": True, "no_cfunc_wrapper": True}
    compiled = numba.njit(error_model="numpy", **options)(function)
    with suppress(RuntimeError):  # there is no folder in which compiled code may be kept
        compiled._cache = KernelCache(function)
    return cast(Function, compiled)


def on_all_cores(do: Callable[[Part], Found], parts: Sequence[Part], work: str) -> Iterator[Found]:
    """Results in order. Parts should be short, since Ctrl-C waits for those under way."""
    pool = ThreadPoolExecutor(min(cores(), _MOST_THREADS))
    try:
        # Alone, the first part compiles in this thread, where Ctrl-C can reach it.
        def results() -> Iterator[Found]:
            yield from map(do, parts[:1])
            yield from pool.map(do, parts[1:])

        yield from track(results(), len(parts), work)
    finally:
        pool.shutdown(cancel_futures=True)


def slices(items: int, each: int) -> list[slice]:
    """Consecutive slices that cover the items.

    >>> slices(5, 3)
    [slice(0, 3, None), slice(3, 5, None)]
    """
    return [slice(start, min(start + each, items)) for start in range(0, items, each)]
