"""A rules file, read into a game."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath

from ..cards.code import parse_rank
from ..cards.deck import Deck
from ..errors import Problems
from ..hands.ranking import Ranking
from ..rules.game import Bet, Game
from ..rules.table_rules import TableRules
from ..text.nodes import Node, optional_text
from ..text.words import find
from .bank_rules import read_bank_bets
from .options import Options
from .ranking_rules import read_ranking
from .round_rules import ROUND_KEYS, read_round
from .side_bets import main_table_rules, read_side_bet

MOST_DECKS = 8
KEYS = (
    *("name", "about", "options", "deck", "hand size", "order"),
    *(*ROUND_KEYS, "side bets", "bank draw"),
)
DECK_KEYS = ("decks", "lowest rank", "suits")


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
        ranking = read_ranking(fields, ranking, options)
    bets: dict[str, Bet] = {}
    tables: dict[str, TableRules] = {}
    main = None
    if any(key in fields for key in ROUND_KEYS):
        with faults.caught():
            bets["main"] = main = read_round(document, fields, deck, ranking, options, faults)
            tables = dict.fromkeys(
                main.tables, main_table_rules(main, deck, fields, options, faults)
            )
    if "bank draw" in fields:
        with faults.caught():
            for bet in read_bank_bets(fields["bank draw"], deck, ranking, options, faults):
                bets[bet.name] = bet
                tables[bet.name] = TableRules(bet.ranking, bet.cards, bet.name != "open_bank")
    for key, node in fields["side bets"].entries(faults) if "side bets" in fields else ():
        with faults.caught():
            if find(key.text(), [*bets, *tables]):
                raise key.error(f'"{key.text()}" is already a bet or a table. Pick another name.')
            bets[key.text()], tables[key.text()] = read_side_bet(
                key.text(), node, main, deck, ranking, fields, options, faults
            )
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
