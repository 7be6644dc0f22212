"""Conditions on what the player has already done."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Self

import numpy as np

from ...arrays import Booleans
from ...frozen import frozen
from ...text.numbers import number
from ...text.words import choose, words
from .base import Condition, Context
from .situation import Situation


@frozen()
class Staked(Condition):
    """The money already on the table is at least, or at most, this much."""

    amount: Fraction
    at_least: bool

    @classmethod
    def read(cls, text: str, context: Context) -> Self | None:
        found = re.fullmatch(r"(.+) or (more|less) (?:already )?staked", words(text))
        return cls(number(found[1]), found[2] == "more") if found else None

    def test(self, rounds: Situation) -> Booleans:
        total = rounds.stakes.total
        return np.full(len(rounds), total >= self.amount if self.at_least else total <= self.amount)


@frozen()
class After(Condition):
    """An earlier action was taken, on which a later one depends."""

    action: str

    @classmethod
    def read(cls, text: str, context: Context) -> Self | None:
        if not text.startswith("after "):
            return None
        named, needed = text.removeprefix("after "), sorted(context.main.leading_actions)
        return cls(choose(named, needed, "action that a later one depends on"))

    @classmethod
    def phrases(cls, context: Context) -> Iterator[str]:
        return (f"after {action}" for action in sorted(context.main.leading_actions))

    def test(self, rounds: Situation) -> Booleans:
        return np.full(len(rounds), self.action in rounds.stakes.taken)
