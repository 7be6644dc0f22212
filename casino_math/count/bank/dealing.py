"""Whole tables dealt card by card. Nothing here counts."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...rules.bank_layout import Layout, Policy

Cards = NDArray[Any]
Chooser = Callable[[Cards], Cards]
"""The player's free choice: it moves each hand's discards to the front."""


def deal_tables(
    layout: Layout, rounds: int, rng: np.random.Generator, choose: Chooser | None = None
) -> tuple[Cards, Cards]:
    """For each round, the cards that the player keeps and the bank, in shuffled order."""
    pack = np.tile(np.array(layout.deck.cards, np.int64), (rounds, 1))
    rng.permuted(pack, axis=1, out=pack)
    in_hands = layout.seats * layout.dealt
    hands = pack[:, :in_hands].reshape(rounds, layout.seats, layout.dealt)
    own = choose(hands[:, 0]) if choose else _discards_first(hands[:, 0], layout.own)
    others = _discards_first(hands[:, 1:], layout.others)
    kitty = np.hstack(
        [
            own[:, : layout.discarded],
            others[:, :, : layout.discarded].reshape(rounds, -1),
            pack[:, in_hands : in_hands + layout.top_up],
        ]
    )
    return own[:, layout.discarded :], rng.permuted(kitty, axis=1)[:, : layout.bank]


def _discards_first(hands: Cards, policy: Policy) -> Cards:
    """The hands come in shuffled order, so a stable sort breaks ties at random."""
    if policy not in (Policy.LOWEST, Policy.HIGHEST):
        return hands
    ranks = hands % 13 if policy == Policy.LOWEST else -(hands % 13)
    return np.take_along_axis(hands, np.argsort(ranks, kind="stable"), axis=-1)
