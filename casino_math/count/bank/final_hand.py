"""The player's final hand, line by line, and the discards that are best for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations
from math import comb, lcm

import numpy as np
from cachetools import LRUCache

from ...hands.strength import LENGTH, Array
from ...rules.bank_layout import Layout, Policy
from ..compiled import on_all_cores, slices
from .best_discard import Prices
from .draws import draws, patterns_of
from .final_kernel import Plan, count_finals
from .hands import RANK_KEY, arranged, shapes, suitings
from .limbs import joined, limbs_for


@dataclass(frozen=True)
class Finals:
    """How the final hand falls under one way of discarding."""

    layout: Layout
    chances: tuple[Fraction, ...]
    """The chance of each line."""
    ties: int
    """How many dealt hands have more than one best discard."""
    choices: Array
    starts: Array
    """The best discard of every suiting of every rank pattern, and where each pattern begins."""

    def best_first(self, hands: Array) -> Array:
        """Each dealt hand with its best discard moved to the front."""
        layout, patterns = self.layout, patterns_of(self.layout)
        known = suitings(layout.dealt, layout.flush_draw, layout.deck.suits)
        hands, keys = arranged(hands, layout.flush_draw)
        pattern = patterns.find(RANK_KEY[hands % 13].sum(axis=1), layout.dealt)
        suiting = np.searchsorted(known.keys, keys) - known.first[shapes(hands % 13)]
        choice = self.choices[self.starts[pattern - patterns.first[layout.dealt]] + suiting]
        orders = [list(dict.fromkeys((*out, *range(layout.dealt)))) for out in layout.discards]
        return np.take_along_axis(hands, np.array(orders)[choice], axis=1)


_Pays = tuple[int, ...]
_counted: LRUCache[tuple[Layout, tuple[int, ...], _Pays], Finals] = LRUCache(maxsize=32)


def final_hands(
    layout: Layout, line_of_grade: tuple[int, ...], *tables: Sequence[Fraction]
) -> list[Finals]:
    """The count for each table, given as its net result on each line. One pass serves them all."""
    wanted = [_pays(layout, nets) for nets in tables]
    known = {pays: old for pays in wanted if (old := _counted.get((layout, line_of_grade, pays)))}
    if missing := [pays for pays in dict.fromkeys(wanted) if pays not in known]:
        for pays, finals in zip(missing, _count(layout, line_of_grade, missing), strict=True):
            known[pays] = _counted[layout, line_of_grade, pays] = finals
    return [known[pays] for pays in wanted]


def _pays(layout: Layout, nets: Sequence[Fraction]) -> _Pays:
    """What the discard depends on. No shift or scale changes the order of means or variances."""
    unit = lcm(*(net.denominator for net in nets)) if layout.own == Policy.OPTIMAL else 0
    return tuple(int((net - min(nets)) * unit) for net in nets)


def _count(layout: Layout, line_of_grade: tuple[int, ...], tables: list[_Pays]) -> list[Finals]:
    weights, per_hand = draws(replace(layout, own=Policy.RANDOM))
    patterns, plan = patterns_of(layout), _plan(layout, line_of_grade, per_hand)
    hands, prices = patterns.ranks(layout.dealt), Prices.of(tables, per_hand)
    first = suitings(layout.dealt, layout.flush_draw, layout.deck.suits).first
    spans = first[shapes(hands)[:, None] + np.arange(2)]
    starts = np.cumsum([0, *np.diff(spans).ravel()])
    choices = np.zeros((starts[-1] if layout.own == Policy.OPTIMAL else 0, len(tables)), np.int8)
    shares, whole = _shares(hands, layout)

    def count(part: slice) -> tuple[Array, Array]:
        rows = weights[part] if len(weights) > 1 else weights
        noted = choices[starts[part.start] : starts[part.stop]]
        return count_finals(
            hands[part], spans[part], rows, shares[part], patterns, plan, prices, noted
        )

    parts = slices(len(hands), max(40_000 // weights.shape[2], 1))
    found = list(on_all_cores(count, parts, "Counting final hands"))
    deals, counted = comb(layout.deck.size, layout.dealt) * per_hand * whole, []
    for n in range(len(tables)):
        ways = joined(np.sum([totals[n].astype(object) for totals, _ in found], axis=0))
        if sum(ways) != deals or min(ways) < 0:
            raise ArithmeticError("the final hands do not add up to the number of deals")
        chances, tied = tuple(Fraction(w, deals) for w in ways), sum(int(t[n]) for _, t in found)
        counted.append(Finals(layout, chances, tied, choices[:, n].copy(), starts))
    return counted


def _shares(hands: Array, layout: Layout) -> tuple[Array, int]:
    """How often the player's policy takes each discard of each hand, and out of how many."""
    discarded = hands[:, layout.discards]
    if layout.own == Policy.OPTIMAL:
        return np.ones(discarded.shape[:2], np.int64), 1
    allowed = np.ones(discarded.shape[:2], bool)
    if layout.own != Policy.RANDOM:
        wanted = discarded[:, :1] if layout.own == Policy.LOWEST else discarded[:, -1:]
        allowed = (discarded == wanted).all(axis=2)
    alike = allowed.sum(axis=1, keepdims=True)
    whole = lcm(*np.unique(alike).tolist())
    return allowed * (whole // alike), whole


def _plan(layout: Layout, line_of_grade: tuple[int, ...], total: int) -> Plan:
    everything = (1 << layout.dealt) - 1
    plays = [
        (n, everything - sum(1 << place for place in {*out} - {*back}), layout.communal - size)
        for n, out in enumerate(layout.discards)
        for size in range(min(layout.discarded, layout.communal) + 1)
        for back in combinations(out, size)
    ]
    known = suitings(layout.dealt, layout.flush_draw, layout.deck.suits)
    places = 1 << np.arange(layout.dealt)
    masks = np.stack([(known.suits == suit) @ places for suit in range(layout.deck.suits)], axis=1)
    live = np.sort(np.where(LENGTH[masks] < layout.flush_draw, -1, masks))[:, ::-1]
    layers = np.pad(live, ((0, 0), (1, 1)), constant_values=((0, 0), (everything + 1, -1)))
    return Plan(
        np.array(plays),
        *_suited_draws(layout),
        np.ascontiguousarray(layers),
        known.ways,
        np.array(line_of_grade, np.uint8),
        limbs_for(total),
        layout.ranking.size,
        layout.deck.suits,
    )


def _suited_draws(layout: Layout) -> tuple[Array, Array]:
    """Every drawn pattern, split in every way into the cards of one suit and the rest."""
    patterns, most = patterns_of(layout), layout.communal
    rows, spans, listed = [], np.zeros((most + 1, most + 1, 2), np.int64), 0
    for size in range(most + 1):
        for in_suit in range(size + 1):
            rest = np.arange(*patterns.first[size - in_suit : size - in_suit + 2])
            ranks = np.array(list(combinations(layout.deck.ranks, in_suit)), np.int64)
            which, rest = np.repeat(np.arange(len(ranks)), len(rest)), np.tile(rest, len(ranks))
            drawn, possible = rest, np.ones(len(rest), bool)
            for rank in ranks[which].T:
                drawn = patterns.grown[drawn, rank]
                possible &= drawn != 0
            masks = (1 << ranks).sum(axis=-1).reshape(-1)[which]
            rows.append(np.stack([drawn, masks, rest], axis=1)[possible])
            spans[size, in_suit] = listed, listed + len(rows[-1])
            listed += len(rows[-1])
    return np.concatenate(rows), spans
