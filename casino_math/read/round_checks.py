"""Refusals of rounds that cannot be played, or that the engine cannot count in reasonable time."""

from ..cards.deck import Deck
from ..hands.patterns import Band
from ..hands.ranking import Category, Ranking
from ..rules.game import ByShowdown, Deal, Decision, Paying, Round, Show, parts
from ..rules.stakes import Stakes
from ..text.nodes import Node

MOST_SHOWDOWN_CARDS = 5
MOST_STEPS = 30
_CARDS_NEEDED = {
    Category.HIGH_CARD: 1,
    Category.PAIR: 2,
    Category.TRIPS: 3,
    Category.TWO_PAIR: 4,
    Category.QUADS: 4,
}


def check_judged(hand: Band | Paying, cards: int, ranking: Ranking, node: Node) -> None:
    """Refuse a condition that no hand of so few cards can meet."""
    needed = 1
    if isinstance(hand, Band):
        categories = ranking.order[hand.low >> 20 : (hand.high - 1 >> 20) + 1]
        needed = min((_CARDS_NEEDED.get(one, ranking.size) for one in categories), default=99)
    if cards < needed:
        raise node.error(
            f'"{node.text()}" is judged before its cards are dealt: the player has {cards}. '
            "Move the decision after the deal."
        )


def check_countable(
    main: Round, deck: Deck, nodes: list[Node], steps: Node, settle: Node, qualifier: Node | None
) -> None:
    """`nodes` holds the node of each step."""
    if deck.decks > 1:
        raise steps.error("the engine counts steps from one deck only. Several suit side bets.")
    if len(main.steps) > MOST_STEPS:
        raise steps.error(f"past the limit of {MOST_STEPS} steps. Join the deals that adjoin.")
    _check_deals(main, deck, nodes)
    size, dealer = main.ranking.size, main.dealt().dealer
    rules = [part for rule in main.settlements.values() for part in parts(rule)]
    showdown = any(isinstance(rule, ByShowdown) for rule in rules)
    for side, cards in {
        "player": main.dealt().hand,
        "dealer": dealer if showdown else size,
    }.items():
        if cards < size:
            raise settle.error(
                f"the {side}'s hand is judged before its cards are dealt: it needs {size} and "
                f'gets {cards}. Deal more, or set a smaller "hand size".'
            )
    if not showdown and (dealer or qualifier):
        raise settle.error(
            'no wager is settled against the dealer\'s hand. Add "player wins", "tie" and '
            '"dealer wins" to one, or drop the dealer.'
        )
    _check_betting(main, nodes)


def _check_betting(main: Round, nodes: list[Node]) -> None:
    """Each way for the money to lie is solved over all the classes of hand, so the more classes
    a game has, the fewer ways it may have."""
    most = 500
    if main.dealt().dealer and main.most_cards == MOST_SHOWDOWN_CARDS:
        most = 20 if Show() in main.steps else 100
    elif Show() in main.steps or main.most_cards > 5:
        most = 100
    stakings, total = {Stakes.opening(main)}, 0
    for step, node in zip(main.steps, nodes, strict=True):
        if isinstance(step, Decision):
            stakings = {
                stakes.after(action, main)
                for stakes in stakings
                for action in stakes.open_actions(step)
                if not action.folds
            }
            total += len(stakings)
            if total > most:
                raise node.error(
                    f"up to here the money can lie in {total} ways, too many to count in "
                    f"reasonable time and memory: with these cards the limit is {most}. "
                    "Offer fewer bet sizes."
                )


def _check_deals(main: Round, deck: Deck, nodes: list[Node]) -> None:
    most = 7 if main.ranking.size == 5 else 6
    if main.dealt().dealer:
        most = MOST_SHOWDOWN_CARDS
    player = dealer = 0
    for step, node in zip(main.steps, nodes, strict=True):
        if isinstance(step, Deal) and step.to_dealer:
            dealer += step.cards
        elif isinstance(step, Deal):
            player += step.cards
        elif isinstance(step, Decision):
            player += max(action.buys for action in step.actions)
        elif isinstance(step, Show) and not dealer:
            raise node.error("a dealer card is shown before it is dealt. Deal to the dealer first.")
        if player + dealer > deck.size:
            raise node.error(
                f"by here {player + dealer} cards are needed, more cards than the deck has "
                f"({deck.size}). Deal fewer."
            )
        for side, cards, limit in (("player", player, most), ("dealer", dealer, most)):
            if cards > limit:
                raise node.error(
                    f"the {side} would hold {cards} cards, and in this kind of game the engine "
                    f"can count {limit} in reasonable time and memory. Deal fewer."
                )
