"""The `options` section of a rules file, and the settings that override it."""

from collections.abc import Iterable
from dataclasses import replace

from ..errors import Place, Problems
from ..rules.options import BOOLEAN, Option
from ..text.nodes import Node, optional_text
from ..text.words import find, quoted

_TIES = Option(
    "ties",
    "an exact tie goes to the action that puts more, or less, money on the table",
    ("more", "less"),
    Node(Place("built in"), "more"),
)


class Options:
    """The options of one rules file. Where the file wants a value it may name an option."""

    def __init__(self, declared: Node | None, settings: Iterable[Node], problems: Problems) -> None:
        self.all: dict[str, Option] = {}
        self.unused: dict[str, Node] = {}
        for key, node in declared.entries(problems) if declared else ():
            with problems.caught():
                if find(key.text(), ["ties"]) or not key.text()[0].isalpha():
                    raise key.error(f"{quoted(key.text())} cannot name an option. Pick a word.")
                self.all[key.text()] = _declared(key.text(), node, problems)
                self.unused[key.text()] = key
        self.all["ties"] = _TIES
        for mapping in settings:
            for name, node in mapping.fields(self.all, problems, "option").items():
                with problems.caught():
                    option = self.all[name]
                    self.all[name] = replace(option, setting=option.spelled(node))

    def __getitem__(self, name: str) -> Option:
        self.unused.pop(name, None)
        return self.all[name]

    def resolve(self, node: Node) -> Node:
        """The value itself, or that of the option it names, placed where that was set."""
        for _ in self.all:  # a default may name another option
            name = find(node.scalar, self.all)
            if name is None:
                break
            node = self[name].node
        return node

    def hold(self, condition: Node | None, problems: Problems) -> bool:
        """Whether an `if:` holds: each option named has one of the values listed."""
        holds = True
        wanted = condition.fields(self.all, problems, "option") if condition else {}
        for name, node in wanted.items():
            option = self[name]
            if not option.values:
                raise node.error(f'"if" needs an option with a list of values. Give "{name}" one.')
            holds &= option.value in [option.spelled(one).text() for one in node.each() or [node]]
        return holds


def _declared(name: str, node: Node, problems: Problems) -> Option:
    fields = {"default": node}
    if node.pairs is not None:
        fields = node.fields(("default", "values", "about"), problems)
    default = node.needs(fields, "default", "2")
    values = tuple(value.text() for value in fields["values"].each()) if "values" in fields else ()
    if not values and find(default.scalar, BOOLEAN):
        values = BOOLEAN
    option = Option(name, optional_text(fields, "about"), values, default)
    return replace(option, default=option.spelled(default))
