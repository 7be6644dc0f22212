"""A short ordered list of rules that gives up little: greedy insertion, then exchange.

Losses are whole numbers held in floats, small enough that every sum is exact. So the matrix
products are fast, and the same list comes out on every machine.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ...hands.strength import Array

MOST_RULES = 15
MOST_PHRASES = 4
_BEAM = 32
_TRIED = 8
_WORTH_ANOTHER_PASS = 0.95
_CAUTIONS = (1024, 32, 1)
_AWKWARD = 8
"""The added price, in rules, of an unusual default or of an exception that returns to it."""


@dataclass(frozen=True)
class Pick:
    """Take an action where all of these phrases hold."""

    action: int
    phrases: tuple[int, ...]

    def with_phrase(self, phrase: int) -> "Pick":
        return Pick(self.action, tuple(sorted({*self.phrases, phrase} - {0})) or (0,))


Candidate = tuple[float, int, Pick]
"""What a rule would gain, its place in the list, and the rule."""


class Search:
    """Over kinds of hand: `holds[phrase]`, `loss[action]` and `is_open[action]`.

    Phrase 0 always holds. A rule must save more than `price`, and half as much again for each
    phrase after its first.
    """

    def __init__(self, holds: Array, loss: Array, is_open: Array, price: float) -> None:
        self.holds, self.loss, self.is_open, self.price = holds, loss, is_open, price
        self.weights = np.ascontiguousarray(holds.T, float)

    def best(self, defaults: list[int]) -> list[Pick]:
        """The rules, ending with a default that has no phrase.

        A chart reads best as a list of hands that are worth more than the first default.
        Another default stands alone, or must be clearly better.
        """
        tries = [
            self._improved([Pick(action, ())], caution)
            for action in defaults
            for caution in (_CAUTIONS if action == defaults[0] else _CAUTIONS[:1])
        ]

        def score(picks: list[Pick]) -> float:
            unusual = len(picks) > 1 and picks[-1].action != defaults[0]
            return self._score(picks) + _AWKWARD * self.price * unusual

        return min([*tries, *([Pick(action, ())] for action in defaults)], key=score)

    def _improved(self, picks: list[Pick], caution: int) -> list[Pick]:
        """A broad first rule can hide hands that no short exception brings back. So the harm that
        a rule does first counts `caution` times, and then less and less."""
        while True:
            start = self._score(picks)
            while len(picks) < MOST_RULES:
                picks, shorter = self._with_one_more(picks, caution), picks
                if picks is shorter:
                    break
            for pick in picks[:-1]:
                other = self._with_one_more([kept for kept in picks if kept != pick], caution)
                picks = min(picks, other, key=self._score)
            if caution == 1 and self._score(picks) >= _WORTH_ANOTHER_PASS * start:
                return self._without_dead_rules(picks)
            caution = max(caution // 32, 1)

    def _without_dead_rules(self, picks: list[Pick]) -> list[Pick]:
        """A last rule that takes every hand left is the default."""
        if len(picks) > 1 and picks[-2].phrases == (0,) and self.is_open[picks[-2].action].all():
            return [*picks[:-2], Pick(picks[-2].action, ())]
        return picks

    def _owners(self, picks: list[Pick]) -> tuple[Array, Array]:
        """For each kind of hand, the rule that decides it and what that gives up."""
        owner = np.zeros(self.loss.shape[1], int)
        for index, pick in reversed(list(enumerate(picks))):
            owner[self.holds[list(pick.phrases)].all(axis=0) & self.is_open[pick.action]] = index
        actions = np.array([pick.action for pick in picks])[owner]
        return owner, self.loss[actions, np.arange(len(owner))]

    def _score(self, picks: list[Pick]) -> float:
        prices = sum(self._price(len(pick.phrases)) for pick in picks[:-1])
        exceptions = sum(pick.action == picks[-1].action for pick in picks[:-1])
        prices += _AWKWARD * self.price * exceptions
        return float(self._owners(picks)[1].sum()) + prices

    def _price(self, phrases: int) -> float:
        return self.price * (1 + max(phrases - 1, 0) / 2)

    def _with_one_more(self, picks: list[Pick], caution: int) -> list[Pick]:
        """With the best rule put in its best place; or the same list if no rule is worth it."""
        owner, lost = self._owners(picks)
        gains = (lost - self.loss) * self.is_open
        gains[gains < 0] *= caution
        gains[picks[-1].action] *= caution == 1  # exceptions are a last resort
        beam = self._best_pairs(owner, gains, len(picks))
        found = list(beam)
        for _ in range(MOST_PHRASES - 2):
            beam = self._narrowed(beam, owner, gains)
            found += beam
        for _ in range(2):  # then try another phrase in the place of each
            looser = [
                (0.0, place, Pick(pick.action, fewer))
                for _, place, pick in self._leading(found)
                for fewer in combinations(pick.phrases, len(pick.phrases) - 1)
            ]
            found += self._narrowed(looser, owner, gains)
        longer = [[*picks[:at], pick, *picks[at:]] for _, at, pick in self._leading(found)]
        return min([picks, *longer], key=self._score)

    def _leading(self, found: list[Candidate]) -> list[Candidate]:
        def worth(candidate: Candidate) -> float:
            return candidate[0] - self._price(len(candidate[2].phrases))

        return sorted(dict.fromkeys(found), key=worth, reverse=True)[:_TRIED]

    def _best_pairs(self, owner: Array, gains: Array, places: int) -> list[Candidate]:
        """The best rules of one or two phrases."""
        found: dict[Pick, Candidate] = {}
        phrases = len(self.holds)
        prices = np.triu(np.full((phrases, phrases), self.price / 2), 1)
        prices[np.tril_indices(phrases)] = np.inf
        prices[0, 1:] = 0
        for action, gain in enumerate(gains):
            pairs = np.zeros((phrases, phrases))
            for place in reversed(range(places if (gain > 0).any() else 0)):
                kinds = np.flatnonzero((owner == place) & (gain != 0))
                rows = self.weights[kinds]
                pairs += (rows * gain[kinds, None]).T @ rows
                worth = pairs - prices
                firsts = np.argsort(-worth.max(axis=1), kind="stable")[:_TRIED].tolist()
                for first, second in zip(firsts, worth[firsts].argmax(axis=1), strict=True):
                    pick = Pick(action, (first, int(second))[not first :])
                    if second and pairs[first, second] > found.get(pick, (0,))[0]:
                        found[pick] = float(pairs[first, second]), place, pick
        return sorted(found.values(), key=lambda one: -one[0])[:_BEAM]

    def _narrowed(self, beam: list[Candidate], owner: Array, gains: Array) -> list[Candidate]:
        """Each rule with the one more phrase that helps it most."""
        taken = [
            gains[pick.action] * (self.holds[list(pick.phrases)].all(axis=0) & (owner >= place))
            for _, place, pick in beam
        ]
        totals = np.array(taken) @ self.weights if beam else []
        return [
            (total.max(), place, pick.with_phrase(int(total.argmax())))
            for (gain, place, pick), total in zip(beam, totals, strict=True)
            if total.max() > gain
        ]
