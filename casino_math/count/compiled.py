"""Compiled loops. Importing this module imports numba."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np

from ..arrays import Integers
from .kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """The function, compiled on first use to run without the interpreter's lock."""
    return _compiled(function)


def inner_kernel(function: Function) -> Function:
    """A kernel that makes no array, and that only other kernels may call.

    It compiles sooner, with no way in from Python. And it counts no references to the arrays that
    it is given, which can cost more than the work of a small kernel.
    """
    return _compiled(function, _nrt=False, no_cpython_wrapper=True)


def one_form(numbers: Integers) -> Integers:
    """The numbers as int64, in one piece and read-only. A kernel is compiled again for each form
    of array that it is given."""
    view = np.ascontiguousarray(numbers, np.int64).view()
    view.flags.writeable = False
    return view


def _compiled(function: Function, **options: bool) -> Function:
    options |= {"nogil": True, "no_cfunc_wrapper": True}
    compiled = numba.njit(error_model="numpy", **options)(function)
    with suppress(RuntimeError):  # there is no folder in which compiled code may be kept
        compiled._cache = KernelCache(function)
    return cast(Function, compiled)
