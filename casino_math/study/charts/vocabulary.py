"""The phrases that a derived chart may use at one decision, plainest first."""

import re
from collections.abc import Iterator

import numpy as np

from ...cards.code import RANKS, parse_rank
from ...hands.names import grades_name, rank_name
from ...hands.ranking import LEADS, Category, Ranking
from ...hands.strength import Array
from ...read.chart_words import COUNTS
from ...rules.conditions import Situation
from ...rules.game import Decision
from ...text.figures import amount

_MOST_FINE_FLOORS = 40
_WITH_ARTICLE = ("pair", "straight", "flush", "full house", "royal", "mini")


def phrases(decision: Decision, points: list[Situation], losses: list[Array]) -> list[str]:
    """`losses` holds, for each point, what each action gives up in each state."""
    main, cards, deck = points[0].main, points[0].sizes.hand, points[0].deck
    if not cards:
        return [*_money(points), *_dealer(points[0])]
    to_come = main.most_cards - cards
    floors = _floors(points, losses, fine=not to_come)
    found = [action.hand_words for action in decision.actions if action.hand_words]
    found += [f"{floor} or better" for floor in floors]
    lows = (re.fullmatch(r"a pair of (.+)s", floor) for floor in floors)
    tops = [parse_rank(low[1]) - 1 for low in lows if low]
    lowest = rank_name(deck.lowest)
    found += [f"a pair of {lowest}s to {rank_name(top)}s" for top in tops if top > deck.lowest]
    found += _draws(cards, to_come, main.ranking.size) if to_come else ()
    found += _holdings(cards, deck.ranks) if to_come else ()
    found += [*_dealer(points[0]), *_money(points)]
    found += [f"less than {floor}" for floor in floors]
    if to_come:
        found += [
            f"no card {RANKS[rank]} or {side}"
            for side in ("lower", "higher")
            for rank in deck.ranks[1:-1]
        ]
    return found


def _floors(points: list[Situation], losses: list[Array], fine: bool) -> list[str]:
    """Every category, and the hands at which the best action changes."""
    ranking = points[0].main.ranking
    held = np.concatenate([point.strengths[point.hand_of] for point in points])
    loss = np.concatenate(losses, axis=1)
    values, value_of = np.unique(held, return_inverse=True)
    by_value = np.array([np.bincount(value_of, row) for row in loss])
    best, mixed = by_value.argmin(axis=0), by_value.min(axis=0) > 0
    turns = values[1:][(best[1:] != best[:-1]) | mixed[1:] | mixed[:-1]].tolist()
    floors = [value >> 20 << 20 for value in values.tolist() if value >> 20]
    floors += [value >> 16 << 16 for value in turns]
    if fine:
        unpaired = [value for value in turns if not value >> 20]
        for shift in (12, 8, 4, 0):
            finer = sorted({value >> shift << shift for value in unpaired})
            floors += finer * (len(finer) <= _MOST_FINE_FLOORS)
        # The best single cut between any two actions, however many turns there are.
        gains = np.cumsum(by_value[:, None] - by_value[None, :], axis=2)[..., :-1]
        cuts = values[1:][gains.argmin(axis=2)].ravel().tolist() if gains.size else []
        floors += [cut for cut in cuts if not cut >> 20]
    return [_floor_name(floor, ranking) for floor in dict.fromkeys(floors) if floor > 1 << 16]


def _floor_name(strength: int, ranking: Ranking) -> str:
    ranks = [field - 1 for shift in (16, 12, 8, 4, 0) if (field := strength >> shift & 15)]
    category = ranking.order[strength >> 20]
    if category == Category.HIGH_CARD:
        return "-".join(RANKS[r] for r in ranks) if ranks[1:] else f"{rank_name(ranks[0])} high"
    first = ranking.grade(category, ranks[0] if ranks else 0)
    name = grades_name(range(first, first + (1 if ranks else LEADS)), ranking)
    return f"a {name}" if name.startswith(_WITH_ARTICLE) else name


def _draws(cards: int, to_come: int, size: int) -> Iterator[str]:
    for count in range(min(cards, size - 1), max(size - to_come, 2) - 1, -1):
        toward = f"{COUNTS[count]} to"
        yield f"{toward} a flush"
        yield f"{toward} a royal flush"
        yield f"{toward} an open straight"
        for kind in ("straight", "straight flush"):
            yield f"{toward} a {kind}"
            for gaps in ("no gaps", "at most one gap", "at most two gaps")[: size - count]:
                yield f"{toward} a {kind} with {gaps}"


def _holdings(cards: int, ranks: range) -> Iterator[str]:
    for count in range(1, cards + 1):
        for rank in ranks[1:]:
            yield f"{COUNTS[count]} card{'s' * (count > 1)} {RANKS[rank]} or higher"


def _dealer(point: Situation) -> Iterator[str]:
    if point.sizes.dealer:
        for rank in point.deck.ranks:
            yield f"the dealer showing {RANKS[rank]} or lower"
            yield f"the dealer showing {RANKS[rank]} or higher"
        yield "a card matching the dealer's"
        yield "no card matching the dealer's"
        for count in range(1, point.sizes.hand + 1):
            yield f"{COUNTS[count]} card{'s' * (count > 1)} above the dealer's"


def _money(points: list[Situation]) -> Iterator[str]:
    for action in sorted({action for point in points for action in point.stakes.taken}):
        yield f"after {action}"
    for total in sorted({point.stakes.total for point in points}):
        yield f"{amount(total)} or more staked"
        yield f"{amount(total)} or less staked"
