"""A game's options: declared in its rules file, set in a pay table or on the command line."""

import re

from ..frozen import frozen
from ..text.nodes import Node
from ..text.words import choose, find, truth

BOOLEAN = ("false", "true")


@frozen()
class Option:
    name: str
    about: str
    values: tuple[str, ...]
    """The values that it may take. If empty, the rule that uses the option judges its value."""
    default: Node
    setting: Node | None = None

    @property
    def node(self) -> Node:
        return self.setting or self.default

    @property
    def value(self) -> str:
        return ", ".join(item.scalar.strip() for item in self.node.each())

    def spelled(self, node: Node) -> Node:
        """A value for this option, in the spelling of the rules file."""
        if not self.values:
            for item in node.each() or (node,):
                item.text()
            return node
        if self.values == BOOLEAN:
            return Node(node.place, BOOLEAN[node.read(truth)])
        return Node(node.place, node.read(self._choice))

    def _choice(self, text: str) -> str:
        # "7-2" and "7:2" are 7/2, and "hold'em" is holdem.
        bare = {re.sub("[/:'’]", "", value): value for value in self.values}
        name = find(re.sub("[/:'’]", "", text), bare)
        return bare[name] if name else choose(text, self.values, f"{self.name} value")
