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

        salt = next(self._salts)
        trial = [
            _Sample(self._by_kind, side, size, salt)
            for side, size in ((good, _GAINERS), (harm, _LOSERS))
        ]
        # Of rules that are worth the same, the one with the plainest phrases wins.
        rules = sorted({(), *known, *self._proposed(trial, caution, known)}, key=_plainness)
        best = max(rules, key=worth)
        return [best] if worth(best) > 0 else []

    def _proposed(
        self, trial: Sequence["_Sample"], caution: int, known: Sequence[Phrases]
    ) -> list[Phrases]:
        """Rules are grown a phrase at a time. Then each phrase of the best is swapped in turn."""
        worths: dict[Phrases, float] = {}
        weights = dict.fromkeys((caution, *_HOPES))

        def grown(rules: Sequence[Phrases]) -> list[Phrases]:
            good, harm = (side.with_each_phrase(rules) for side in trial)
            longer: dict[Phrases, None] = {}
            for weight in weights:
                for row, phrase in _leaders(good - weight * harm):
                    rule = tuple(sorted({*rules[row], phrase}))
                    gain = good[row, phrase] - caution * harm[row, phrase]
                    worths[rule], longer[rule] = gain - self.price_of(rule), None
            return list(longer)

        def leading() -> list[Phrases]:
            return sorted(worths, key=lambda rule: (-worths[rule], _plainness(rule)))[:_BEAM]

        good, harm = (side.with_each_phrase([()])[0] for side in trial)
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


class _Sample:
    """Some of the kinds that gain, or of those that lose, to try many rules on at once."""

    def __init__(self, by_kind: Booleans, gains: Floats, size: int, salt: int) -> None:
        kinds, stands_for = sample(np.sqrt(gains), size, salt)
        weights = np.ceil(gains[kinds] * stands_for)
        self._unit = np.ceil(weights.sum() / _EXACT_IN_FLOAT32) + 1
        self._weights = np.ceil(weights / self._unit).astype(np.float32)
        meets = by_kind.take(kinds, axis=0)
        self._by_phrase, self._by_kind = np.ascontiguousarray(meets.T), meets.astype(np.float32)
        self._totals: dict[bytes, Floats] = {}
        """By the kinds that a rule takes, which are the same for many rules."""

    def with_each_phrase(self, rules: Sequence[Phrases]) -> Floats:
        """By rule and by one more phrase, the total of the kinds that it takes."""
        taken = [self._by_phrase.take(rule, axis=0).all(axis=0).tobytes() for rule in rules]
        if new := [kinds for kinds in dict.fromkeys(taken) if kinds not in self._totals]:
            takes = np.array([np.frombuffer(kinds, bool) for kinds in new])
            some = np.flatnonzero(takes.any(axis=0))  # long rules take few kinds between them
            weighed = takes.take(some, axis=1) * self._weights[some]
            totals = (weighed @ self._by_kind.take(some, axis=0)).astype(float) * self._unit
            self._totals |= zip(new, totals, strict=True)
        return np.array([self._totals[kinds] for kinds in taken])


def _leaders(worths: Floats) -> Iterable[tuple[int, int]]:
    """The best rows, each with its best column."""
    columns: Integers = worths.argmax(axis=1)
    rows = np.argsort(-worths.max(axis=1), kind="stable")[:_BEAM]
    return zip(rows.tolist(), columns[rows].tolist(), strict=True)


def _plainness(rule: Phrases) -> tuple[int, int, Phrases]:
    return len(rule), sum(rule), rule
