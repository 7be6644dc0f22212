"""For every player hand, the dealer hands that it beats, ties and loses to.

The dealer hands that avoid the player's cards follow by inclusion-exclusion from those that
hold each subset of them. Dealer hands are taken in rising order, keeping for each suit class
of subsets a running count of the hands so far that hold one such subset. Each player hand reads
those counts when its own strength comes up. A shown card joins every subset.

In Three Card Poker, three aces lose only to the straight flushes that are left: all 48, less the
six that need one of those aces.

>>> from ..cards.code import parse_cards
>>> from ..cards.zones import Seen
>>> deck = Deck()
>>> stage = StudStage.before_the_deal(deck, Symmetry.of(deck))
>>> stage = stage.card(0).after.card(0).after.card(0).after
>>> kinds, counts = showdowns(stage, Dealer(3, Ranking.usual(3), deck))
>>> aces = np.array([parse_cards("Ac Ad Ah")])
>>> (state,) = stage.find(Seen(aces, aces[:, :0], aces[:, :0]))
>>> {case.name: int(hands[state]) for (_, case), hands in counts.items()}
{'WIN': 18382, 'TIE': 0, 'LOSS': 42}
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import comb

import numpy as np

from ..arrays import Integers
from ..cards.deck import Deck
from ..cards.masks import cards_of, masks_of_bits
from ..hands.kinds import classify
from ..hands.patterns import Kind, Pattern
from ..hands.ranking import Ranking
from ..hands.strength import strength_of_cards
from ..progress import track
from ..rules.game import Case
from .classes import chunks, suit_classes
from .stud_stages import Part, StudStage, after_cards, joined
from .subsets import Subsets, every_set, subsets_of
from .symmetry import Symmetry

Counts = dict[tuple[int, Case], Integers]
"""By the place of the dealer's kind and by case, the dealer's hands for each state. A pair that
never comes may be left out."""

_BATCH = 1 << 12
"""Hands whose subsets are looked up at once."""
_READS = 1 << 15
"""Counts that are read at once, so that they stay in the processor's cache."""
_CHUNK = 1 << 16


@dataclass(frozen=True)
class Dealer:
    """The dealer's side of a showdown."""

    cards: int
    ranking: Ranking
    deck: Deck
    """That of the whole game, which says what is wild."""
    qualifier: int = 0
    """The least strength that qualifies."""
    lines: tuple[Pattern, ...] = ()

    def symmetry(self, stage: StudStage) -> Symmetry:
        """Suits that only the player's lines tell apart are still alike to the dealer."""
        if stage.deck != self.deck:
            return Symmetry.none(self.deck)
        return Symmetry.of(self.deck, self.lines)


@dataclass(frozen=True)
class _Hands:
    """Hands in rising order of strength, each standing for so many. Known cards are left out."""

    cards: Integers
    strengths: Integers
    weights: Integers

    def __getitem__(self, rows: Integers | slice) -> "_Hands":
        return _Hands(self.cards[rows], self.strengths[rows], self.weights[rows])


@lru_cache(maxsize=4)
def showdowns(stage: StudStage, dealer: Dealer) -> tuple[list[Kind], Counts]:
    """The kinds of the dealer's hand, and how the showdowns of each state end."""
    to_deal = dealer.cards - len(stage.known.dealer)
    deals = comb(stage.unseen, to_deal - stage.dealt.dealer)
    subsets = subsets_of(stage.deck, dealer.symmetry(stage), min(stage.dealt.total, to_deal))
    by_kind = _dealer_hands(stage, dealer, to_deal)
    counts: Counts = {}
    for place, hands in enumerate(by_kind.values()):
        tally = _Tally(subsets, hands, deals)
        by_part = [tally.cases(stage, part, dealer, len(by_kind) == 1) for part in stage.parts]
        for case in by_part[0]:
            found = joined([cases[case] for cases in by_part])
            if found.min() < 0:
                raise ArithmeticError("the showdowns add up to more than the dealer's hands")
            if found.any():
                counts[place, case] = found
    return list(by_kind), counts


def _dealer_hands(stage: StudStage, dealer: Dealer, to_deal: int) -> dict[Kind, _Hands]:
    symmetry = dealer.symmetry(stage)
    if symmetry.order > 1:
        classes = suit_classes(stage.deck, to_deal, symmetry)
        cards, weights = classes.examples, classes.hands
    else:
        sets = every_set(stage.deck, to_deal)
        parts = (masks_of_bits(sets[rows]) for rows in chunks(len(sets), _CHUNK))
        cards = np.concatenate([cards_of(masks, to_deal) for masks in parts])
        weights = np.ones(len(cards), np.int8)
    whole = after_cards(stage.known.dealer, cards)
    strengths = _strengths(whole, dealer)
    order = np.argsort(strengths)
    hands = _Hands(cards, strengths, weights)[order]
    if not dealer.lines:
        return {0: hands}
    kinds, places = kinds_of(dealer.lines, whole[order], dealer.ranking, dealer.deck)
    return {kind: hands[np.flatnonzero(places == place)] for place, kind in enumerate(kinds)}


def _strengths(hands: Integers, dealer: Dealer) -> Integers:
    parts = (hands[rows] for rows in chunks(len(hands), _CHUNK))
    return joined([strength_of_cards(part, dealer.ranking, dealer.deck) for part in parts])


def kinds_of(
    lines: tuple[Pattern, ...], hands: Integers, ranking: Ranking, deck: Deck
) -> tuple[list[Kind], Integers]:
    """Just the kinds that some of the hands have, and the place among them of each hand's."""
    place_of: dict[Kind, int] = {}
    places = np.empty(len(hands), np.intp)
    for rows in chunks(len(hands), 4 * _CHUNK):
        kinds, found = classify(lines, hands[rows], ranking, deck)
        renumbered = np.zeros(len(kinds), np.intp)
        for place in np.flatnonzero(np.bincount(found)):
            renumbered[place] = place_of.setdefault(kinds[place], len(place_of))
        places[rows] = renumbered[found]
    return list(place_of), places


class _Tally:
    """Counts of some dealer hands, by the class of a subset that they hold.

    A class's count is shared evenly among its sets, so counts are kept times `scale`, which makes
    each share whole. They carry their sign in the formula. Several share one integer, `bits` to
    each, so that one look-up reads them all; overflow on the way to a sum cancels out.
    """

    def __init__(self, subsets: Subsets, dealers: _Hands, deals: int) -> None:
        self.subsets, self.dealers, self.deals = subsets, dealers, deals
        self.scale = subsets.symmetry.order * max(subsets.deck.jokers, 1)
        self.bits = deals.bit_length()
        self.fields = (63 - self.scale.bit_length()) // self.bits
        if self.fields < 2:
            raise ArithmeticError("the dealer has too many hands to count in machine integers")
        self.shares = joined(
            [(-1) ** level.cards * (self.scale // level.hands) for level in subsets.levels]
        )

    def cases(
        self, stage: StudStage, part: Part, dealer: Dealer, is_every_hand: bool
    ) -> dict[Case, Integers]:
        """For each case, the dealer's hands by the rank shown and the player's class."""
        strengths = _strengths(stage.hands(part), dealer)
        order = np.argsort(strengths)
        players = _Hands(part.classes.examples, strengths, part.classes.hands)[order]
        reader = _Reader(self.subsets, part, players)
        places = np.empty_like(order)
        places[order] = np.arange(len(order))

        def unpacked(packed: Integers, fields: int) -> list[Integers]:
            counts = np.empty((fields, *part.shape), np.int32)
            # A shown card is in every subset, which turns each sign.
            divisor = -self.scale if part.block else self.scale
            for rows in chunks(len(places), _BATCH):
                some = packed.take(places[rows], axis=0) // divisor
                for field in counts:
                    field[:, rows] = (some & ((1 << self.bits) - 1)).T
                    some >>= self.bits
            counts *= part.possible
            return list(counts)

        start = self._holding(
            self.dealers[: np.searchsorted(self.dealers.strengths, dealer.qualifier)]
        )
        if self.fields > 2 and dealer.qualifier:
            beaten, tied, unqualified = unpacked(self._swept(reader, start << (2 * self.bits)), 3)
        else:
            beaten, tied = unpacked(self._swept(reader, np.zeros_like(start)), 2)
            if dealer.qualifier:
                (unqualified,) = unpacked(reader.read_all(start), 1)
        if is_every_hand:
            lost = part.possible * np.int32(self.deals)
        else:
            (lost,) = unpacked(reader.read_all(self._holding(self.dealers)), 1)
        lost -= beaten
        lost -= tied
        cases = {Case.WIN: beaten, Case.TIE: tied, Case.LOSS: lost}
        if dealer.qualifier:
            # The hands that do not qualify are the lowest: first those beaten, and so on up.
            for case, hands in list(cases.items()):
                low = np.minimum(hands, unqualified)
                cases[Case(case + Case.UNQUALIFIED_WIN)] = low
                hands -= low
                unqualified -= low
        return cases

    def _held(self, dealers: _Hands) -> tuple[Integers, Integers]:
        """By hand and subset, the subset's class and what the hand adds to its count."""
        held = np.ascontiguousarray(self.subsets.of(dealers.cards).T)
        shares = self.shares.take(held)
        shares *= dealers.weights[:, None]
        return held, shares

    def _holding(self, dealers: _Hands) -> Integers:
        """The counts of these hands. The last is that of a subset that cannot come: 0."""
        counts = np.zeros(self.subsets.size + 1, np.int64)
        for rows in chunks(len(dealers.strengths), _BATCH):
            held, shares = self._held(dealers[rows])
            np.add.at(counts, held.ravel(), shares.ravel())
        return counts

    def _swept(self, reader: "_Reader", counts: Integers) -> Integers:
        """What each player hand reads when the first field counts the dealer hands below it, and
        the second those equal to it."""
        players = reader.players
        strengths = np.concatenate(
            [_distinct(players.strengths), _distinct(self.dealers.strengths)]
        )
        steps = np.append(_distinct(np.sort(strengths)), strengths.max() + 1)
        dealers_at = np.searchsorted(self.dealers.strengths, steps)
        players_at = np.searchsorted(players.strengths, steps)
        read = np.empty((len(players.strengths), reader.ranks), np.int64)
        batches = list(_batches(dealers_at + players_at))
        for batch in track(batches, len(batches), "Counting the showdowns"):
            theirs, mine = dealers_at[batch], players_at[batch]
            held, shares = self._held(self.dealers[theirs[0] : theirs[-1]])
            spans = pairwise(((theirs - theirs[0]) * held.shape[1]).tolist())
            held, as_tied = held.ravel(), shares.ravel() << self.bits
            as_beaten = shares.ravel() - as_tied
            asked, out = reader.asked(slice(mine[0], mine[-1])), read[mine[0] : mine[-1]]
            rows = pairwise((mine - mine[0]).tolist())
            for (start, stop), (first, last) in zip(spans, rows, strict=True):
                equal = held[start:stop]
                np.add.at(counts, equal, as_tied[start:stop])
                reader.read(counts, asked[:, first:last], out[first:last])
                np.add.at(counts, equal, as_beaten[start:stop])
        return read


class _Reader:
    """Sums the counts of a tally over the subsets of each player hand."""

    def __init__(self, subsets: Subsets, part: Part, players: _Hands) -> None:
        self.subsets, self.players = subsets, players
        self.shown_suit, self.ranks = part.shown_suit, part.shape[0]
        self._with_shown = subsets.with_shown_card(part.block[0]) if part.block else None

    def asked(self, rows: slice) -> Integers:
        return self.subsets.of(self.players.cards[rows], self.shown_suit)

    def read(self, counts: Integers, asked: Integers, out: Integers) -> None:
        """`asked` is by subset and hand, and `out` by hand and the rank shown."""
        if self._with_shown is None:
            np.add.reduce(counts.take(asked), 0, out=out[:, 0])
            return
        for rows in chunks(len(out), _READS // (len(asked) * self.ranks)):
            classes = self._with_shown.take(asked[:, rows], axis=0)
            np.add.reduce(counts.take(classes), 0, out=out[rows])

    def read_all(self, counts: Integers) -> Integers:
        read = np.empty((len(self.players.strengths), self.ranks), np.int64)
        for rows in chunks(len(read), _BATCH):
            self.read(counts, self.asked(rows), read[rows])
        return read


def _distinct(rising: Integers) -> Integers:
    return rising[np.append(True, rising[1:] != rising[:-1])]


def _batches(hands_before: Integers) -> Iterator[slice]:
    """Runs of strengths that have about a batch of hands each. A run ends where the next starts."""
    starts = np.flatnonzero(np.diff(hands_before[:-1] // (2 * _BATCH), prepend=-1)).tolist()
    for start, stop in pairwise([*starts, len(hands_before) - 1]):
        yield slice(start, stop + 1)
