"""`list`: the shipped games and tables."""

from typing import NamedTuple

from ..read import shipped


class ShippedTable(NamedTuple):
    game: str
    name: str
    title: str


class ShippedGame(NamedTuple):
    name: str
    title: str
    tables: tuple[ShippedTable, ...]


def catalogue() -> list[ShippedGame]:
    tables = [
        ShippedTable(path.parent.name, name, shipped.title(path))
        for name, path in shipped.tables().items()
    ]
    return [
        ShippedGame(game, shipped.title(path), tuple(own for own in tables if own.game == game))
        for game, path in shipped.games().items()
    ]
