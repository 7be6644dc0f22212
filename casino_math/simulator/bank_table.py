"""Bank-draw at a real table: seats, kitty, top-up, shuffles and burns.

The player's free choices come from the solver. The dealing, the judging of hands and the paying
do not, so a fault in the counts or in the strategy's stated value shows as a gap in the mean.
"""

import numpy as np

from ..count.bank.dealing import deal_tables
from ..rules.bank_bets import BANK_HAND, OPEN_BANK, PICK, BankBet
from ..rules.paytable import PayTable
from ..solver.bank import bank_bet, fold_rule, free_choice
from .judge import Array, best_hands

_BATCH = 50_000


def play_bank_bet(paytable: PayTable, name: str, rounds: int, rng: np.random.Generator) -> Array:
    """The net result of each round."""
    bet = bank_bet(paytable, name)
    batches = (min(_BATCH, rounds - done) for done in range(0, rounds, _BATCH))
    return np.concatenate([_play(paytable, bet, size, rng) for size in batches])


def _play(paytable: PayTable, bet: BankBet, rounds: int, rng: np.random.Generator) -> Array:
    layout = bet.layout
    # No discard helps a pick, so there a free player may as well discard the first cards dealt.
    choose = None if bet.name == PICK else free_choice(paytable, bet)
    kept, bank = deal_tables(layout, rounds, rng, choose)
    communal, left = _draw(bet, bank, rng)
    if bet.name == PICK:
        picks = rng.permuted(left[bet.draws_before_pick], axis=1)[:, : bet.cards]
        grades = (picks[:, :, None] == communal[:, None, :]).sum(axis=(1, 2))
    else:
        cards = bank if bet.name == BANK_HAND else np.hstack([kept, communal])
        grades = best_hands(cards, layout.ranking, layout.deck)[1]

    table, cap = paytable.tables[bet.name], paytable.limits.cap(bet.name)
    lines = (table.line_for(grade) for grade in range(table.rules.grades))
    nets = np.array([float(line.net) if line else -1.0 for line in lines])[grades]
    if bet.name == OPEN_BANK:
        folds, _ = fold_rule(paytable, bet).decide(kept, bank)
        nets = np.where(folds, -1.0, 2 * nets)
    return np.asarray(nets if cap is None else np.minimum(nets, float(cap)))


def _draw(bet: BankBet, bank: Array, rng: np.random.Generator) -> tuple[Array, list[Array]]:
    """The communal cards, and what the bank holds before each draw."""
    left, drawn = [rng.permuted(bank, axis=1)], []
    for draw in bet.draws:
        _burned, turned, rest = np.hsplit(left[-1], [bet.burns, bet.burns + draw.cards])
        drawn.append(turned)
        left.append(rest)
    return np.hstack(drawn), left
