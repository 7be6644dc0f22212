"""The side bets of a rules file, and what each of a game's tables is judged on."""

from collections.abc import Mapping

from ..cards.deck import Deck
from ..errors import Problems
from ..hands.ranking import Ranking
from ..rules.game import Round, SideBet
from ..rules.table_rules import TableRules
from ..text.nodes import Node, optional_text
from .options import Options
from .ranking_rules import read_ranking

MOST_SIDE_BET_CARDS = 10
SIDE_BET_KEYS = ("cards", "hand size", "order", "about")


def main_table_rules(
    main: Round, deck: Deck, game: Mapping[str, Node], options: Options, problems: Problems
) -> TableRules:
    """`game` holds the sections of the rules file."""
    return TableRules(main.ranking, main.most_cards, takes_sums=False)


def read_side_bet(
    name: str,
    node: Node,
    main: Round | None,
    deck: Deck,
    ranking: Ranking,
    game: Mapping[str, Node],
    options: Options,
    problems: Problems,
) -> tuple[SideBet, TableRules]:
    """`game` holds the sections of the rules file."""
    fields = node.fields(SIDE_BET_KEYS, problems)
    ranking = read_ranking(fields, ranking, options)
    dealt = main.dealt().total if main else deck.size
    written = options.resolve(node.needs(fields, "cards", "3"))
    cards = written.whole_number(3, MOST_SIDE_BET_CARDS)
    if cards < ranking.size:
        raise written.error(
            f"{cards} cards cannot make a {ranking.size}-card hand. Set the hand size to {cards}."
        )
    if cards > dealt:
        raise written.error(
            f"the bet is judged on {cards} cards, but only {dealt} can be dealt. Use fewer."
        )
    return SideBet(name, optional_text(fields, "about")), TableRules(ranking, cards)
