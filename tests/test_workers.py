"""Worker processes on this machine: results in order, and a clean end however the run stops."""

import math
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from casino_math.cards.code import parse_rank
from casino_math.errors import InputError
from casino_math.progress import watching
from casino_math.workers import WorkerError, cores, spread

posix_only = pytest.mark.skipif(os.name != "posix", reason="sends signals to a process group")
ENDLESS = """
import sys, time
from casino_math.workers import spread

def work(item):
    print("working", flush=True)
    time.sleep(600)

try:
    list(spread(work, range(40), "Waiting"))
except KeyboardInterrupt:
    import signal
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(130)
"""


def test_results_come_in_order_with_progress():
    told = []
    with watching(lambda *progress: told.append(progress)):
        found = list(spread(math.factorial, range(30), "Multiplying"))
    assert found == [math.factorial(n) for n in range(30)]
    assert told == [("Multiplying", done, 30) for done in range(31)]
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


@pytest.mark.slow
def test_a_worker_that_keeps_much_is_kept_and_gets_the_cores_left_over():
    def hoard(megabytes):
        if megabytes:
            sys.hoarded = b"x" * megabytes * 10**6
            time.sleep(1.1)  # loky looks at a worker's memory once a second
        return os.getpid(), cores()

    found = set(spread(hoard, [0, 320, 0, 0], "Hoarding", most_processes=1))
    assert [share for _, share in found] == [cores()]


def test_an_error_in_the_work_comes_back_as_it_is():
    with pytest.raises(InputError, match='"one" is not a rank') as caught:
        list(spread(parse_rank, ["one"], "Reading"))
    assert not isinstance(caught.value, WorkerError)


@posix_only
def test_a_killed_worker_is_one_line_of_bad_news():
    with pytest.raises(WorkerError, match=r"^a worker process was killed[^\n]*$"):
        list(spread(signal.raise_signal, [signal.SIGKILL], "Dying"))


@pytest.fixture
def endless_run():
    Path("endless.py").write_text(ENDLESS)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, "endless.py"],
        start_new_session=True,
        # A run that was started in the background would inherit a deaf ear to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as run:
        try:
            assert run.stdout.readline().startswith("working")
            yield run
        finally:
            with suppress(ProcessLookupError):
                os.killpg(run.pid, signal.SIGKILL)


def last_words(run):
    """The workers share the run's pipes, which close only when all of them have ended."""
    return run.communicate(timeout=60)[1]


@posix_only
def test_more_ctrl_cs_do_not_hang_it(endless_run):
    for _ in range(3):
        os.killpg(endless_run.pid, signal.SIGINT)
        time.sleep(0.002)
    assert (last_words(endless_run), endless_run.returncode) == ("", 130)


@posix_only
def test_sigterm_leaves_no_orphans(endless_run):
    endless_run.terminate()
    assert (last_words(endless_run), endless_run.returncode) == ("", 128 + signal.SIGTERM)


@posix_only
def test_even_sigkill_leaves_no_orphans(endless_run):
    endless_run.kill()
    assert "Traceback" not in last_words(endless_run)
