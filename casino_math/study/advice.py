"""The exact value of each action open to one hand."""

import re
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from ..errors import InputError
from ..hands.strength import suit_masks
from ..results import ActionValue, Advice
from ..rules.bank_bets import BankBet
from ..rules.paytable import PayTable
from ..solve.induction import Solution
from ..solve.tree import Branch, Point
from ..text.words import listed, quoted, squeezed
from .bets import main_round

Cards = Sequence[int]


def advise_bet(
    paytable: PayTable,
    bet: str | None,
    hand: Cards,
    dealer: Cards = (),
    bank: Cards = (),
    history: Sequence[str] = (),
) -> Advice:
    name = paytable.bet_named(bet)
    paytable.game.deck.take([*hand, *dealer, *bank])
    if isinstance(paytable.game.bets[name], BankBet):
        from ..solve.bank_advice import advise_bank_bet

        if dealer or history:
            raise InputError("this game has no dealer card or history. Give --hand and --bank.")
        return advise_bank_bet(paytable, name, hand, bank)
    main_round(paytable, name)
    if bank:
        raise InputError("this game has no bank. Drop --bank.")
    actions = [one.strip() for text in history for one in str(text).split(",") if one.strip()]
    return _advise_round(Solution(paytable), hand, dealer, actions)


def _advise_round(solution: Solution, hand: Cards, dealer: Cards, history: list[str]) -> Advice:
    def is_asked(point: Point) -> bool:
        return (point.stage.cards, point.stage.shown) == (len(hand), len(dealer))

    asked = {point.step for point in solution.choices if is_asked(point)}
    if not asked:
        sights = (_sight(point) for point in solution.tree.points if point.decision)
        raise InputError(
            f"no decision is made on {len(hand)} cards and {len(dealer)} of the dealer's. "
            f"Give {listed(dict.fromkeys(sights))}."
        )
    notes: list[str] = []
    point = solution.tree.opening.point
    while point and point.decision and point.stage.cards <= len(hand):
        ranked = _ranked(solution, point, hand, dealer)
        named = [one for one in point.branches if history and _names(history[0], one)]
        if is_asked(point) and not (named and point.step < max(asked)):
            if history:
                raise InputError(
                    f"{quoted(history[0])} in --history is no earlier action of this hand. "
                    f"Earlier actions, in order: {_earlier(solution, point)}."
                )
            actions = tuple(ActionValue(branch.action.name, value) for branch, value in ranked)
            return Advice("main", actions, tuple(notes))
        onward = [branch for branch, _ in ranked if branch.point and branch in (named or [branch])]
        if not onward:
            raise InputError(
                f'at "{point.decision.name}" that action is a fold, or is not open to this hand. '
                "Change --history."
            )
        why = "given" if named else "best" if onward[0] is ranked[0][0] else "best is to fold"
        notes += [f"{point.decision.name}: {onward[0].action.name} ({why})"] * (len(ranked) > 1)
        point, history = onward[0].point, history[bool(named) :]
    raise InputError("with these earlier actions the hand meets no decision. Give --history.")


def _ranked(
    solution: Solution, point: Point, hand: Cards, dealer: Cards
) -> list[tuple[Branch, Fraction]]:
    """The branches open to the hand's first cards, best first."""
    seen = suit_masks(np.array([hand[: point.stage.cards]], np.int64))
    state = point.stage.state(seen, np.array(dealer) if dealer else None)
    choice = solution.choices[point]
    values = [
        (point.branches[index], Fraction(int(choice.values[index][state][0]), choice.denominator))
        for index in solution.by_preference(point)
        if choice.open[index][state][0]
    ]
    return sorted(values, key=lambda pair: -pair[1])


def _names(text: str, branch: Branch) -> bool:
    """An action goes by its name, or by the size of its bet: "3" or "3x"."""
    size = re.fullmatch(r"(?:bet|raise)?([0-9]+)x?", squeezed(text))
    by_size = bool(size and branch.action.bet and str(branch.action.bet) == size[1])
    return by_size or squeezed(text) == squeezed(branch.action.name)


def _sight(point: Point) -> str:
    return f"{point.stage.cards} cards" + " and one --dealer card" * point.stage.shown


def _earlier(solution: Solution, point: Point) -> str:
    steps = {one.step: one.decision for one in solution.tree.points if one.step < point.step}
    choices = (
        listed(a.name for a in step.actions if not a.folds) for step in steps.values() if step
    )
    return "; then ".join(choices) or "none"
