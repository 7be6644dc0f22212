"""Frozen dataclasses that are quick to define.

`dataclass(frozen=True)` writes and compiles six methods for every class at every start, which
came to a sixth of a quick command's time. These classes share their methods instead.
"""

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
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
        cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` takes its time to write one
        dataclass(cls, init=False, repr=False, eq=False)
        methods: dict[str, object] = {
            "__init__": _initializer(cls),
            "__setattr__": _refuse,
            "__delattr__": _refuse,
            "__repr__": _written_out,
        }
        if eq:
            compared = [each.name for each in fields(cls) if each.compare]
            values = attrgetter(*compared) if compared else lambda _: ()
            methods["__hash__"] = lambda self: hash(values(self))
            methods["__eq__"] = lambda self, other: (
                values(self) == values(other) if type(other) is type(self) else NotImplemented
            )
        for name, method in methods.items():
            setattr(cls, name, method)
        return cls

    return define


def _initializer(cls: Any) -> Callable[..., None]:
    own, check = fields(cls), getattr(cls, "__post_init__", None)
    names = tuple(each.name for each in own)
    defaults = {each.name: each.default for each in own if each.default is not MISSING}
    made = {each.name: each.default_factory for each in own if each.default_factory is not MISSING}
    # By the number of values given in order, the fields that may still be given by name.
    left = [frozenset(names[given:]) for given in range(len(names) + 1)]

    def initialize(self: object, /, *values: object, **named: object) -> None:
        state = self.__dict__
        state |= defaults
        for name in made:
            state[name] = made[name]()
        state |= zip(names, values)  # noqa: B905 (even strict=False takes time)
        state |= named
        fits = len(values) <= len(names) and left[len(values)].issuperset(named)
        if not fits or len(state) < len(names):
            raise TypeError(f"{type(self).__name__} takes {', '.join(names)}")
        if check:
            check(self)

    return initialize


def _refuse(self: object, name: str, *value: object) -> None:
    raise FrozenInstanceError(f"cannot change the field {name!r}")


def _written_out(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"
