"""What happens around every command: warnings, errors and exit status."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from casino_math.errors import InputError, PayTableWarning

from .app import BAD_INPUT, STOPPED

_PIPE_CLOSED = 141


@contextmanager
def guarded() -> Iterator[None]:
    """Turn bad input, Ctrl-C and a failed write into a line and an exit status."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except InputError as error:
        for problem in error.problems:
            _say(str(problem))
        raise SystemExit(BAD_INPUT) from None
    except KeyboardInterrupt:
        _say("Stopped.")
        raise SystemExit(STOPPED) from None
    except EOFError as error:
        # click would take it for the end of a prompt, and exit with 1.
        raise RuntimeError(f"EOFError: {error}") from error
    except OSError as error:
        # Python flushes once more as it exits, so give it somewhere to flush to.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise SystemExit(_PIPE_CLOSED) from None
        _say(f"{error.filename or 'output'}: {error.strerror or error}.")
        raise SystemExit(BAD_INPUT) from None


@contextmanager
def printed_warnings() -> Iterator[None]:
    def show(message: Warning | str, *where: Any, **more: Any) -> None:
        if not isinstance(message, PayTableWarning):
            usual(message, *where, **more)
        elif message.problem not in said:
            said.add(problem := message.problem)
            _say(f"{problem.place or 'paytable'}: warning: {problem.message}")

    usual, said = warnings.showwarning, set[object]()
    with warnings.catch_warnings():
        warnings.simplefilter("always", PayTableWarning)
        warnings.showwarning = show
        yield


def _say(message: str) -> None:
    from casino_math.render.document import one_line

    with suppress(OSError):  # with nowhere to say it, the exit status still does
        print(one_line(message), file=sys.stderr)
