"""The bet that may be folded once the bank is seen: how often it folds, and ends on each line."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from ...hands.strength import Array, grade, strength, suit_masks
from ...rules.bank_layout import Layout
from ..compiled import on_all_cores, slices
from ..one_shot import count_lines
from .dealing import Chooser, deal_tables
from .draws import patterns_of
from .fold_kernel import add_folded, grade_draws, group_cards, search_banks
from .folding import FoldRule
from .hands import shapes, suitings

ROUNDS = 2_000_000
SEED = 1
_BATCH = 20_000


class _Graph(NamedTuple):
    sizes: Array
    levels: Array
    hands: list[tuple[int, Array]]
    """The classes of hand that have this graph, each with the group of every unseen card."""


@dataclass(frozen=True)
class Raises:
    chances: tuple[Fraction, ...]
    """The chance of raising and ending on each line. The rest is the chance of a fold."""
    ties: int
    """How many hands, each with its bank, find folding and raising equal."""
    deals: int


def can_count(layout: Layout) -> bool:
    return layout.blind and layout.communal == 2


@lru_cache(maxsize=16)
def count_raises(rule: FoldRule) -> Raises:
    """The exact count: that of never folding, less the draws of the banks that are folded."""
    layout = rule.layout
    gains, level_of_line = np.unique(rule.gains, return_inverse=True)
    graphs = _graphs(layout, tuple(level_of_line[list(rule.line_of_grade)].tolist()))
    grades, ways = _kept_hands(layout)

    def search(part: slice) -> tuple[Array, int]:
        folded, ties = np.zeros(layout.ranking.grades, np.int64), 0
        for graph in graphs[part]:
            banks, tied = _folded_banks(graph.sizes, gains[graph.levels], rule)
            for hand, group_of in graph.hands:
                add_folded(grades[hand], group_of, banks, ways[hand], folded)
                ties += tied * ways[hand]
        return folded, ties

    found = list(on_all_cores(search, slices(len(graphs), 8), "Searching the banks"))
    size, final = layout.deck.size, layout.kept + layout.communal
    draws = comb(layout.bank, layout.communal)
    # At most C(52, 5) * C(47, 10) * 45, which is under 2**60, so no sum of draws wraps.
    deals = comb(size, layout.kept) * comb(size - layout.kept, layout.bank) * draws
    never_folding = count_lines(rule.line_of_grade, final, layout.ranking, layout.deck)
    each = deals // comb(size, final)
    raised = [never_folding.get(line, 0) * each for line in range(len(rule.gains))]
    by_grade = np.sum([folded for folded, _ in found], axis=0).tolist()
    for line, folded in zip(rule.line_of_grade, by_grade, strict=True):
        raised[line] -= folded
    if min(raised) < 0 or sum(raised) % draws or sum(ways) != comb(size, layout.kept):
        raise ArithmeticError("the hands and their folded banks do not add up to the deals")
    return Raises(tuple(Fraction(n, deals) for n in raised), sum(ties for _, ties in found), deals)


def _folded_banks(sizes: Array, edges: Array, rule: FoldRule) -> tuple[Array, int]:
    """By two groups, the folded banks that hold a given card of each; and the banks that tie."""
    order = np.argsort(-(edges @ sizes.astype(float)), kind="stable")
    square = np.ix_(order, order)
    in_order, draws = np.zeros((2, *edges.shape), np.int64)
    bank, even = rule.layout.bank, rule.even
    ties = search_banks(sizes[order], edges[square], bank, even, rule.folds_ties, in_order)
    draws[square] = in_order + in_order.T
    return draws // np.maximum(np.outer(sizes, sizes) - np.diag(sizes), 1), int(ties)


@lru_cache(maxsize=1)
def _kept_hands(layout: Layout) -> tuple[Array, list[int]]:
    """For each class of kept hand, the grade of every draw, and how many hands it stands for."""
    patterns, pack = patterns_of(layout), np.array(layout.deck.cards)
    known = suitings(layout.kept, layout.flush_draw, layout.deck.suits)
    ranks = patterns.ranks(layout.kept)
    spans = [np.arange(*known.first[shape : shape + 2]) for shape in shapes(ranks)]
    suiting = np.concatenate(spans)
    hands = ranks.repeat([len(span) for span in spans], axis=0) + 13 * known.suits[suiting]
    grades = np.zeros((len(hands), *[len(pack) - layout.kept] * 2), np.uint8)
    grade_draws(hands, pack, patterns, grades)
    return grades, known.ways[suiting].tolist()


@lru_cache(maxsize=4)
def _graphs(layout: Layout, level_of_grade: tuple[int, ...]) -> list[_Graph]:
    """The different graphs. Grades share a *level* if they gain alike."""
    grades, level_of = _kept_hands(layout)[0], np.array(level_of_grade, np.uint8)
    unseen = grades.shape[1]
    rows, graphs = np.zeros((unseen + 1, unseen), np.uint8), {}
    for hand, group_of in enumerate(np.zeros(grades.shape[:2], np.uint8)):
        groups = group_cards(level_of.take(grades[hand]), rows, group_of)
        graph = rows[: groups + 1, :groups].copy()
        if (key := graph.tobytes()) not in graphs:
            graphs[key] = _Graph(graph[0].astype(np.int64), graph[1:], [])
        graphs[key].hands.append((hand, group_of))
    return list(graphs.values())


def estimate_raises(rule: FoldRule, choose: Chooser | None, rounds: int = ROUNDS) -> Raises:
    """From dealt rounds, each decided exactly. The same rounds are dealt on every run."""
    layout, line_of_grade = rule.layout, np.array(rule.line_of_grade)

    def play(part: slice) -> tuple[Array, int]:
        rng = np.random.default_rng([SEED, part.start])
        kept, banks = deal_tables(layout, part.stop - part.start, rng, choose)
        folds, ties = rule.decide(kept, banks)
        finals = np.hstack([kept, banks[:, : layout.communal]])[~folds]
        grades = grade(strength(suit_masks(finals), layout.ranking, layout.deck))
        return np.bincount(line_of_grade[grades], minlength=len(rule.gains)), int(ties.sum())

    found = list(on_all_cores(play, slices(rounds, _BATCH), "Dealing rounds"))
    raised = np.sum([lines for lines, _ in found], axis=0).tolist()
    return Raises(tuple(Fraction(n, rounds) for n in raised), sum(n for _, n in found), rounds)
