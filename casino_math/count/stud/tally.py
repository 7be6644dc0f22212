"""Running counts of the dealer's hands by the subsets that they contain: see `showdown`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from ...arrays import Booleans, Integers
from ...frozen import frozen
from ...progress import track
from ..threads import one_ahead, slices
from .subsets import Subsets

# So much is worked on at once, so that it stays in the processor's cache.
_HANDS_AT_ONCE, _READS_AT_ONCE = 1 << 12, 1 << 15
_INTEGER_BITS = 63
_HANDS_TO_SHARE = 200
"""With fewer hands to a strength, two threads spend more in taking turns than they save."""


@frozen()
class Hands:
    """Hands in rising order of strength. Any cards that all of them have are left out."""

    subsets: Subsets
    shown_suit: int | None
    rows: Integers
    """Where each came before they were put in order."""
    cards: Integers
    strengths: Integers
    whole: Integers | None
    """The class of each hand, if it is small enough to count among its own subsets."""

    @classmethod
    def rising(
        cls, subsets: Subsets, cards: Integers, strengths: Integers, shown_suit: int | None = None
    ) -> "Hands":
        # numpy sorts 16-bit numbers far faster than longer ones, so this goes by halves.
        order = np.lexsort((strengths.astype(np.uint16), (strengths >> 16).astype(np.uint16)))
        whole = None
        if cards.shape[1] + (shown_suit is not None) <= subsets.most:
            whole = subsets.of_whole(cards, shown_suit)[order]
        return cls(subsets, shown_suit, order, cards.take(order, axis=0), strengths[order], whole)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, some: Integers | Booleans | slice) -> "Hands":
        whole = None if self.whole is None else self.whole[some]
        rows, cards, strengths = self.rows[some], self.cards[some], self.strengths[some]
        return replace(self, rows=rows, cards=cards, strengths=strengths, whole=whole)

    def subset_classes(self) -> Integers:
        """By subset and hand, as `Subsets.of` gives them."""
        most = min(self.subsets.most - (self.shown_suit is not None), self.cards.shape[1] - 1)
        found = self.subsets.of(self.cards, most, self.shown_suit)
        return found if self.whole is None else np.vstack([found, self.whole], dtype=np.intp)

    @cached_property
    def _with_shown_card(self) -> Integers | None:
        return None if self.shown_suit is None else self.subsets.with_shown_card(self.shown_suit)

    def no_sums(self) -> Integers:
        """An array to read into: by hand and the rank shown."""
        ranks = 1 if self._with_shown_card is None else self._with_shown_card.shape[1]
        return np.empty((len(self), ranks), np.int64)

    def read(self, counts: Integers, subsets: Integers, sums: Integers) -> None:
        """Add up `counts` over the `subset_classes` of some of the hands."""
        if self._with_shown_card is None:
            np.add.reduce(counts.take(subsets), axis=0, out=sums[:, 0])
            return
        each = _READS_AT_ONCE // (len(subsets) * sums.shape[1])
        for first in range(0, len(sums), each):
            classes = self._with_shown_card.take(subsets[:, first : first + each], axis=0)
            np.add.reduce(counts.take(classes), axis=0, out=sums[first : first + each])


class Tally:
    """Counts of some dealer hands, by the class of a subset that they contain.

    A class's count is shared evenly among its sets, so counts are kept times `scale`, which makes
    each share whole. They carry their sign in the formula. Several share one integer, each in a
    field that is just wide enough, so that one look-up reads them all; overflow on the way to a sum
    cancels out.

    `weights` says how many hands each of the dealer's `rows` stands for. Results are by the rank
    shown and the player's row.
    """

    def __init__(self, dealers: Hands, weights: Integers, deals: int) -> None:
        self.dealers, self.weights, self.deals = dealers, weights, deals
        subsets = dealers.subsets
        self.scale = subsets.symmetry.order * max(subsets.deck.jokers, 1)
        self.bits = deals.bit_length()
        self.room = _INTEGER_BITS - self.scale.bit_length()
        if self.room < 2 * self.bits:
            raise ArithmeticError("the dealer has too many hands to count in machine integers")
        shares = [(-1) ** level.cards * (self.scale // level.hands) for level in subsets.levels]
        self.shares = np.concatenate(shares, dtype=np.int8)

    def against(self, players: Hands, qualifier: int) -> tuple[Integers, Integers, Integers]:
        """The hands that each player's beats, those that it ties, and those below a strength."""
        lowest = self.dealers[: np.searchsorted(self.dealers.strengths, qualifier)]
        low, widths = self._containing(lowest), self._widths(len(lowest))
        if sum(widths) <= self.room:  # the low hands ride along in a third field
            sums = self._swept(players, low << sum(widths[:2]))
            beaten, tied, below = self._fields(players, sums, widths)
            return beaten, tied, below
        beaten, tied = self._fields(players, self._swept(players, np.zeros_like(low)), widths[:2])
        return beaten, tied, self._read(players, low)

    def in_all(self, players: Hands) -> Integers:
        """The hands that can be dealt beside each player's."""
        return self._read(players, self._containing(self.dealers))

    def _widths(self, lowest: int) -> list[int]:
        """The bits for the most hands that can be beaten, be tied, and be among the lowest."""
        strengths, weights = self.dealers.strengths, self.weights.take(self.dealers.rows)
        firsts = np.searchsorted(strengths, _distinct(strengths))
        tied = np.add.reduceat(weights, firsts, dtype=np.int64).max()
        most = (self.deals, tied, weights[:lowest].sum())
        return [min(int(hands), self.deals).bit_length() for hands in most]

    def _shares_of(self, dealers: Hands) -> tuple[Integers, Integers]:
        """By hand and subset, the subset's class and what the hand adds to its count."""
        classes = np.ascontiguousarray(dealers.subset_classes().T, np.intp)
        weights = self.weights.take(dealers.rows).astype(np.int64)
        return classes, self.shares.take(classes) * weights[:, None]

    def _containing(self, dealers: Hands) -> Integers:
        """The counts of these hands. The last is that of a subset that cannot come, and stays 0."""
        counts = np.zeros(len(self.shares) + 1, np.int64)
        for rows in slices(len(dealers), _HANDS_AT_ONCE):
            classes, shares = self._shares_of(dealers[rows])
            np.add.at(counts, classes.ravel(), shares.ravel())
        return counts

    def _read(self, players: Hands, counts: Integers) -> Integers:
        """Of the hands in these counts, those that can be dealt beside each player's."""
        sums = players.no_sums()
        for rows in slices(len(players), _HANDS_AT_ONCE):
            players.read(counts, players[rows].subset_classes(), sums[rows])
        return self._fields(players, sums, [self.bits])[0]

    def _swept(self, players: Hands, counts: Integers) -> Integers:
        """What each player hand reads when the first field counts the dealer hands below it, and
        the second those equal to it."""
        strengths = np.append(_distinct(players.strengths), _distinct(self.dealers.strengths))
        steps = np.append(_distinct(np.sort(strengths)), strengths.max() + 1)
        dealers_before = np.searchsorted(self.dealers.strengths, steps)
        players_before = np.searchsorted(players.strengths, steps)
        sums = players.no_sums()
        batches = list(_batches(dealers_before + players_before))

        def prepared(batch: slice) -> tuple[Integers, Integers, Integers, Integers]:
            """The dealer's subsets, what each adds when tied and then when beaten, and the
            subsets that the players read."""
            theirs, mine = dealers_before[batch], players_before[batch]
            classes, shares = self._shares_of(self.dealers[theirs[0] : theirs[-1]])
            as_tied = shares << self.bits
            is_same = players is self.dealers
            asked = classes.T if is_same else players[mine[0] : mine[-1]].subset_classes()
            return classes, as_tied, shares - as_tied, asked

        work = "Counting the showdowns"
        if len(self.dealers) > _HANDS_TO_SHARE * len(steps):
            ready = one_ahead(prepared, batches, work)
        else:
            ready = track(map(prepared, batches), len(batches), work)
        for (*by_hand, asked), batch in zip(ready, batches, strict=True):
            theirs, mine = dealers_before[batch], players_before[batch]
            spans = pairwise(((theirs - theirs[0]) * by_hand[0].shape[1]).tolist())
            classes, as_tied, as_beaten = map(np.ravel, by_hand)
            read = sums[mine[0] : mine[-1]]
            rows = pairwise((mine - mine[0]).tolist())
            for (start, stop), (first, last) in zip(spans, rows, strict=True):
                equal = classes[start:stop]
                np.add.at(counts, equal, as_tied[start:stop])
                players.read(counts, asked[:, first:last], read[first:last])
                np.add.at(counts, equal, as_beaten[start:stop])
        return sums

    def _fields(self, players: Hands, sums: Integers, widths: list[int]) -> list[Integers]:
        """The counts that share each sum, in fields of so many bits."""
        counts = np.zeros((len(widths), sums.shape[1], len(sums)), np.int32)
        places = np.empty_like(players.rows)
        places[players.rows] = np.arange(len(places))
        # A shown card is in every subset, which turns each sign.
        divisor = self.scale if players.shown_suit is None else -self.scale
        for rows in slices(len(places), _HANDS_AT_ONCE):
            packed = sums.take(places[rows], axis=0) // divisor
            for field, width in zip(counts, widths, strict=True):
                if width:
                    field[:, rows] = (packed & ((1 << width) - 1)).T
                    packed >>= width
        return list(counts)


def _distinct(rising: Integers) -> Integers:
    return rising.compress(np.append(True, rising[1:] != rising[:-1]))


def _batches(hands_before: Integers) -> Iterator[slice]:
    """Runs of strengths with few enough hands to take at once. Each ends where the next starts."""
    batch_of_strength = hands_before[:-1] // (2 * _HANDS_AT_ONCE)
    starts = np.flatnonzero(np.diff(batch_of_strength, prepend=-1)).tolist()
    for start, stop in pairwise([*starts, len(hands_before) - 1]):
        yield slice(start, stop + 1)
