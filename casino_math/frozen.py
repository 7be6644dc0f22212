"""Frozen dataclasses that are quick to define.

`dataclass(frozen=True)` compiles six methods for every class at every start, which took a third
of the time of a quick command's own code. Here only `__init__` is compiled.
"""

from collections.abc import Callable
from dataclasses import FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

Class = TypeVar("Class", bound=type)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(*, eq: bool = True) -> Callable[[Class], Class]:
    """As `dataclass(frozen=True)`. Without `eq`, an object is equal only to itself.

    >>> @frozen()
    ... class Odds:
    ...     wins: int
    ...     stake: int = 1
    >>> {Odds(3, 2), Odds(3, stake=2)}
    {Odds(wins=3, stake=2)}
    """

    def define(cls: Class) -> Class:
        dataclass(cls, repr=False, eq=False)
        methods: dict[str, object] = {
            "__setattr__": _set_once,
            "__delattr__": _refuse,
            "__repr__": _written_out,
        }
        if eq:
            names = [each.name for each in fields(cls) if each.compare]
            values = attrgetter(*names) if names else lambda _: ()
            methods["__hash__"] = lambda self: hash(values(self))
            methods["__eq__"] = lambda self, other: (
                values(self) == values(other) if type(other) is type(self) else NotImplemented
            )
        for name in methods.keys() - vars(cls):
            setattr(cls, name, methods[name])
        return cls

    return define


def _set_once(self: object, name: str, value: object) -> None:
    if name in self.__dict__:
        _refuse(self, name)
    self.__dict__[name] = value


def _refuse(self: object, name: str) -> None:
    raise FrozenInstanceError(f"cannot change the field {name!r}")


def _written_out(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"
