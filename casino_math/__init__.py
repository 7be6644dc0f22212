"""Exact returns, variance and optimal strategy for casino poker pay tables.

>>> import casino_math
>>> casino_math.analyze("pair-plus-6-4")["pair_plus"].house_edge()
Fraction(128, 5525)
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .api import (
        Advice,
        InputError,
        Outcome,
        PayTable,
        PayTableWarning,
        Result,
        Verdict,
        advise,
        analyze,
        load,
        verify,
    )

__version__ = "0.1.0"
__all__ = [
    "Advice",
    "InputError",
    "Outcome",
    "PayTable",
    "PayTableWarning",
    "Result",
    "Verdict",
    "advise",
    "analyze",
    "load",
    "verify",
]


def __getattr__(name: str) -> object:
    # Imported on first use, so that `paytable --help` does not wait for numpy.
    if name in __all__:
        from . import api

        return getattr(api, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
