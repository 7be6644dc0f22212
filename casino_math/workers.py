"""Where a sweep runs: on this machine's cores, or on a Dask cluster."""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from multiprocessing.synchronize import Event

from .errors import InputError
from .progress import watch
from .text.words import quoted


@contextmanager
def all_cores() -> Iterator[Executor]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else None
    context = get_context("spawn")
    stop = context.Event()
    executor = ProcessPoolExecutor(cores, context, _start_worker, (stop,))
    try:
        yield executor
    finally:
        stop.set()
        executor.shutdown(cancel_futures=True)


def _start_worker(stop: Event) -> None:
    """A worker leaves Ctrl-C to the parent, and drops its work at the next step once told to."""

    def check(work: str, done: int, total: int) -> None:
        if stop.is_set():
            raise CancelledError

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    watch(check)


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs Dask. Install it: pip install ".[dask]"') from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(
            f"no Dask scheduler answers at {quoted(address)}. Check the address, which looks "
            "like tcp://127.0.0.1:8786."
        ) from None
    with client:
        yield client.get_executor(pure=False)
