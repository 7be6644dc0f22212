"""A hook through which long work reports its progress. The library itself draws nothing."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Watcher = Callable[[str, int, int], None]
"""Called with the name of the work, the parts done and the parts in all."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def track(items: Iterable[Item], total: int, work: str) -> Iterator[Item]:
    """Yield the items, telling the watcher after each."""
    watcher = _watcher.get() or (lambda work, done, total: None)
    watcher(work, 0, total)
    for done, item in enumerate(items, 1):
        yield item
        watcher(work, done, total)
