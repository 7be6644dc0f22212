"""A strategy that never looks at the dealer's cards returns the same however many are seen."""

from dataclasses import replace

from .chart import Chart, Rule
from .game import Decision, Round, Show
from .paytable import PayTable


def main_round(paytable: PayTable) -> Round:
    """The bet that a chart is for."""
    main = paytable.game.bets["main"]
    assert isinstance(main, Round)
    return main


def blind_table(paytable: PayTable, chart: Chart, for_examples: bool) -> PayTable | None:
    """The table with the dealer's cards face down, which is far quicker to count. None if the
    chart may turn on them. A stud game's one card costs little to see, so examples keep it."""
    main = main_round(paytable)
    is_stud = not (main.shares_board or main.longest_flush)
    if main.seen().dealer <= (1 if is_stud and for_examples else 0):
        return None
    if not all(_is_blind(chart.get(step.name, ()), step) for step in main.decisions):
        return None
    steps = tuple(step for step in main.steps if not isinstance(step, Show))
    bets = {**paytable.game.bets, "main": replace(main, steps=steps)}
    return replace(paytable, game=replace(paytable.game, bets=bets))


def _is_blind(rules: tuple[Rule, ...], decision: Decision) -> bool:
    """Whether the rules neither ask about the dealer's cards nor leave a hand to the best play."""
    if not rules or any(part.sees_dealer for rule in rules for part in rule.conditions):
        return False
    always_open = {action.name for action in decision.actions if not (action.hand or action.after)}
    if all(rule.never for rule in rules):
        ruled_out = {rule.action for rule in rules if not rule.conditions}
        left = {action.name for action in decision.actions} - ruled_out
        return len(left) == 1 and left <= always_open
    last_resorts = always_open - {rule.action for rule in rules if rule.never}
    unnamed = last_resorts - {rule.action for rule in rules}
    return bool(unnamed) or any(not r.conditions and r.action in last_resorts for r in rules)
