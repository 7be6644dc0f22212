"""The `published` section of a pay table: figures that someone has printed."""

from dataclasses import dataclass

from ..errors import Place
from ..text.nodes import Node
from ..text.numbers import Printed

FIGURES = (
    *("house_edge", "return", "standard_deviation"),
    *("average_wager", "hit_frequency", "probability"),
)


@dataclass(frozen=True)
class Claim:
    bet: str
    figures: tuple[tuple[str, Printed], ...]
    per: str
    outcome: Node | None
    options: Node | None
    source: str
    disputed: str
    place: Place
