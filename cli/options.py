"""The arguments and flags that commands share."""

from enum import StrEnum
from typing import Annotated

import typer


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    CSV = "csv"
    JSON = "json"


Table = Annotated[str, typer.Argument(metavar="TABLE", help="A file, or a shipped table's name.")]
Tables = Annotated[
    list[str] | None,
    typer.Argument(metavar="[TABLE...]", help="Files or shipped names; by default, all shipped."),
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="OPTION=VALUE", help="Override an option. May be repeated."),
]
Bet = Annotated[str | None, typer.Option("--bet", metavar="NAME", help="The bet to work on.")]
Per = Annotated[
    str,
    typer.Option("--per", metavar="BASE", help='"ante", "initial wager" or "total wager".'),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Form = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print.")]
