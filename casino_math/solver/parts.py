"""A round in which the dealer's cards are seen from the start, solved in parts.

Each class of the seen cards, suits aside, is a game of its own: 13 for one card, 169 for two. So
no part holds more states than the ordinary game, and the parts can be solved side by side.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import combinations
from math import comb, lcm

import numpy as np

from ..arrays import Integers
from ..cards.symmetry import renamed_cards, suit_symmetries
from ..cards.zones import Holding, Seen
from ..errors import InputError
from ..hands.patterns import Suits
from ..progress import track
from ..results import Advice, Outcome, Result
from ..rules.chart import Chart
from ..rules.paytable import PayTable
from ..rules.policy import Policy
from ..rules.stakes import Stakes
from ..workers import cores, spread
from .rounds import SolvedRound, Tally, no_table
from .scheduler import scheduler
from .solved import DecisionTable

_WORTH_PROCESSES = 5
"""The seconds of work that repay starting a process on each core."""
Cards = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class SolvedInParts:
    whole: SolvedRound
    symmetries: Sequence[Sequence[int]]
    """The renamings of the suits that change nothing."""

    @classmethod
    def of(cls, whole: SolvedRound, suit_words: Collection[Suits]) -> "SolvedInParts":
        main, paytable = whole.main, whole.paytable
        if main.decisions and main.seen(main.decision_steps[0]).dealer < main.seen().dealer:
            raise InputError(
                "these cards of the dealer's can be counted as seen only if they are all dealt "
                f'before the first decision, "{main.decisions[0].name}". Let the player see '
                "fewer, or deal them earlier.",
                paytable.place,
            )
        return cls(whole, suit_symmetries(paytable.game.deck, suit_words))

    @property
    def paytable(self) -> PayTable:
        return self.whole.paytable

    @cached_property
    def _classes(self) -> dict[Cards, tuple[Cards, list[int]]]:
        """For each set of seen cards: the one that stands for its class, and a renaming to that."""
        renamings = [renamed_cards(suits) for suits in self.symmetries]
        return {
            seen: min((tuple(sorted(to[card] for card in seen)), to) for to in renamings)
            for seen in combinations(self.paytable.game.deck.cards, self.whole.main.seen().dealer)
        }

    @cached_property
    def _weights(self) -> Counter[Cards]:
        return Counter(standing_for for standing_for, _ in self._classes.values())

    @cached_property
    def _tally(self) -> Tally:
        showings, work = list(self._weights), "Counting each class of the dealer's cards"
        solve_part = partial(_tally_of, replace(self.whole))
        if scheduler.get() or (self.seconds > _WORTH_PROCESSES and cores() > 1):
            tallies = list(spread(solve_part, showings, work, scheduler.get(), most_processes=4))
        else:
            tallies = list(track(map(solve_part, showings), len(showings), work))
        sets = comb(self.paytable.game.deck.size, len(showings[0]))
        return _added(list(zip(tallies, self._weights.values(), strict=True)), sets)

    @cached_property
    def result(self) -> Result:
        return self.whole.result_of(self._tally)

    @property
    def endings(self) -> Sequence[Outcome]:
        return self._tally.endings

    @property
    def seconds(self) -> float:
        return len(self._weights) * replace(self.whole, showing=next(iter(self._weights))).seconds

    @property
    def decisions(self) -> Sequence[DecisionTable]:
        raise no_table(self.paytable)

    @property
    def rule_shares(self) -> Mapping[str, Mapping[str, Fraction]]:
        return self._tally.rule_shares

    def advise(self, holding: Holding, history: Sequence[str]) -> Advice:
        return self.whole.advise(holding, history)

    def policy(self) -> Policy:
        return self._play

    def _play(self, step: int, stakes: Stakes, seen: Seen) -> Integers:
        """A part's play is too large to keep, so each is solved again for the rounds it has."""
        shown, set_of = np.unique(np.sort(seen.dealer, axis=1), axis=0, return_inverse=True)
        classes = [self._classes[tuple(cards)] for cards in shown.tolist()]
        renamings, set_of = np.array([to for _, to in classes]), set_of.ravel()
        showings = list(dict.fromkeys(showing for showing, _ in classes))
        part_of = np.array([showings.index(showing) for showing, _ in classes])[set_of]
        taken = np.zeros(len(seen), np.int64)
        for part, showing in enumerate(track(showings, len(showings), "Playing each class")):
            rounds = np.flatnonzero(part_of == part)
            zones = (seen.player, seen.board, seen.dealer)
            renamed = Seen(*(renamings[set_of[rounds, None], cards[rounds]] for cards in zones))
            taken[rounds] = replace(self.whole, showing=showing).policy()(step, stakes, renamed)
        return taken

    def under(self, chart: Chart) -> "SolvedInParts":
        return replace(self, whole=self.whole.under(chart))


def _tally_of(whole: SolvedRound, showing: Cards) -> Tally:
    return replace(whole, showing=showing).tally


def _added(parts: Sequence[tuple[Tally, int]], sets: int) -> Tally:
    """The tallies of the parts, each standing for some of so many sets of seen cards, as one."""
    if sum(weight for _, weight in parts) != sets:
        raise ArithmeticError("the classes do not add up to the sets of seen cards")
    played: list[Outcome] = []
    folds: list[Outcome] = []
    shares: dict[str, dict[str, Fraction]] = {}
    for tally, weight in parts:
        chance = Fraction(weight, sets)
        played += [replace(end, probability=end.probability * chance) for end in tally.played]
        folds += [replace(end, probability=end.probability * chance) for end in tally.folds]
        for decision, rules in tally.rule_shares.items():
            totals = shares.setdefault(decision, {})
            totals |= {rule: totals.get(rule, 0) + share * chance for rule, share in rules.items()}
    return replace(
        parts[0][0],
        played=played,
        folds=folds,
        ties=sum(tally.ties * weight for tally, weight in parts),
        deals=lcm(*(tally.deals for tally, _ in parts)),
        endings=list(dict.fromkeys(end for tally, _ in parts for end in tally.endings)),
        rule_shares=shares,
    )
