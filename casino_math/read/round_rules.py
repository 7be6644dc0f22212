"""The main bet in a rules file: its wagers and steps."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from ..cards.deck import Deck
from ..cards.zones import Zone
from ..errors import InputError, Problems
from ..hands.names import parse_band
from ..hands.patterns import Band
from ..hands.ranking import Ranking
from ..rules.game import Action, Deal, Decision, Paying, Round, Show, Step
from ..text.nodes import Node
from ..text.numbers import number, whole_number
from ..text.words import choose, find, listed, quoted, words
from .options import Options
from .round_checks import check_countable, check_judged
from .settle_rules import Settlements

ROUND_KEYS = ("wagers", "steps", "dealer qualifies", "settle", "bonuses")
STEP_KEYS = ("deal player", "deal dealer", "show dealer", "decide", "name")
ACTION_KEYS = ("bet", "on", "take back", "fee", "buy cards", "with", "after", "if")


def read_round(
    document: Node,
    fields: Mapping[str, Node],
    deck: Deck,
    ranking: Ranking,
    options: Options,
    problems: Problems,
) -> Round:
    reader = _Steps(ranking, options, problems)
    opening = document.needs(fields, "wagers", "{ante: 1}")
    for key, node in opening.entries(problems):
        with problems.caught():
            reader.place_wager(key)
            reader.wagers[key.text()] = options.resolve(node).read(number)
    if not any(reader.wagers.values()) and not problems.found:
        problems.add('nothing is staked. Add a wager like "ante: 1".', opening.place)
    settlements = Settlements(options, problems, "dealer qualifies" in fields)
    settle = document.needs(fields, "settle", "{ante: {table: main}}")
    settlements.read(settle, fields.get("bonuses"))
    reader.tables = settlements.tables
    steps = document.needs(fields, "steps", "[deal player: 5]")
    for node in steps.each():
        with problems.caught():
            reader.read_step(node)
    rules, bonuses = settlements.for_wagers(reader.placed)
    main = Round(ranking, reader.wagers, tuple(reader.steps), rules, bonuses)
    if qualifier := fields.get("dealer qualifies"):
        with problems.caught():
            qualifier = options.resolve(qualifier)
            band = qualifier.read(lambda text: parse_band(text, ranking))
            if band.high < len(ranking.order) << 20:
                raise qualifier.error(f'a qualifier is a floor: "{qualifier.text()} or better".')
            main = replace(main, qualifier=band, qualifier_words=qualifier.text())
    if not problems.found:
        check_countable(main, deck, reader.nodes, steps, settle, fields.get("dealer qualifies"))
    return main


class _Steps:
    """Reads the steps in order, keeping track of what has been dealt and staked so far."""

    def __init__(self, ranking: Ranking, options: Options, problems: Problems) -> None:
        self.ranking, self.options, self.problems = ranking, options, problems
        self.wagers: dict[str, Fraction] = {}
        self.placed: dict[str, Node] = {}
        self.tables: list[str] = []
        self.steps: list[Step] = []
        self.nodes: list[Node] = []
        self.earlier_actions: list[str] = []
        self.cards = 0

    def place_wager(self, name: Node) -> str:
        wager = find(name.text(), self.wagers) or name.text()
        self.wagers.setdefault(wager, Fraction(0))
        self.placed.setdefault(wager, name)
        return wager

    def read_step(self, node: Node) -> None:
        found = len(self.problems.found)
        fields = node.fields(STEP_KEYS, self.problems, "step")
        name = fields.pop("name", None)
        if len(fields) != 1:
            if len(self.problems.found) > found:
                return
            raise node.error(f"a step is one of {listed(STEP_KEYS[:4])}. Start each with a dash.")
        ((kind, value),) = fields.items()
        step: Step
        if kind == "decide":
            step = self.decision(name, value)
        elif kind == "show dealer":
            if self.options.resolve(value).read(number) != 1 or Show() in self.steps:
                raise value.error("the engine can count one shown dealer card only. Show 1.")
            step = Show()
        else:
            cards = self.options.resolve(value).whole_number(1, 416)
            step = Deal(cards, Zone.DEALER if kind == "deal dealer" else Zone.PLAYER)
            self.cards += 0 if step.to_dealer else cards
        self.steps.append(step)
        self.nodes.append(node)

    def decision(self, name: Node | None, node: Node) -> Decision:
        entries = node.entries(self.problems)
        found = len(self.problems.found)
        actions = []
        for key, value in entries:
            with self.problems.caught():
                actions += self.action(key, value)
        self.earlier_actions += [key.text() for key, _ in entries]
        if len(self.problems.found) == found and all(one.hand or one.after for one in actions):
            raise node.error('some hands would have no action. Add one with no "with" or "after".')
        title = f"with {self.cards} card{'s' * (self.cards > 1)}"
        title = name.text() if name else title if self.cards else "before the deal"
        if find(title, [step.name for step in self.steps if isinstance(step, Decision)]):
            raise (name or node).error(f'two decisions are called "{title}". Give each a "name".')
        return Decision(title, tuple(actions))

    def action(self, key: Node, node: Node) -> list[Action]:
        """The action, or nothing if the options leave it out."""
        action = Action(key.text(), folds=words(node.scalar or key.text()) == "fold")
        if node.is_scalar and not (node.is_empty or words(node.scalar) in ("fold", "nothing")):
            raise node.error(
                f"cannot read the action {quoted(node.scalar)}. "
                'Write "fold", "nothing", or keys like "{bet: 1}".'
            )
        written = {} if node.is_scalar else node.fields(ACTION_KEYS, self.problems)
        fields = {name: self.options.resolve(value) for name, value in written.items()}
        if action.folds and set(fields) - {"with", "after", "if"}:
            raise node.error("a fold cannot also move money or buy a card. Give it another name.")
        if "bet" in fields and fields["bet"].items:
            raise written["bet"].error("an action bets one size. Write an action for each size.")
        if "bet" in fields:
            wager = self.place_wager(written.get("on", key))
            action = replace(action, wager=wager, bet=fields["bet"].read(number))
        elif "on" in fields:
            raise written["on"].error('"on" names the wager for a bet. Add "bet: 1".')
        if "take back" in fields:
            action = replace(action, takes_back=written["take back"].one_of(self.wagers, "wager"))
        if "fee" in fields:
            action = replace(action, fee=fields["fee"].read(number))
        if "buy cards" in fields:
            action = replace(action, buys=fields["buy cards"].read(lambda t: whole_number(t, 1, 4)))
        if "after" in fields:
            after = written["after"].one_of(self.earlier_actions, "earlier action")
            action = replace(action, after=after)
        if "with" in fields:
            hand = fields["with"].read(self.hands)
            check_judged(hand, self.cards, self.ranking, fields["with"])
            action = replace(action, hand=hand, hand_words=fields["with"].text())
        offered = (one.name for s in self.steps if isinstance(s, Decision) for one in s.actions)
        exists = self.options.hold(written.get("if"), self.problems)
        return [action] if exists and action.after in (None, *offered) else []

    def hands(self, text: str) -> Band | Paying:
        return parse_hands(text, self.tables, self.ranking)


def parse_hands(text: str, tables: list[str], ranking: Ranking) -> Band | Paying:
    """A condition on the hand: a band; or "a paying hand", perhaps "on" a named table."""
    found = re.fullmatch(r"(no |an?y? )?paying hand(?: on (.+))?", words(text))
    if not found:
        # Nobody who allows any pair means to leave out the better hands.
        return parse_band("pair or better" if words(text) == "any pair" else text, ranking)
    if not found[2] and len(tables) != 1:
        raise InputError(f'paying on which table? Add "on" and its name: {listed(tables)}.')
    return Paying(choose(found[2] or tables[0], tables, "table"), found[1] != "no ")
