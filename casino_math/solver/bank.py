"""A bank-draw bet as a `Solved`. Nothing is counted until a result or a policy is asked for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..arrays import Integers
from ..cards.code import rank_of
from ..cards.zones import Holding, Seen
from ..errors import InputError
from ..results import Advice, Outcome, Result
from ..rules.bank_bets import FINAL_HAND, OPEN_BANK, PICK, BankBet
from ..rules.bank_layout import Policy as Discards
from ..rules.chart import Chart
from ..rules.paytable import PayTable
from ..rules.stakes import Stakes
from .assumptions import money_notes
from .bank_advice import advise_bank_bet
from .bank_results import (
    FOLDED,
    analyze_bank_bet,
    bank_bet,
    count_ahead,
    endings,
    fold_rule,
    free_choice,
    raised_endings,
)
from .solved import DecisionTable, Policy, Solved

__all__ = ["analyze_bank_bet", "bank_bet", "count_ahead", "fold_rule", "free_choice", "solve_bank"]

DISCARD_STEP = 0
_TABLES_TO_A_PASS = 20


def solve_bank(paytables: Sequence[PayTable], bet: str) -> list[Solved]:
    """One bet of each table. Tables that differ only in their pays are counted together."""
    solved: list[Solved] = []
    for start in range(0, len(paytables), _TABLES_TO_A_PASS):
        batch = tuple(paytables[start : start + _TABLES_TO_A_PASS])
        solved += [SolvedBank(paytable, bet, batch) for paytable in batch]
    return solved


@dataclass(frozen=True, eq=False)
class SolvedBank:
    paytable: PayTable
    name: str
    batch: Sequence[PayTable] = field(repr=False)
    """The tables that share a pass with this one, which is among them."""

    @property
    def bet(self) -> BankBet:
        bet = self.paytable.game.bets[self.name]
        assert isinstance(bet, BankBet)
        return bet

    @cached_property
    def result(self) -> Result:
        if self.name == FINAL_HAND:
            count_ahead(self.batch)
        result = analyze_bank_bet(self.paytable, self.name)
        notes = money_notes(self.paytable, self.name)
        return replace(result, assumptions=(*result.assumptions, *notes))

    @property
    def endings(self) -> Sequence[Outcome]:
        if self.name == OPEN_BANK:
            return [*raised_endings(self.paytable), FOLDED]
        if self.bet.has_choice:
            return endings(self.paytable, self.name)
        return [replace(outcome, probability=Fraction(1)) for outcome in self.result.outcomes]

    @property
    def seconds(self) -> float:
        """Only a choice has to be made again when the pays change."""
        return 3.0 if self.bet.has_choice else 0.01

    @property
    def decisions(self) -> Sequence[DecisionTable]:
        raise self._no_chart()

    @property
    def rule_shares(self) -> Mapping[str, Mapping[str, Fraction]]:
        return {}

    def under(self, chart: Chart) -> Solved:
        raise self._no_chart()

    def _no_chart(self) -> InputError:
        reason = "has no decision to make. See its figures with paytable analyze"
        if self.name == FINAL_HAND or self.bet.has_choice:
            reason = (
                "turns on too many cards at once for a short chart. "
                f"Value any one hand with paytable advise --bet {self.name}"
            )
        return InputError(f'the bet "{self.name}" {reason}.', self.paytable.place)

    def advise(self, holding: Holding, history: Sequence[str]) -> Advice:
        if holding.dealer or history:
            raise InputError("this game has no dealer card or history. Give --hand and --bank.")
        if holding.board:
            raise InputError(
                "in this game every decision comes before the communal cards. Drop --board."
            )
        self.paytable.game.deck.take([*holding.hand, *holding.bank])
        return advise_bank_bet(self.paytable, self.name, holding.hand, holding.bank)

    def policy(self) -> Policy:
        paytable, bet = self.paytable, bank_bet(self.paytable, self.name)
        # No discard helps a pick, so there a free player may as well discard the first cards.
        choose = None if bet.name == PICK else free_choice(paytable, bet)

        def play(step: int, stakes: Stakes, seen: Seen) -> Integers:
            if step != DISCARD_STEP:
                folds, _ = fold_rule(paytable, bet).decide(seen.player, seen.board)
                return np.where(folds, 0, 1)
            dealt = seen.player
            in_order = choose(dealt) if choose else _by_rule(dealt, bet.layout.own)
            kept = in_order[:, bet.layout.discarded :]
            is_kept = (dealt[:, :, None] == kept[:, None, :]).any(axis=2)
            return np.asarray(is_kept @ (1 << np.arange(bet.layout.dealt)))

        return play


def _by_rule(hands: Integers, rule: Discards) -> Integers:
    """Each hand with its discards first. Of equal ranks, the card that was dealt first goes."""
    direction = {Discards.LOWEST: 1, Discards.HIGHEST: -1}.get(rule, 0)
    order = np.argsort(direction * rank_of(hands.astype(np.int64)), kind="stable")
    return np.take_along_axis(hands, order, axis=1)
