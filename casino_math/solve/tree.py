"""The points that a round can reach: by step, by cards seen and by where the money lies."""

from dataclasses import dataclass, field
from functools import cache
from math import comb

from ..cards.deck import Deck
from ..count.classes import NO_DEAD_SUITS, Stage, after_card, after_show, no_cards
from ..hands.ranking import Ranking
from ..hands.strength import Array, grade, strength
from ..rules.game import Action, Deal, Decision, Round, Show
from ..rules.stakes import Stakes


@dataclass(frozen=True, eq=False)
class Point:
    """A decision, or with none, the settlement."""

    step: int
    stage: Stage
    stakes: Stakes
    decision: Decision | None
    paths: int
    """The ways to deal, one by one, the cards seen here."""
    branches: list["Branch"] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Branch:
    """An action, the stages that the cards after it pass through, and the point it leads to."""

    action: Action
    stakes: Stakes
    stages: tuple[Stage, ...] = ()
    point: Point | None = None
    """None after a fold."""


class Tree:
    def __init__(self, main: Round, deck: Deck) -> None:
        self.main, self.deck = main, deck
        self.dealer_cards = main.dealt().dealer
        self._points: dict[tuple[int, Stage, Stakes], Point] = {}
        self.opening = self._branch(Action(""), Stakes.opening(main), 0, no_cards(deck), 1)
        self.points = sorted(self._points.values(), key=lambda point: point.step)

    def dealer_hands(self, stage: Stage) -> int:
        return comb(stage.unseen, self.dealer_cards - stage.shown)

    def _spare(self, shown: bool) -> int:
        """Against a dealer every suit bears on the dealer's flushes, unless a shown card is
        sure to be part of any such flush."""
        size = self.main.ranking.size
        if self.dealer_cards and not (shown and self.dealer_cards == size):
            return NO_DEAD_SUITS
        return self.main.most_cards - size

    def _branch(self, action: Action, stakes: Stakes, at: int, stage: Stage, paths: int) -> Branch:
        if action.folds:
            return Branch(action, stakes)
        steps = self.main.steps
        stop = next((n for n in range(at, len(steps)) if isinstance(steps[n], Decision)), None)
        stages = []
        for step in (Deal(action.buys), *steps[at:stop]):
            cards = step.cards * (not step.to_dealer) if isinstance(step, Deal) else 1
            for _ in range(cards):
                paths *= stage.unseen
                if isinstance(step, Show):
                    stage = after_show(stage, self._spare(True))
                else:
                    stage = after_card(stage, self._spare(stage.shown))
                stages.append(stage)
        point = self._point(len(steps) if stop is None else stop, stage, stakes, paths)
        return Branch(action, stakes, tuple(stages), point)

    def _point(self, at: int, stage: Stage, stakes: Stakes, paths: int) -> Point:
        if (at, stage, stakes) not in self._points:
            step = self.main.steps[at] if at < len(self.main.steps) else None
            decision = step if isinstance(step, Decision) else None
            point = self._points[at, stage, stakes] = Point(at, stage, stakes, decision, paths)
            for action in stakes.open_actions(decision) if decision else ():
                after = stakes.after(action, self.main)
                point.branches.append(self._branch(action, after, at + 1, stage, paths))
        return self._points[at, stage, stakes]


@cache
def strengths(stage: Stage, ranking: Ranking) -> Array:
    return strength(stage.masks, ranking, stage.deck)


@cache
def grades(stage: Stage, ranking: Ranking) -> Array:
    return grade(strengths(stage, ranking))
