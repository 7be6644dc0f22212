"""Reading a strategy from the words that charts are printed in."""

import re

from ..cards.code import ACE, RANK_OF
from ..errors import InputError, Place, Problems, located
from ..rules.chart import (
    AboveDealer,
    After,
    Chart,
    Condition,
    DealerMatched,
    DealerShows,
    Draw,
    Holding,
    Rule,
    Staked,
)
from ..rules.game import Bet, Round, Show
from ..text.nodes import Node
from ..text.numbers import number
from ..text.words import choose, find, listed, quoted, words
from .hand_conditions import parse_hands

COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven")
_COUNT_OF = {word: n for n, name in enumerate(COUNTS) for word in (name, str(n))} | {"a": 1}
_COUNT = f"({'|'.join(_COUNT_OF)})"
_RANK = f"({'|'.join(sorted(RANK_OF, key=len, reverse=True))})"
_RANKS = rf"(?:an? )?{_RANK}(?: or (higher|better|lower)| to {_RANK})?"
_DRAWS = "open straight|outside straight|straight flush|royal flush|royal|straight|flush"
_ELSE = r"(?:anything|everything|all) else|the rest|(?:any|every) hand|otherwise|always"


def read_strategies(node: Node, main: Bet | None, problems: Problems) -> dict[str, Chart]:
    """Strategies by name. A lone rule, or a list of rules, is one strategy."""
    if node.is_empty:
        return {}
    if not isinstance(main, Round) or not main.decisions:
        raise node.error("this file has no main bet with a decision to make. Drop the strategy.")
    names = [decision.name for decision in main.decisions]
    if node.pairs is None or all(find(key.scalar, names) for key, _ in node.pairs):
        return {node.scalar or "your strategy": read_chart(node, main, problems)}
    return {key.text(): read_chart(rules, main, problems) for key, rules in node.entries(problems)}


def read_chart(node: Node, main: Round, problems: Problems) -> Chart:
    """Rules by decision; or one list, each rule of which holds wherever its action is offered."""
    chart: dict[str, list[Rule]] = {decision.name: [] for decision in main.decisions}
    lists = {"": node} if node.pairs is None else node.fields(chart, problems, "decision")
    for name, rules in lists.items():
        decisions = [decision for decision in main.decisions if name in ("", decision.name)]
        actions = [action.name for decision in decisions for action in decision.actions]
        for item in rules.each() or (rules,):
            with problems.caught():
                for text in filter(str.strip, item.text().split(";")):
                    rule = parse_rule(text.strip(), actions, main, item.place)
                    for decision in decisions:
                        if any(action.name == rule.action for action in decision.actions):
                            chart[decision.name].append(rule)
    return {name: tuple(rules) for name, rules in chart.items() if rules}


def parse_rule(text: str, actions: list[str], main: Round, place: Place | None = None) -> Rule:
    """An action, then its conditions joined by "and"; or "always", "otherwise" or "never"."""
    lead, said = re.findall(r"^(?:(never|always|otherwise|else),? )?(.*?)\.?$", words(text))[0]
    with located(place):
        for action in sorted(actions, key=len, reverse=True):
            if found := re.fullmatch(rf"{re.escape(words(action))}(?:[:,]? (.+))?", said):
                break
        else:
            raise InputError(
                f"{quoted(text)} names no action. Start it with {listed(dict.fromkeys(actions))}."
            )
        rest = re.sub("^(?:with|on|if|when) ", "", found[1] or "otherwise")
        clauses = re.split(r",? and (?!(?:better|higher|up|above|lower|below)\b)", rest)
        if any("," in clause for clause in clauses):
            raise InputError(
                f"a comma in {quoted(text)} is ambiguous. Join conditions that must all "
                'hold with "and", and give any other a rule of its own.'
            )
        if re.fullmatch(_ELSE, rest):
            clauses = []
        conditions = tuple(parse_condition(clause, main) for clause in clauses)
    return Rule(text, action, conditions, lead == "never", place)


def parse_condition(text: str, main: Round) -> Condition:
    text = words(text)
    if dealer := _dealer_condition(text):
        if Show() not in main.steps:
            raise InputError(f"{quoted(text)}: no dealer card is shown in this game. Drop it.")
        return dealer
    if found := re.fullmatch(r"(.+) or (more|less) (?:already )?staked", text):
        return Staked(number(found[1]), found[2] == "more")
    if found := re.fullmatch("after (.+)", text):
        needed = [one.after for step in main.decisions for one in step.actions if one.after]
        return After(choose(found[1], needed, "action that a later one depends on"))
    gaps = rf"(?: with (?:at most )?{_COUNT} gaps?| (in a row))?"
    if found := re.fullmatch(rf"{_COUNT} (?:cards )?to (?:an?|the) ({_DRAWS}){gaps}", text):
        return _draw(found, main)
    if found := re.fullmatch(rf"(at most |at least )?{_COUNT} cards? (?:of )?{_RANKS}", text):
        count, ranks = _COUNT_OF[found[2]], _ranks(*found.groups()[2:])
        at_most = found[1] == "at most " or not count
        return Holding(0, count, ranks) if at_most else Holding(count, len(COUNTS), ranks)
    text = re.sub(rf"^(?:an? )?{_RANK}(?= or (?:better|higher)$)", r"\1 high", text)
    return parse_hands(text, list(main.tables), main.ranking)


def _dealer_condition(text: str) -> Condition | None:
    text = re.sub(r"\bthe dealer", "dealer", text)
    if found := re.fullmatch(rf"dealer (?:shows|showing) {_RANKS}", text):
        return DealerShows(_ranks(*found.groups()))
    if found := re.fullmatch("(a|no) card matching dealer's", text):
        return DealerMatched(found[1] == "a")
    if found := re.fullmatch(rf"{_COUNT} cards? above dealer's", text):
        return AboveDealer(_COUNT_OF[found[1]]) if _COUNT_OF[found[1]] else None
    return None


def _draw(found: re.Match[str], main: Round) -> Draw:
    cards = _COUNT_OF[found[1]]
    if not 2 <= cards <= main.ranking.size:
        raise InputError(f"{quoted(found[0])}: a draw has 2 to {main.ranking.size} cards.")
    gaps = 0 if found[4] else _COUNT_OF[found[3]] if found[3] else None
    if gaps is not None and found[2] not in ("straight", "straight flush"):
        raise InputError(f"{quoted(found[0])}: only a straight or a straight flush has gaps.")
    match found[2]:
        case "open straight" | "outside straight":
            return Draw(cards, "open straight")
        case "royal" | "royal flush":
            return Draw(cards, "royal flush")
        case "flush":
            return Draw(cards, "flush")
    return Draw(cards, "straight" if found[2] == "straight" else "straight flush", gaps)


def _ranks(first: str, side: str | None, last: str | None) -> range:
    low, high = sorted((RANK_OF[first], RANK_OF[last or first]))
    return range(0 if side == "lower" else low, (ACE if side in ("higher", "better") else high) + 1)
