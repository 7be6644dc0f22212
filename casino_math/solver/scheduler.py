"""Where the parts of a long game are solved."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

scheduler: ContextVar[str | None] = ContextVar("scheduler", default=None)
"""The address of a Dask cluster, or None for this machine."""


@contextmanager
def spread_over(address: str | None) -> Iterator[None]:
    """Inside, the parts of a game go to the Dask cluster at this address."""
    token = scheduler.set(address)
    try:
        yield
    finally:
        scheduler.reset(token)
