"""The `hand size` and `order` of a game or of one of its side bets."""

import re
from collections.abc import Mapping

from ..cards.deck import Deck
from ..errors import located
from ..hands.names import parse_category
from ..hands.ranking import Category, Ranking
from ..text.nodes import Node
from ..text.words import squeezed, words
from .options import Options

LARGEST_HAND = 5


def read_ranking(
    fields: Mapping[str, Node], ranking: Ranking, options: Options, deck: Deck | None = None
) -> Ranking:
    """The ranking, with the changes that the fields make to it."""
    wild = deck.has_wilds if deck else Category.FIVE_WILDS in ranking.order
    if "hand size" in fields:
        size = options.resolve(fields["hand size"]).whole_number(1, LARGEST_HAND)
        if size != ranking.size:
            ranking = Ranking.usual(size, wild)
    if "order" not in fields:
        return ranking
    node = options.resolve(fields["order"])
    if words(node.scalar) == "usual":
        return Ranking.usual(ranking.size, wild)
    names = [name for item in node.each() for name in re.split("[,>]", item.text())]
    with located(node.place):
        order = [_category(name, ranking) for name in names if name.strip()]
        # Without wild cards a royal flush is the top straight flush, so a list may name both.
        return ranking.reordered(order[1:] if order[1:2] == order[:1] else order)


def _category(name: str, ranking: Ranking) -> Category:
    if Category.ROYAL_FLUSH in ranking.order:
        if squeezed(name) in ("royal", "royalflush"):
            return Category.ROYAL_FLUSH
        if squeezed(name) in ("fivewilds", "5wilds"):
            return Category.FIVE_WILDS
    return parse_category(name)
