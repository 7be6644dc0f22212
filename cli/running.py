"""What happens around every command: progress, printing, errors and exit status."""

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from threading import Timer
from typing import TYPE_CHECKING

import typer

from casino_math.errors import InputError
from casino_math.progress import watching
from casino_math.render.document import View, one_line

from .options import Format

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 1.5


def guarded(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(*args: object, **kwargs: object) -> None:
        try:
            command(*args, **kwargs)
            sys.stdout.flush()
        except InputError as error:
            for problem in error.problems:
                print(one_line(str(problem)), file=sys.stderr)
            raise typer.Exit(2) from None
        except KeyboardInterrupt:
            print("Stopped.", file=sys.stderr)
            raise typer.Exit(130) from None
        except OSError as error:
            # Python flushes once more as it exits, so give it somewhere to flush to.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):
                raise typer.Exit(141) from None
            print(one_line(f"{error.filename or 'output'}: {error.strerror}."), file=sys.stderr)
            raise typer.Exit(2) from None

    return run


def show(view: View, form: Format, as_json: bool) -> None:
    if as_json or form == Format.JSON:
        print(json.dumps(view.json, indent=2))
    elif form == Format.CSV:
        from casino_math.render.data import write_csv

        write_csv(view.rows, sys.stdout)
    elif form == Format.MARKDOWN:
        from casino_math.render import markdown

        print(markdown.render(view.blocks), end="")
    else:
        from casino_math.render import terminal

        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 80
        print(terminal.render(view.blocks, min(max(width, 60), 120)), end="")


@contextmanager
def progress_bar() -> Iterator[None]:
    """On a terminal, show a bar for each piece of work once the wait is long enough to notice."""
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    bars = Progress(
        *(TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    timer = Timer(_QUIET_SECONDS, bars.start)
    timer.start()
    try:
        with watching(_watcher(bars)):
            yield
    finally:
        timer.cancel()
        timer.join()
        if bars.live.is_started:
            bars.stop()


def _watcher(bars: "Progress") -> Callable[[str, int, int], None]:
    waiting = bars.add_task("Working", total=None)
    tasks = {"": waiting}

    def watch(work: str, done: int, total: int) -> None:
        if work not in tasks:
            tasks[work] = bars.add_task(one_line(work))
        bars.update(tasks[work], completed=done, total=total)
        if done == total:
            bars.remove_task(tasks.pop(work))
        bars.update(waiting, visible=len(tasks) == 1)

    return watch
