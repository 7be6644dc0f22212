"""The counting of games in which nobody shares the player's cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from math import comb

import numpy as np

from ..arrays import Integers
from ..cards.deck import Deck
from ..cards.masks import suit_masks
from ..cards.zones import Seen, Sizes
from ..hands.kinds import classify
from ..hands.patterns import Band, Kind, Pattern
from ..hands.ranking import Ranking
from ..rules.game import Case, Round
from . import classes
from .counter import Holds, Link, Stage
from .showdown import showdowns


@dataclass(frozen=True, eq=False)
class _Stage:
    """A stage, and the link that leads to it. With a card shown, states run rank by rank."""

    classes: classes.Stage

    @property
    def sizes(self) -> Sizes:
        return Sizes(self.classes.cards, 0, int(self.classes.shown))

    @property
    def size(self) -> int:
        return self.classes.possible.size

    @cached_property
    def combinations(self) -> Integers:
        return np.ravel(self.classes.possible * self.classes.hands)

    @cached_property
    def hands(self) -> Integers:
        if not self.classes.cards:
            return np.zeros((len(self.classes.keys), 0), np.int8)
        return classes.cards_of(self.classes.masks).astype(np.int8)

    def examples(self, states: Integers) -> Seen:
        shown, hand = np.divmod(states, len(self.classes.keys))
        cards = self.hands[hand].astype(np.int64)
        return Seen(cards, cards[:, :0], shown[:, None][:, : self.sizes.dealer])

    def find(self, seen: Seen) -> Integers:
        shown = seen.dealer[:, 0] if seen.sizes.dealer else None
        row, hand = self.classes.state(suit_masks(seen.hand), shown)
        return np.asarray(row * len(self.classes.keys) + hand)

    @property
    def after(self) -> "_Stage":
        return self

    @property
    def ways(self) -> int:
        return self.classes.unseen + 1

    def back(self, values: Integers) -> Integers:
        return self.classes.back(values.reshape(self.classes.possible.shape)).ravel()

    def forward(self, reach: Integers) -> Integers:
        return self.classes.forward(reach.reshape(-1, len(self.classes.link))).ravel()


_stage = cache(_Stage)


@dataclass(frozen=True, eq=False)
class _Endings:
    player_kinds: Sequence[Kind]
    kind_of_hand: Integers
    counts: Integers
    """By case, shown rank and class."""
    deals: int
    dealer_kinds: Sequence[Kind] = (0,)

    def back(self, nets: Integers) -> Integers:
        total = self.counts[0] * nets[self.kind_of_hand, 0, 0]
        for case in range(1, len(self.counts)):
            total += self.counts[case] * nets[self.kind_of_hand, 0, case]
        return np.ravel(total)

    def forward(self, reach: Integers) -> Integers:
        totals = np.zeros((len(self.player_kinds), 1, len(Case)), np.int64)
        for case, counts in enumerate(self.counts):
            by_hand = np.einsum("ij,ij->j", reach.reshape(counts.shape), counts)
            np.add.at(totals[:, 0, case], self.kind_of_hand, by_hand)
        return totals


@lru_cache(maxsize=8)
def _kinds(
    stage: _Stage, lines: tuple[Pattern, ...], ranking: Ranking
) -> tuple[list[Kind], Integers]:
    return classify(lines, stage.hands, ranking, stage.classes.deck)


class StudCounter:
    seconds = 0.05

    def __init__(self, main: Round, deck: Deck, lines: Sequence[Pattern]) -> None:
        self.main, self.deck, self.dealer_cards = main, deck, main.dealt().dealer

    def start(self, known: Seen | None = None) -> Stage:
        stage = _stage(classes.no_cards(self.deck))
        return (
            [stage, *(link.after for link in self.deal(stage, known.sizes))][-1] if known else stage
        )

    def deal(self, stage: Stage, more: Sizes) -> Sequence[Link]:
        assert isinstance(stage, _Stage)
        now, links = stage.classes, []
        for _ in range(more.hand):
            now = classes.after_card(now, self._spare(now.shown))
            links.append(_stage(now))
        if more.dealer:
            links.append(_stage(classes.after_show(now, self._spare(True))))
        return links

    def _spare(self, shown: bool) -> int:
        """Against a dealer every suit bears on the dealer's flushes, unless a shown card is
        sure to be part of any such flush."""
        size = self.main.ranking.size
        if self.dealer_cards and not (shown and self.dealer_cards == size):
            return classes.NO_DEAD_SUITS
        return self.main.most_cards - size

    def endings(
        self, stage: Stage, player_lines: Sequence[Pattern], dealer_lines: Sequence[Pattern]
    ) -> _Endings:
        assert isinstance(stage, _Stage)
        kinds, places = _kinds(stage, tuple(player_lines), self.main.ranking)
        if not self.dealer_cards:
            return _Endings(kinds, places, np.ones((1, 1, stage.size), np.int32), 1)
        floor = self.main.qualifier.low if isinstance(self.main.qualifier, Band) else 0
        counts = showdowns(stage.classes, self.dealer_cards, self.main.ranking, floor)
        deals = comb(stage.classes.unseen, self.dealer_cards - stage.classes.shown)
        return _Endings(kinds, places, counts, deals)

    def draw(self, stage: Stage) -> Holds:
        raise NotImplementedError
