"""Finding and reading a pay-table file, with all of its faults reported at once."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from ..errors import InputError, Place, Problems
from ..rules.game import Game, Round
from ..rules.paytable import Origin, PayTable
from ..text.nodes import Node, optional_text
from ..text.words import find, listed, plain, quoted, suggestion
from . import shipped
from .chart_words import read_strategies
from .claims import read_claim
from .document import parse
from .files import read_text
from .limits import read_limits
from .rules_file import read_game
from .table import read_pay, read_table

KEYS = ("name", "game", "options", "pays", "limits", "published", "strategies", "notes")
_SYNONYMS = {"strategy": "strategies"}
# Tables of one game share its rules, and parsing is most of the cost of loading.
_parse_rules = lru_cache(maxsize=32)(parse)


def load(table: str | os.PathLike[str], options: Mapping[str, object] | None = None) -> PayTable:
    """Read a pay-table file, or a shipped table by name. `options` override the file's."""
    source = os.fspath(table)
    name = None if os.path.isfile(source) else find(source, shipped.tables())
    if name is None and not os.path.exists(source):
        near = [*shipped.tables(), *map(str, _neighbours(source))]
        hint = suggestion(source, near) or 'Check the path, or see "paytable list".'
        raise InputError(f"no such file or shipped table. {hint}", Place(source))
    path = shipped.tables()[name] if name else Path(source)
    text = read_text(path, name or source)
    document = parse(text, name or source)
    problems = Problems()
    with problems.caught():
        if find("steps", [key.scalar for key, _ in document.pairs or ()]):
            raise document.error(f'this is a rules file. Make a table: "paytable new {source}".')
        fields = document.fields(KEYS, problems, synonyms=_SYNONYMS)
        try:
            game = document.needs(fields, "game", "bonus-six")
            rules_text, rules = game.read(lambda name: open_rules(name, path.parent))
        except InputError:
            _check_pays_alone(fields.get("pays"), problems)
            raise
        settings = (settings_node(options or {}, "--set"),)
        return _read(Origin(name or source, document, rules, settings, rules_text + text))
    raise problems.error()


def with_options(paytable: PayTable, options: Node | Mapping[str, object]) -> PayTable:
    """The same file, read again with more options set."""
    node = options if isinstance(options, Node) else settings_node(options, paytable.origin.source)
    origin = replace(paytable.origin, settings=(*paytable.origin.settings, node))
    return _read(origin, check_claims=False)


def settings_node(options: Mapping[str, object], source: str) -> Node:
    place = Place(source)

    def text(value: object) -> str:
        return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)

    pairs = ((Node(place, name), Node(place, text(value))) for name, value in options.items())
    return Node(place, pairs=tuple(pairs))


def open_rules(game: str, folder: Path) -> tuple[str, Node]:
    """The text and document of a shipped game, or of a rules file relative to the folder."""
    spelled = re.sub(r"\bfive\b", "5", re.sub(r"\bfour\b", "4", plain(game)))
    names = {name: name for name in shipped.games()}
    names |= {shipped.title(path): name for name, path in shipped.games().items()}
    if name := find(game, names) or find(spelled, names):
        path, source = shipped.games()[names[name]], names[name]
    else:
        path = folder / game.replace("\\", "/")
        source = os.path.normpath(path)
        if not os.path.isfile(path):
            if re.search(r"[/\\]|\.ya?ml$", game):
                raise InputError(f"there is no rules file {source}. Paths start from this file.")
            hint = suggestion(game, shipped.games()) or f"Use {listed(shipped.games())}."
            raise InputError(f"unknown game {quoted(game)}. {hint}")
    text = read_text(path, source)
    return text, _parse_rules(text, source)


def _neighbours(source: str) -> list[Path]:
    with suppress(OSError, ValueError):
        return sorted(Path(source).parent.glob("*.y*ml"))
    return []


def _check_pays_alone(pays: Node | None, problems: Problems) -> None:
    """With no game to judge the hands by, the pays can still be checked."""
    for _, table in (pays and pays.pairs) or ():
        for key, value in table.pairs or ():
            with problems.caught():
                read_pay(key, value)


def _read(origin: Origin, check_claims: bool = True) -> PayTable:
    problems = Problems()
    document = origin.document
    fields = document.fields(KEYS, problems, synonyms=_SYNONYMS)
    game = _game(origin, fields, problems)
    side_bets = [name for name, bet in game.bets.items() if not isinstance(bet, Round)]
    limits = read_limits(None, side_bets, problems)
    with problems.caught():
        limits = read_limits(fields.get("limits"), side_bets, problems)
    name = notes = ""
    with problems.caught():
        name = optional_text(fields, "name") or Path(origin.source).stem
        notes = optional_text(fields, "notes")
    tables = {}
    pays, written = document, {}
    with problems.caught():
        pays = document.needs(fields, "pays", "{main: {flush: 4}}")
        written = _tables(pays, game, problems)
    for table, node in written.items():
        with problems.caught():
            tables[table] = read_table(table, node, game.tables[table], limits, problems)
    paytable = PayTable(name, game, tables, limits, origin, notes)
    if not problems.found:
        with problems.caught():
            _check_whole(paytable, pays)
    sound = not problems.found
    paytable = _with_extras(paytable, fields, problems)
    for claim in paytable.claims if sound and check_claims else ():
        if claim.options:
            with problems.caught():
                with_options(paytable, claim.options)
    problems.check()
    return paytable


def _game(origin: Origin, fields: Mapping[str, Node], problems: Problems) -> Game:
    own = [fields["options"]] if "options" in fields else []
    with problems.caught():
        return read_game(origin.rules, [*own, *origin.settings], problems)
    with suppress(InputError):
        return read_game(origin.rules, [], Problems())  # so that the tables are checked too
    _check_pays_alone(fields.get("pays"), problems)
    raise problems.error()


def _tables(pays: Node, game: Game, problems: Problems) -> dict[str, Node]:
    pairs = pays.pairs or ()
    if pairs and all(value.scalar and not find(key.scalar, game.tables) for key, value in pairs):
        raise pays.error(
            f"these lines need a table's name above them: {listed(game.tables)}. "
            "Indent them under it."
        )
    return pays.fields(game.tables, problems, "table")


def _check_whole(paytable: PayTable, pays: Node) -> None:
    for name, bet in paytable.game.bets.items():
        missing = [table for table in bet.tables if table not in paytable.tables]
        if 0 < len(missing) < len(bet.tables):
            raise pays.error(f'the bet "{name}" also needs {listed(missing, "and")}. Add it.')
    if not paytable.bets:
        raise pays.error(f'"pays" holds no table. Add {listed(paytable.game.tables)}.')


def _with_extras(paytable: PayTable, fields: Mapping[str, Node], problems: Problems) -> PayTable:
    claims = []
    bets = list(paytable.game.bets) if problems.found else paytable.bets
    for node in fields["published"].each() if "published" in fields else ():
        with problems.caught():
            claims.append(read_claim(node, bets, problems))
    strategies = {}
    if "strategies" in fields:
        with problems.caught():
            main = paytable.game.bets["main"] if "main" in bets else None
            strategies = read_strategies(fields["strategies"], main, problems)
    return replace(paytable, claims=tuple(claims), strategies=strategies)
