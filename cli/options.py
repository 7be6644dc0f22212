"""The arguments and flags that commands share, as decorators."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, TypedDict

import click

from casino_math.errors import InputError, Place
from casino_math.render.formats import FORMATS

from .output import Output

Command = Callable[..., None]

table_argument = click.argument("table")
tables_argument = click.argument("tables", nargs=-1, metavar="[TABLE]...")
per_flag = click.option(
    "--per", default="ante", metavar="BASE", help='"ante", "initial wager" or "total wager".'
)
scheduler_flag = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


class Reading(TypedDict):
    """How to read the tables: the arguments that every public function takes."""

    bet: str | None
    options: dict[str, str]
    game: str | None
    column: str | None


def reading_flags(command: Command) -> Command:
    """Add the flags on how to read tables, which the command gets as one `reading`."""

    @click.option("--bet", metavar="NAME", help="The bet to work on.")
    @click.option(
        "--set", "settings", multiple=True, metavar="NAME=VALUE", help="Set an option or a limit."
    )
    @click.option("--game", metavar="NAME", help="A sheet's game.")
    @click.option("--column", metavar="HEADING", help="One of a sheet's tables.")
    @wraps(command)
    def run(bet: str, settings: Sequence[str], game: str, column: str, **others: Any) -> None:
        reading = Reading(bet=bet, options=_options(settings), game=game, column=column)
        command(reading=reading, **others)

    return run


def output_flags(command: Command) -> Command:
    """Add the flags on what to write, and where, which the command gets as one `output`."""

    @click.option("--format", "form", metavar="FORMAT", help=f"{', '.join(FORMATS)}.")
    @json_flag
    @click.option("--out", metavar="FILE", help="Write to this file.")
    @wraps(command)
    def run(form: str | None, as_json: bool, out: str | None, **others: Any) -> None:
        output = Output.chosen("json" if as_json else form, None if out is None else Path(out))
        output.check_apart_from(others.get("tables") or [others.get("table", "")])
        command(output=output, **others)

    return run


def _options(settings: Sequence[str]) -> dict[str, str]:
    from casino_math.text.words import quoted

    options: dict[str, str] = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals or name in options:
            fault = "sets an option twice" if equals else "has no value"
            raise InputError(
                f"{quoted(setting)} {fault}. Write it once, like insurance=always.", Place("--set")
            )
        options[name] = value
    return options
