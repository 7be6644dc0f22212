"""Arguments as the command line gives them, as text, or as Python does."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import TypeVar

from ..errors import Place, located
from ..results import ANTE, BASES
from ..text.words import choose, find

Value = TypeVar("Value")


def argument(flag: str, reader: Callable[[str], Value], given: object) -> Value:
    """What the reader makes of an argument's text, with errors that name the argument."""
    with located(Place(flag)):
        return reader(as_text(given))


def as_text(given: object) -> str:
    """
    >>> as_text(1e6), as_text(0.00001), as_text(["Ah", "Kd"]), as_text(range(5, 8))
    ('1000000', '0.00001', 'Ah, Kd', '5, 6, 7')
    """
    if isinstance(given, float):
        return f"{Decimal(str(given)).normalize():f}"
    if isinstance(given, Iterable) and not isinstance(given, str):
        return ", ".join(map(as_text, given))
    return "" if given is None else str(given)


def base(per: str) -> str:
    """The base that `per` names. A side bet's unit is called the "bet"."""

    def named(text: str) -> str:
        return ANTE if find(text, ["bet"]) else choose(text, BASES, "base")

    return argument("--per", named, per)
