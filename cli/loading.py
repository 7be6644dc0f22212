"""From the words on the command line to pay tables, with their warnings printed."""

import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

from casino_math.errors import InputError, Place, Problems, located
from casino_math.read import shipped
from casino_math.read.loader import load, settings_node, with_options
from casino_math.render.document import one_line
from casino_math.results import BASES
from casino_math.rules.paytable import PayTable
from casino_math.study.checks import table_warnings
from casino_math.text.words import choose, find, quoted

Value = TypeVar("Value")


def flag(name: str, reader: Callable[[str], Value], text: str) -> Value:
    """A flag's value, with errors that name the flag."""
    with located(Place(name)):
        return reader(text)


def base(text: str) -> str:
    return (
        BASES[0] if find(text, ["bet"]) else flag("--per", lambda t: choose(t, BASES, "base"), text)
    )


def open_table(table: str, settings: list[str] | None) -> PayTable:
    return open_tables([table], settings)[0]


def open_tables(tables: Sequence[str] | None, settings: list[str] | None) -> list[PayTable]:
    """With none named, every shipped table. Among several, an option is set where it exists."""
    options = _options(settings or [])
    sources = tables or list(shipped.tables())
    problems, paytables = Problems(), []
    for source in sources:
        with problems.caught():
            paytables.append(load(source, options if len(sources) == 1 else None))
    problems.check()
    if options and len(sources) > 1:
        known = {name: None for paytable in paytables for name in paytable.game.options}
        settings_node(options, "--set").fields(known, problems, "option")
        problems.check()
        paytables = [_with_own(paytable, options) for paytable in paytables]
    for paytable in paytables:
        for problem in table_warnings(paytable):
            print(one_line(f"{problem.place}: warning: {problem.message}"), file=sys.stderr)
    return paytables


def _with_own(paytable: PayTable, options: dict[str, str]) -> PayTable:
    own = {name: value for name, value in options.items() if find(name, paytable.game.options)}
    return with_options(paytable, settings_node(own, "--set")) if own else paytable


def _options(settings: list[str]) -> dict[str, str]:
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
