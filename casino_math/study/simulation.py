"""Dealt rounds beside the exact figure."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import sqrt

import numpy as np

from ..hands.strength import Array, suit_masks
from ..progress import track
from ..results import Result
from ..rules.bank_bets import BankBet
from ..rules.game import Round
from ..rules.paytable import PayTable
from ..rules.stakes import Stakes
from ..simulator.rounds import play_round, play_side_bet
from ..solver.induction import Solution
from .bets import analyze_bet

Z_95 = 1.959964
_BATCH = 100_000


@dataclass(frozen=True)
class Witness:
    result: Result
    rounds: int
    mean: float
    standard_deviation: float

    @property
    def standard_error(self) -> float:
        """A sample that misses the top award understates its own spread, so the counted one is
        taken where it is the larger."""
        return max(self.standard_deviation, self.result.standard_deviation) / sqrt(self.rounds)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval for the mean."""
        return self.mean - Z_95 * self.standard_error, self.mean + Z_95 * self.standard_error

    @property
    def distance(self) -> float:
        """From the counted value, in standard errors."""
        variance = self.standard_error**2 + (self.result.standard_error() or 0) ** 2
        gap = self.mean - self.result.expected_value
        return gap / sqrt(variance) if variance else 0.0


def simulate_bet(paytable: PayTable, bet: str, rounds: int, seed: int) -> Witness:
    result, play = analyze_bet(paytable, bet), _player(paytable, bet)
    rng = np.random.default_rng(seed)
    total = squares = 0.0
    starts = range(0, rounds, _BATCH)
    for start in track(starts, len(starts), f"Dealing {bet}"):
        nets = np.asarray(play(min(_BATCH, rounds - start), rng), float)
        total, squares = total + nets.sum(), squares + np.square(nets).sum()
    variance = max(squares - total**2 / rounds, 0) / max(rounds - 1, 1)
    return Witness(result, rounds, float(total / rounds), sqrt(variance))


def _player(paytable: PayTable, bet: str) -> Callable[[int, np.random.Generator], Array]:
    rules = paytable.game.bets[bet]
    if isinstance(rules, BankBet):
        from ..simulator.bank_table import play_bank_bet

        return partial(play_bank_bet, paytable, bet)
    if not isinstance(rules, Round):
        return partial(play_side_bet, paytable, bet)
    choices = Solution(paytable).choices
    points = {(point.step, point.stakes): point for point in choices}

    def strategy(step: int, stakes: Stakes, hands: Array, shown: Array | None) -> Array:
        point = points[step, stakes]
        return choices[point].chosen[point.stage.state(suit_masks(hands), shown)]

    return partial(play_round, paytable, rules, strategy)
