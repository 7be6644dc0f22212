"""`sweep`."""

from collections.abc import Mapping, Sequence

from ..errors import InputError, Place, located
from ..study.sweep import Sweep, read_axes, read_band, sweep_study
from .arguments import argument, as_text, base
from .tables import Options, Source, open_table

Band = str | tuple[object, object] | None


def sweep(
    table: Source,
    vary: str | Sequence[str] | Mapping[str, object],
    *,
    edge: Band = None,
    top: int | None = None,
    per: str = "ante",
    scheduler: str | None = None,
    bet: str | None = None,
    options: Options = None,
    game: str | None = None,
    column: str | None = None,
) -> Sweep:
    """A grid of tables, lowest house edge first.

    `vary` is like "flush=5..8", a list of such, or a dict like {"flush": [5, 6]}. `edge` keeps a
    band, like "2%..6%" or (0.02, 0.06).

    >>> [row["flush"] for row in sweep("pair-plus-6-4", {"flush": [3, 4]}).records()]
    [4.0, 3.0]
    """
    in_band = None if edge is None else argument("--edge", read_band, _band_text(edge))
    if top is not None and top < 1:
        raise InputError("at least 1 table must be shown.", Place("--top"))
    paytable = open_table(table, options, game, column, bet)
    name = paytable.bet_named(bet)
    with located(Place("--vary")):
        axes = read_axes(paytable, name, _axis_texts(vary))
    return sweep_study(paytable, name, axes, in_band, top, base(per), scheduler)


def _axis_texts(vary: str | Sequence[str] | Mapping[str, object]) -> Sequence[str]:
    if isinstance(vary, Mapping):
        return [f"{name}={as_text(values)}" for name, values in vary.items()]
    return [vary] if isinstance(vary, str) else vary


def _band_text(band: Band) -> str:
    return "..".join(map(as_text, band)) if isinstance(band, tuple | list) else as_text(band)
