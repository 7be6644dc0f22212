"""A ranked list of holds for a draw, which gives up little."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from ...arrays import Booleans, Floats, Integers
from ...errors import InputError
from ...frozen import frozen
from ...rules.chart import HOLD
from ...rules.conditions.base import Context, counted
from ...rules.conditions.holds import HOLDS, AnyCards, Hold, fewest_words
from ...rules.conditions.shapes import NO_SHAPE, Shapes
from ...rules.conditions.situation import Situation
from .pool import Pool

MOST_HOLDS = 40
"""For each number of wild cards."""
_BROADEST_RIVAL = 30


@frozen(eq=False)
class _Line:
    """A hold, the hands that have it, and what it gives up on each, as whole numbers."""

    words: str
    hands: Integers
    loss: Floats


def ranked_holds(context: Context, pool: Pool, scale: float, price: float) -> list[str]:
    """The rules, in order. With wild cards there is a list for each number of them, most first."""
    holds = [action.holds or 0 for action in context.decision.actions]
    shapes = Shapes(Situation.joined(pool.situations), holds)
    loss = np.ceil(pool.loss * scale)
    fitting = {}
    for words in dict.fromkeys(words for kind in HOLDS for words in kind.phrases(shapes)):
        with suppress(InputError):  # a phrase may not suit this deck or this table
            fitting[words] = Hold.read(words, context).fits(shapes)
    wilds = np.broadcast_to(shapes.rounds.wilds, len(pool.chance))
    rules, has_default = [], False
    for count in np.unique(wilds).tolist()[::-1]:
        hands = np.flatnonzero(wilds == count)
        section = _Section(shapes.of[:, hands], loss[:, hands])
        has_count = shapes.wilds == count
        distinct: dict[bytes, str] = {}
        for words, fits in fitting.items():
            distinct.setdefault(np.packbits(fits & has_count).tobytes(), words)
        lines = [section.line(words, fitting[words] & has_count) for words in distinct.values()]
        default = section.line("", AnyCards(None).fits(shapes))
        lines = [line for line in lines if len(line.hands)]
        ranking = _Ranking(lines, default, np.ceil(pool.chance[hands] * scale), price)
        ranked = ranking.best(pool.value[hands])
        has_default |= ranking.leaves_any(ranked)
        for line in ranked:
            joint = "and" if " with " in line.words else "with"
            wild_cards = f" {joint} {counted(count, 'wild card')}" if context.deck.has_wilds else ""
            rules.append(f"{HOLD} {line.words}{wild_cards}")
    if has_default:
        rules.append(f"otherwise {HOLD} {fewest_words(context.decision, context.deck)}")
    return rules


class _Section:
    """The holds of some hands, listed shape by shape so that a phrase visits only its own."""

    def __init__(self, shape_of: Integers, loss: Floats) -> None:
        """Both are by hold and hand."""
        self.hands = shape_of.shape[1]
        small = np.min_scalar_type(shape_of.max())  # numpy sorts small integers far quicker
        order = np.argsort(shape_of.ravel().astype(small), kind="stable")
        self._shapes = shape_of.ravel()[order]
        self._hands, self._loss = (order % self.hands).astype(np.int32), loss.ravel()[order]

    def line(self, words: str, fits: Booleans) -> _Line:
        shapes = np.flatnonzero(fits).astype(self._shapes.dtype)
        shapes = shapes[shapes != NO_SHAPE]
        starts = np.searchsorted(self._shapes, shapes)
        lengths = np.searchsorted(self._shapes, shapes, side="right") - starts
        places = np.arange(lengths.sum()) + np.repeat(
            starts - (lengths.cumsum() - lengths), lengths
        )
        # As in the playback: of a hand's holds the highest shape, and of those the best.
        highest = np.zeros(self.hands, self._shapes.dtype)
        np.maximum.at(highest, self._hands[places], self._shapes[places])
        places = places[self._shapes[places] == highest[self._hands[places]]]
        loss = np.full(self.hands, np.inf)
        np.minimum.at(loss, self._hands[places], self._loss[places])
        hands = np.flatnonzero(highest)
        return _Line(words, hands, loss[hands])


class _Ranking:
    """A long list that gives up next to nothing is made first. Then lines are put in where they
    save most, and each in turn is moved, swapped or dropped."""

    def __init__(
        self, lines: Sequence[_Line], default: _Line, weights: Floats, price: float
    ) -> None:
        self.lines, self.default, self.weights, self.price = lines, default, weights, price
        self._rivals_of: dict[_Line, list[_Line]] = {}

    def best(self, values: Floats) -> list[_Line]:
        """`values` are those of the best play, by hand."""
        ranked = self._from_the_top()
        while True:
            start = self._score(ranked)
            for line in ranked[::-1]:
                rest = [other for other in ranked if other is not line]
                ranked = self._with_best(rest, self._rivals(line)) or rest
            for line in ranked[::-1]:
                ranked = min(ranked, self._split(ranked, line), key=self._score)
            ranked = self._by_value(ranked, values)
            while longer := self._with_best(ranked, self.lines):
                ranked = longer
            if len(ranked) > MOST_HOLDS:
                self.price *= 2
            elif self._score(ranked) > start - self.price:
                return self._by_value(ranked, values)

    def leaves_any(self, ranked: Sequence[_Line]) -> bool:
        return bool((self._played(ranked)[0] == len(ranked)).any())

    def _by_value(self, ranked: list[_Line], values: Floats) -> list[_Line]:
        """The same play, with the more valuable holds first wherever the order does not matter."""
        places = self._played(ranked)[0]
        worth, weights = (np.bincount(places, w) for w in (values * self.weights, self.weights))
        value_of = dict(zip(ranked, worth / np.maximum(weights, 1), strict=False))
        ordered, lost = list(ranked), self._score(ranked)
        for start in range(1, len(ordered)):
            line = ordered[start]
            for place in range(start):
                if value_of[ordered[place]] < value_of[line]:
                    moved = [*ordered[:place], line, *ordered[place:start], *ordered[start + 1 :]]
                    if self._score(moved) <= lost:
                        ordered = moved
                        break
        return ordered

    def _from_the_top(self) -> list[_Line]:
        """Each next line is the one that gives up least for each hand that it takes."""
        ranked: list[_Line] = []
        left = {line: (line.hands, line.loss) for line in (self.default, *self.lines)}
        is_left = np.ones(len(self.weights), bool)

        def rate(line: _Line) -> float:
            hands, loss = left[line]
            return float((loss.sum() + self._price_of(line)) / self.weights[hands].sum())

        while left and (line := min(left, key=rate)) is not self.default:
            ranked.append(line)
            is_left[line.hands] = False
            masks = ((line, hands, loss, is_left[hands]) for line, (hands, loss) in left.items())
            left = {line: (hands[on], loss[on]) for line, hands, loss, on in masks if on.any()}
        return ranked

    def _split(self, ranked: list[_Line], line: _Line) -> list[_Line]:
        """A broad line may stand too high for some of its hands and too low for the rest. So a
        narrower one takes its place, and whatever else then pays is put in."""
        rivals, split = self._rivals(line), [other for other in ranked if other is not line]
        lines = [other for other in rivals if len(other.hands) < len(line.hands)]
        while longer := self._with_best(split, lines):
            split, lines = longer, rivals
        return split

    def _rivals(self, line: _Line) -> list[_Line]:
        """The lines that give up just as much on some of its hands, as the same hold would."""
        if line not in self._rivals_of:
            loss = np.full(len(self.weights), -1.0)
            loss[line.hands] = line.loss
            self._rivals_of[line] = [
                other
                for other in self.lines
                if len(other.hands) < _BROADEST_RIVAL * len(line.hands)
                and (loss[other.hands] == other.loss).any()
            ]
        return self._rivals_of[line]

    def _played(self, ranked: Sequence[_Line]) -> tuple[Integers, Floats]:
        """For each hand, the place of the line that takes it and what that gives up."""
        places, lost = np.full(len(self.default.hands), len(ranked)), self.default.loss.copy()
        for place, line in reversed(list(enumerate(ranked))):
            places[line.hands], lost[line.hands] = place, line.loss
        return places, lost

    def _price_of(self, line: _Line) -> float:
        return self.price * (1 + (line.words.count(" with ") + line.words.count(" and ")) / 4)

    def _score(self, ranked: Sequence[_Line]) -> float:
        return float(self._played(ranked)[1].sum()) + sum(map(self._price_of, ranked))

    def _with_best(self, ranked: list[_Line], lines: Sequence[_Line]) -> list[_Line] | None:
        """With the line that saves most, as high as it may stand; or None if none is worth it."""
        places, lost = self._played(ranked)
        most, longer = 0.0, None
        for line in lines:
            by_place = np.bincount(
                places[line.hands], lost[line.hands] - line.loss, len(ranked) + 1
            )
            saved = np.cumsum(by_place[::-1])[::-1] - self._price_of(line)
            place = int(saved.argmax())
            if saved[place] > most:
                most, longer = saved[place], [*ranked[:place], line, *ranked[place:]]
        return longer
