"""Work spread over processes: on this machine's cores, or on a Dask cluster."""

import os
import signal
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from types import FrameType
from typing import TYPE_CHECKING, Any, TypeVar

from .errors import InputError
from .progress import track

if TYPE_CHECKING:
    from collections.abc import Generator
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Found = TypeVar("Found")
_QUEUED_PER_WORKER = 4  # enough to keep each busy, without holding every result at once
# Loky would take the counts that a worker keeps for a leak, and replace the worker.
_KEEP_WORKERS = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}
_processes_sharing = 1


class WorkerError(InputError):
    """The processes or the cluster failed, not the work that they were given."""


def cores() -> int:
    """How many cores this process may keep busy."""
    if hasattr(os, "sched_getaffinity"):
        allowed = len(os.sched_getaffinity(0))
    else:
        allowed = os.cpu_count() or 1
    return max(allowed // _processes_sharing, 1)


def spread(
    function: Callable[[Item], Found],
    items: Sequence[Item],
    work: str,
    scheduler: str | None = None,
    most_processes: int | None = None,
) -> Iterator[Found]:
    """The function's result for each item, in order, with progress under the name `work`.

    The function and the items must pickle. They go to the Dask cluster at the address `scheduler`,
    or else to a process on each core, up to `most_processes` where each takes much memory.
    An error of the function's is raised as it is.
    """
    if scheduler:
        from .cluster import on_cluster

        results = on_cluster(function, items, scheduler)
    else:
        processes = min(cores(), len(items), most_processes or len(items))
        results = _on_this_machine(function, items, max(processes, 1))
    with closing(results):
        yield from track(results, len(items), work)


def _on_this_machine(
    function: Callable[[Item], Found], items: Sequence[Item], processes: int
) -> "Generator[Found, None, None]":
    from concurrent.futures import BrokenExecutor, Future

    waiting: deque[Future[Found]] = deque()
    with _pool(processes) as pool:
        try:
            for item in items:
                waiting.append(pool.submit(function, item))
                if len(waiting) > _QUEUED_PER_WORKER * processes:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except BrokenExecutor:
            raise WorkerError(
                "a worker process was killed, as happens when memory runs out. "
                "Free some memory, or run on fewer cores, and try again."
            ) from None


@contextmanager
def _pool(processes: int) -> Iterator[Any]:
    """Processes that end when the block does, or when this process does, however that comes."""
    from multiprocessing import Pipe

    from loky import ProcessPoolExecutor

    lifeline, held_end = Pipe(duplex=False)
    with lifeline, held_end, stopping_once(), warnings.catch_warnings():
        # Loky tells of how it kills or replaces a worker, which is no news to a user.
        warnings.filterwarnings("ignore", module="loky")
        pool = ProcessPoolExecutor(
            processes, initializer=_start_worker, initargs=(lifeline, processes), env=_KEEP_WORKERS
        )
        try:
            # The first task starts the workers, which go on ignoring what is ignored here.
            with _handling(signal.SIGINT, signal.SIG_IGN):
                pool.submit(int)
            yield pool
        finally:
            pool.shutdown(kill_workers=True)


def _start_worker(lifeline: "Connection", processes: int) -> None:
    """A worker leaves Ctrl-C to its parent, and ends as soon as the parent is gone."""
    global _processes_sharing

    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()  # nothing is ever sent, so this waits for the other end to close
        os._exit(0)

    _processes_sharing = processes
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def stopping_once() -> Iterator[None]:
    """Ctrl-C or SIGTERM raises once in the block. Any more are ignored while it cleans up."""
    usual = {signal.SIGINT: signal.default_int_handler, signal.SIGTERM: signal.SIG_DFL}
    ours = [number for number, handler in usual.items() if signal.getsignal(number) == handler]

    def stop(number: int, frame: FrameType | None) -> None:
        for ignored in ours:
            signal.signal(ignored, signal.SIG_IGN)
        raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    with ExitStack() as handlers:
        for number in ours:
            handlers.enter_context(_handling(number, stop))
        yield


@contextmanager
def _handling(number: int, handler: Any) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield  # signals reach only the main thread
        return
    before = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, before)
