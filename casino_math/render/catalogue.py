"""`list`: the shipped games and tables."""

from ..read import shipped
from .data import SCHEMA
from .document import Block, Grid, Text, View


def catalogue_view() -> View:
    rows = [
        (path.parent.name, name, shipped.title(path)) for name, path in shipped.tables().items()
    ]
    games = [
        {"name": game, "title": shipped.title(path), "tables": [r[1] for r in rows if r[0] == game]}
        for game, path in shipped.games().items()
    ]
    tables = [dict(zip(("game", "name", "title"), row, strict=True)) for row in rows]
    firsts = [(game * (game == name), name, title) for game, name, title in rows]
    blocks: list[Block] = [
        Grid(("Game", "Table", "Description"), firsts, words=(0, 1, 2)),
        Text('Try "paytable analyze TABLE", or start your own with "paytable new GAME".'),
    ]
    json = {"schema": SCHEMA, "games": games, "tables": tables}
    return View(blocks, json, [("game", "table", "description"), *rows])
