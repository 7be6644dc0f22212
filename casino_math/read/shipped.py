"""The games and pay tables that come with the package."""

import re
from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path


@cache
def _paths() -> list[Path]:
    # Python started in a checkout imports the source there, and its data lies beside it.
    installed = find_spec("casino_math.paytables")
    folder = (
        files("casino_math.paytables") if installed else Path(__file__).parents[2] / "paytables"
    )
    return sorted(Path(str(folder)).glob("*/*.yaml"), key=_listing_order)


def _listing_order(path: Path) -> tuple[str, bool, str]:
    return path.parent.name, path.stem != path.parent.name, path.stem


def games() -> dict[str, Path]:
    return {path.stem: path for path in _paths() if path.parent.name == "rules"}


def tables() -> dict[str, Path]:
    """Tables by name, game by game. A table lies in the folder named for its game."""
    return {path.stem: path for path in _paths() if path.parent.name != "rules"}


def text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def title(path: Path) -> str:
    """A shipped file's `name`, without the cost of parsing it."""
    return str(re.findall("(?m)^name: (.*)", text(path))[0])
