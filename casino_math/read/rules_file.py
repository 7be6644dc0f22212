"""A rules file, read into a game."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import PurePath

from ..cards.deck import Deck, parse_rank
from ..errors import Problems, located
from ..hands.names import parse_category
from ..hands.ranking import Ranking
from ..rules.game import Bet, Game, SideBet, TableRules
from ..text.nodes import Node, optional_text
from ..text.words import find, words
from .bank_rules import read_bank_bets
from .options import Options
from .round_rules import ROUND_KEYS, read_round

MOST_DECKS = 8
MOST_SIDE_BET_CARDS = 10
KEYS = (
    *("name", "about", "options", "deck", "hand size", "order"),
    *(*ROUND_KEYS, "side bets", "bank draw"),
)
DECK_KEYS = ("decks", "lowest rank", "suits")
SIDE_BET_KEYS = ("cards", "hand size", "order", "about")


def read_game(document: Node, settings: Iterable[Node], problems: Problems) -> Game:
    """The game, with its options set by each mapping of `settings` in turn.

    Faults are added to `problems`, and raised only if no game can be made of the rest.
    """
    if document.pairs and find("pays", [key.scalar for key, _ in document.pairs]):
        raise document.error('this is a pay table, not rules. "game" must name a rules file.')
    fields = document.fields(KEYS, problems)
    options = Options(fields.get("options"), settings, problems)
    faults = Problems()
    deck, ranking = Deck(), Ranking.usual(5)
    with faults.caught():
        deck = _deck(fields.get("deck"), options, faults)
    with faults.caught():
        ranking = _ranking(fields, ranking, options)
    bets: dict[str, Bet] = {}
    tables: dict[str, TableRules] = {}
    dealt = deck.size
    if any(key in fields for key in ROUND_KEYS):
        with faults.caught():
            bets["main"] = main = read_round(document, fields, deck, ranking, options, faults)
            tables = dict.fromkeys(main.tables, TableRules(ranking, main.most_cards, False))
            dealt = main.dealt() + main.dealt(to_dealer=True)
    if "bank draw" in fields:
        with faults.caught():
            for bet in read_bank_bets(fields["bank draw"], deck, ranking, options, faults):
                bets[bet.name] = bet
                tables[bet.name] = TableRules(bet.ranking, bet.cards, bet.name != "open_bank")
    for key, node in fields["side bets"].entries(faults) if "side bets" in fields else ():
        with faults.caught():
            if find(key.text(), [*bets, *tables]):
                raise key.error(f'"{key.text()}" is already a bet or a table. Pick another name.')
            side = node.fields(SIDE_BET_KEYS, faults)
            tables[key.text()] = _side_table(node, side, ranking, dealt, options)
            bets[key.text()] = SideBet(key.text(), optional_text(side, "about"))
    if not faults.found:
        if not bets:
            faults.add('the game has no bet. Add "steps", or "side bets".', document.place)
        for option, key in options.unused.items():
            faults.add(f'no rule uses the option "{option}". Use it, or drop it.', key.place)
    faults.check()
    name = optional_text(fields, "name") or PurePath(document.place.source).stem
    return Game(name, optional_text(fields, "about"), deck, options.all, bets, tables)


def _deck(node: Node | None, options: Options, problems: Problems) -> Deck:
    deck = Deck()
    for key, written in node.fields(DECK_KEYS, problems).items() if node else ():
        value = options.resolve(written)
        if key == "decks":
            deck = replace(deck, decks=value.whole_number(1, MOST_DECKS))
        elif key == "suits":
            deck = replace(deck, suits=value.whole_number(1, 4))
        else:
            deck = replace(deck, lowest=value.read(parse_rank))
    return deck


def _ranking(fields: Mapping[str, Node], ranking: Ranking, options: Options) -> Ranking:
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


def _side_table(
    node: Node, fields: Mapping[str, Node], ranking: Ranking, dealt: int, options: Options
) -> TableRules:
    ranking = _ranking(fields, ranking, options)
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
    return TableRules(ranking, cards)
