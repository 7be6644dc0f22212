"""The `paytable` command. Commands import the library when they run, so that help is instant."""

import os
import sys
from typing import Annotated

import typer

import casino_math

from . import design, play, policies, report, tables
from .running import guarded

app = typer.Typer(
    name="paytable",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"paytable {casino_math.__version__}")
        raise typer.Exit


@app.callback()
def paytable(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Exact returns, variance and optimal strategy for casino poker games.

    \b
    Examples:
      paytable analyze bonus-six
      paytable new boston-5 > mine.yaml
      paytable compare boston-5 mine.yaml
      paytable verify

    Exit status: 0 done, 1 a claim does not hold, 2 bad input.
    """


for command in (
    *(tables.list_, tables.new, tables.analyze, tables.compare, tables.verify),
    *(play.strategy, play.advise, play.simulate, policies.policies),
    *(design.formula, design.solve, design.sweep),
    report.report,
):
    app.command(command.__name__.rstrip("_"))(guarded(command))


def main() -> None:
    # The few matrix products are small: threads would only slow them, and numpy's start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            # A file gets UTF-8 whatever the locale; a terminal gets what it can show.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    app()
