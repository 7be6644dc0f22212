"""A few rules that together take the hands which gain by one action, and few of those that lose.

A rule is some phrases that must all be met. Gains are whole numbers held in floats, small enough
that every sum is exact in any order. So the matrix products are fast, and the same rules come out
on every machine.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations, count

import numpy as np

from ...arrays import Booleans, Floats, Integers
from .sample import sample

Phrases = tuple[int, ...]
"""A rule's phrases, by their places in the vocabulary. With none it takes every hand."""

MOST_PHRASES = 4
_GAINERS, _LOSERS = 2000, 4000
"""The kinds of hand on which rules are proposed. They are then judged on all."""
_MOST_FIRST_PHRASES = 40
_BEAM = 16
_HOPES = (1, 1 / 4, 1 / 32)
"""How much of a rule's harm is expected to remain once it has more phrases."""
_EXACT_IN_FLOAT32 = 2.0**23


class Cover:
    """`meets` is by phrase and kind of hand. A rule must gain more than `price`, and half as much
    again for each phrase after its first."""

    def __init__(self, meets: Booleans, price: float) -> None:
        self.meets, self.price = meets, price
        self._by_kind = np.ascontiguousarray(meets.T)
        self._salts = count()

    def taken(self, rules: Iterable[Phrases]) -> Booleans:
        taken = np.zeros(self.meets.shape[1], bool)
        for rule in rules:
            taken |= self.meets[list(rule)].all(axis=0)
        return taken

    def price_of(self, rule: Phrases) -> float:
        return self.price * (1 + max(len(rule) - 1, 0) / 2)

    def improved(
        self, rules: Sequence[Phrases], gains: Floats, caution: int, most: int, extra: float = 0
    ) -> list[Phrases]:
        """The rules with each in turn dropped or bettered, and then as many more as pay.

        A broad first rule can take hands that no later rule gives back, so the harm that a rule
        does counts `caution` times. Each rule costs `extra` on top of its price.
        """
        rules = list(rules)
        for rule in list(rules):
            rules.remove(rule)
            rules += self._best(gains * ~self.taken(rules), caution, extra, rule)
        while len(rules) < most and (
            more := self._best(gains * ~self.taken(rules), caution, extra)
        ):
            rules += more
        return rules

    def _best(self, gains: Floats, caution: int, extra: float, *known: Phrases) -> list[Phrases]:
        """The one rule that is worth most, or none if none is worth its price."""
        good, harm = np.maximum(gains, 0), np.maximum(-gains, 0)
        if good.sum() <= self.price + extra:
            return []

        def worth(rule: Phrases) -> float:
            taken = self.taken([rule])
            return float(good @ taken - caution * (harm @ taken)) - self.price_of(rule) - extra

        trial = _Trial(self._by_kind, good, harm, next(self._salts))
        # Of rules that are worth the same, the one with the plainest phrases wins.
        rules = sorted({(), *known, *self._proposed(trial, caution, known)}, key=_plainness)
        best = max(rules, key=worth)
        return [best] if worth(best) > 0 else []

    def _proposed(self, trial: "_Trial", caution: int, known: Sequence[Phrases]) -> list[Phrases]:
        """Rules are grown a phrase at a time. Then each phrase of the best is swapped in turn."""
        worths: dict[Phrases, float] = {}
        weights = dict.fromkeys((caution, *_HOPES))

        def grown(rules: Sequence[Phrases]) -> list[Phrases]:
            good, harm = trial.with_each_phrase(rules)
            longer: dict[Phrases, None] = {}
            for weight in weights:
                for row, phrase in _leaders(good - weight * harm):
                    rule = tuple(sorted({*rules[row], phrase}))
                    gain = good[row, phrase] - caution * harm[row, phrase]
                    worths[rule], longer[rule] = gain - self.price_of(rule), None
            return list(longer)

        def leading() -> list[Phrases]:
            return sorted(worths, key=lambda rule: (-worths[rule], _plainness(rule)))[:_BEAM]

        good, harm = (totals[0] for totals in trial.with_each_phrase([()]))
        orders = (np.argsort(weight * harm - good, kind="stable") for weight in weights)
        firsts = sorted({int(n) for order in orders for n in order[:_MOST_FIRST_PHRASES]})
        grown([()])
        beam: list[Phrases] = [(phrase,) for phrase in firsts]
        for _ in range(MOST_PHRASES - 1):
            beam = grown(beam)
        weights = {caution: None}
        for _ in range(2):
            rules = [rule for rule in (*known, *leading()) if rule]
            fewer = (rest for rule in rules for rest in combinations(rule, len(rule) - 1))
            grown(list(dict.fromkeys(fewer)))
        return [*leading(), *(rule[:n] + rule[n + 1 :] for rule in known for n in range(len(rule)))]


class _Trial:
    """A sample of the kinds that gain and of those that lose, to try many rules on at once."""

    def __init__(self, by_kind: Booleans, good: Floats, harm: Floats, salt: int) -> None:
        self._sides = []
        for gains, size in ((good, _GAINERS), (harm, _LOSERS)):
            kinds, stands_for = sample(np.sqrt(gains), size, salt)
            weights = np.ceil(gains[kinds] * stands_for)
            unit = np.ceil(weights.sum() / _EXACT_IN_FLOAT32) + 1
            meets = by_kind[kinds]
            weighed = meets * np.ceil(weights / unit).astype(np.float32)[:, None]
            self._sides.append((np.ascontiguousarray(meets.T), weighed, unit))

    def with_each_phrase(self, rules: Sequence[Phrases]) -> list[Floats]:
        """By rule and by one more phrase: the good that it does, and the harm."""
        totals = []
        for meets, weighed, unit in self._sides:
            taken = np.array([meets[list(rule)].all(axis=0) for rule in rules], np.float32)
            totals.append((taken @ weighed).astype(float) * unit)
        return totals


def _leaders(worths: Floats) -> Iterable[tuple[int, int]]:
    """The best rows, each with its best column."""
    columns: Integers = worths.argmax(axis=1)
    rows = np.argsort(-worths.max(axis=1), kind="stable")[:_BEAM]
    return zip(rows.tolist(), columns[rows].tolist(), strict=True)


def _plainness(rule: Phrases) -> tuple[int, int, Phrases]:
    return len(rule), sum(rule), rule
