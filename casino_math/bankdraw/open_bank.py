"""The bet that may be folded once the bank is seen: how often it folds, and ends on each line."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb

import numpy as np

from ..counting.one_shot import count_lines
from ..counting.strength import Array, grade, strength, suit_masks
from ..model.bank_layout import Layout
from .compiled import on_all_cores, slices
from .dealing import Chooser, deal_tables
from .draws import patterns_of
from .fold_kernel import draw_graphs, search_banks
from .folding import FoldRule
from .hands import shapes, suitings

ROUNDS = 2_000_000
SEED = 1
_BATCH = 20_000
Graph = tuple[int, bytes]
"""How many groups there are, then their sizes and lines as `draw_graphs` writes them."""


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
    layout, gains = rule.layout, np.array(rule.gains)
    graphs = list(_graphs(layout, rule.line_of_grade).items())

    def search(part: slice) -> tuple[Array, int]:
        folded, ties = np.zeros(len(gains), object), 0
        for (groups, packed), hands in graphs[part]:
            rows = np.frombuffer(packed, np.uint8).reshape(-1, groups).astype(np.int64)
            order = np.argsort(-(gains[rows[1:]] @ rows[0].astype(float)), kind="stable")
            sizes, lines = rows[0, order], np.ascontiguousarray(rows[1:][order][:, order])
            draws = np.zeros(len(gains), np.int64)
            tied = search_banks(sizes, lines, gains, layout.bank, rule.even, rule.folds_ties, draws)
            folded, ties = folded + draws.astype(object) * hands, ties + int(tied) * hands
        return folded, ties

    found = list(on_all_cores(search, slices(len(graphs), 16), "Searching the banks"))
    folded = np.sum([draws for draws, _ in found], axis=0)
    size, final = layout.deck.size, layout.kept + layout.communal
    draws = comb(layout.bank, layout.communal)
    deals = comb(size, layout.kept) * comb(size - layout.kept, layout.bank) * draws
    never_folding = count_lines(rule.line_of_grade, final, layout.ranking, layout.deck)
    each = deals // comb(size, final)
    raised = [never_folding.get(line, 0) * each - lost for line, lost in enumerate(folded)]
    if min(raised) < 0 or sum(folded) % draws:
        raise ArithmeticError("the folded draws do not add up to whole banks")
    return Raises(tuple(Fraction(n, deals) for n in raised), sum(ties for _, ties in found), deals)


@lru_cache(maxsize=4)
def _graphs(layout: Layout, line_of_grade: tuple[int, ...]) -> Counter[Graph]:
    """Each graph of draws, with the number of kept hands that have it."""
    patterns, known = (
        patterns_of(layout),
        suitings(layout.kept, layout.flush_draw, layout.deck.suits),
    )
    ranks = patterns.ranks(layout.kept)
    spans = [np.arange(*known.first[shape : shape + 2]) for shape in shapes(ranks)]
    suiting = np.concatenate(spans)
    hands = ranks.repeat([len(span) for span in spans], axis=0) + 13 * known.suits[suiting]
    pack, lines = np.array(layout.deck.cards), np.array(line_of_grade, np.uint8)

    def draw(part: slice) -> Counter[Graph]:
        graphs = np.zeros((part.stop - part.start, len(pack) + 1, len(pack)), np.uint8)
        draw_graphs(hands[part], pack, patterns, lines, graphs)
        found: Counter[Graph] = Counter()
        sizes = np.count_nonzero(graphs[:, 0], axis=1).tolist()
        for graph, groups, ways in zip(graphs, sizes, known.ways[suiting[part]], strict=True):
            found[groups, graph[: groups + 1, :groups].tobytes()] += int(ways)
        return found

    graphs: Counter[Graph] = Counter()
    for found in on_all_cores(draw, slices(len(hands), 2000), "Sorting the kept hands"):
        graphs.update(found)
    if graphs.total() != comb(layout.deck.size, layout.kept):
        raise ArithmeticError("the kept hands do not add up to the number of deals")
    return graphs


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
