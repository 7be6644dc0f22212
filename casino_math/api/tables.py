"""From what a caller names to pay tables, with their warnings."""

import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from ..errors import InputError, PayTableWarning, Place, Problems
from ..read import loader
from ..rules.paytable import PayTable
from ..study.checks import table_warnings

Source = str | os.PathLike[str] | Mapping[str, Any] | PayTable
"""A path, a shipped table's name, a dict in the form of a file, or a table that is loaded."""
Sources = Source | Iterable[Source]
Options = Mapping[str, object] | None
_PUBLIC_CALLER = 4  # frames from the warning up to whoever called the public function


def load(
    table: Source,
    options: Options = None,
    *,
    bet: str | None = None,
    game: str | None = None,
    column: str | None = None,
) -> PayTable:
    """Read a pay table. `options` override its options and limits.

    >>> load({"game": "three-card-poker", "pays": {"pair_plus": {"pair or better": 2}}}).bets
    ['pair_plus']
    """
    return open_table(table, options, game, column, bet)


def open_table(
    table: Source, options: Options, game: str | None, column: str | None, bet: str | None
) -> PayTable:
    """The table for a command that works on one."""
    return _opened([table], options, game, column, bet)[0]


def open_tables(
    tables: Sources, options: Options, game: str | None, column: str | None, bet: str | None
) -> list[PayTable]:
    """One table or several. Among several, an option is set on those that have it."""
    sources = each_source(tables)
    if not sources:
        raise InputError("no table is given. Name at least one.")
    return _opened(sources, options, game, column, bet)


def each_source(tables: Sources) -> list[Source]:
    if isinstance(tables, str | Mapping) or not isinstance(tables, Iterable):
        return [tables]
    return list(tables)


def _opened(
    sources: list[Source], options: Options, game: str | None, column: str | None, bet: str | None
) -> list[PayTable]:
    if options is not None and not isinstance(options, Mapping):
        raise InputError('expected a dict, like {"ties": "less"}.', Place("--set"))
    if game or column:
        raise InputError("--game and --column are for sheets. A pay table names its own game.")
    is_lone = len(sources) == 1
    problems, paytables = Problems(), []
    for source in sources:
        with problems.caught():
            paytables.append(_read(source, options if is_lone else None))
    problems.check()
    if options and not is_lone:
        paytables = loader.with_options_where_they_apply(paytables, options)
    for source, paytable in zip(sources, paytables, strict=True):
        if not isinstance(source, PayTable):
            for problem in table_warnings(paytable):
                warnings.warn(PayTableWarning(problem), stacklevel=_PUBLIC_CALLER)
    return paytables


def _read(source: Source, options: Options) -> PayTable:
    if not isinstance(source, PayTable):
        return loader.load(source, options)
    return loader.with_options(source, options) if options else source
