"""The `hand size` and `order` of a game or of one of its side bets."""

import re
from collections.abc import Mapping

from ..errors import located
from ..hands.names import parse_category
from ..hands.ranking import Ranking
from ..text.nodes import Node
from ..text.words import words
from .options import Options


def read_ranking(fields: Mapping[str, Node], ranking: Ranking, options: Options) -> Ranking:
    if "hand size" in fields:
        size = options.resolve(fields["hand size"]).whole_number(3, 5)
        ranking = ranking if size == ranking.size else Ranking.usual(size)
    if "order" not in fields:
        return ranking
    node = options.resolve(fields["order"])
    if words(node.scalar) == "usual":
        return Ranking.usual(ranking.size)
    names = [name for item in node.each() for name in re.split("[,>]", item.text())]
    with located(node.place):
        # A royal flush is the top straight flush, so a list may name both.
        order = [parse_category(name) for name in names if name.strip()]
        return ranking.reordered(order[1:] if order[1:2] == order[:1] else order)
