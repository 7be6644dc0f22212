"""The exact value of each choice that one hand has. Every draw is listed, so nothing compiles."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from math import comb

import numpy as np

from ..cards.code import card_names
from ..count.bank.hands import RANK_KEY, arranged
from ..count.bank.kitty import Sources, kitty_chances
from ..errors import InputError
from ..hands.strength import Array, grade, strength
from ..progress import track
from ..results import ActionValue, Advice, Outcome, Result
from ..rules.bank_bets import FINAL_HAND, OPEN_BANK, BankBet
from ..rules.bank_layout import Layout, Policy
from ..rules.bank_words import assumptions
from ..rules.paytable import PayTable
from .bank_results import FOLDED, bank_bet, endings, raised_endings, weighted


def advise_bank_bet(
    paytable: PayTable, name: str, hand: Sequence[int], bank: Sequence[int] = ()
) -> Advice:
    """For `final_hand`, every discard from the dealt cards; for `open_bank`, fold and raise."""
    if name not in (FINAL_HAND, OPEN_BANK):
        raise InputError(
            f"{name} has no decision to advise on. Use --bet {FINAL_HAND} or {OPEN_BANK}."
        )
    bet = bank_bet(paytable, name)
    _check(bet, hand, bank)
    if name == OPEN_BANK:
        return Advice(name, _fold_or_raise(paytable, bet.layout, hand, bank), assumptions(bet))
    # To weigh discards is to choose freely, whatever the table's own rule.
    free = replace(bet, layout=replace(bet.layout, own=Policy.OPTIMAL))
    return Advice(name, _discards(paytable, free.layout, hand), assumptions(free))


def _check(bet: BankBet, hand: Sequence[int], bank: Sequence[int]) -> None:
    layout = bet.layout
    if bet.name == FINAL_HAND and bank:
        raise InputError("the discard is made before the bank is shown. Drop --bank.")
    cards, which = (layout.dealt, "dealt") if bet.name == FINAL_HAND else (layout.kept, "kept")
    if len(hand) != cards:
        raise InputError(
            f"{bet.name} in {bet.variant} is decided on the {cards} {which} cards, "
            f"but the hand has {len(hand)}. Name {cards} with --hand."
        )
    if bet.name == OPEN_BANK and len(bank) != layout.bank:
        raise InputError(
            f"the bank in {bet.variant} holds {layout.bank} cards, but --bank names {len(bank)}. "
            f"Name all {layout.bank}."
        )


def _fold_or_raise(
    paytable: PayTable, layout: Layout, kept: Sequence[int], bank: Sequence[int]
) -> tuple[ActionValue, ...]:
    ends = raised_endings(paytable)
    draws, _ = _sets(bank, layout.communal)
    lines = _lines(kept, draws, paytable.tables[OPEN_BANK].line_of_grade, layout)
    chances = [Fraction(int(n), len(draws)) for n in np.bincount(lines, minlength=len(ends))]
    actions = [_action("raise", weighted(ends, chances)), _action("fold", (FOLDED,))]
    in_order = actions if paytable.game.ties_to_more else actions[::-1]
    return tuple(sorted(in_order, key=lambda action: -action.expected_value))


def _discards(paytable: PayTable, layout: Layout, dealt: Sequence[int]) -> tuple[ActionValue, ...]:
    hand = arranged(np.array([dealt]), layout.flush_draw)[0][0].tolist()
    ends, line_of_grade = endings(paytable, FINAL_HAND), paytable.tables[FINAL_HAND].line_of_grade
    returning = range(min(layout.discarded, layout.communal) + 1)
    draws = [_draws(layout, hand, layout.communal - back) for back in returning]
    actions = []
    for places in track(layout.discards, len(layout.discards), "Valuing the discards"):
        out = [hand[place] for place in places]
        kept = [card for card in hand if card not in out]
        chances = np.full(len(ends), Fraction(0))
        for back, (sets, pattern, by_pattern) in enumerate(draws):
            for returned in combinations(out, back):
                lines = _lines([*kept, *returned], sets, line_of_grade, layout)
                cells = np.bincount(pattern * len(ends) + lines)
                for cell in np.flatnonzero(cells).tolist():
                    chances[cell % len(ends)] += int(cells[cell]) * by_pattern[cell // len(ends)]
        name = card_names(card for card in dealt if card in out)
        actions.append(_action(f"discard {name}", weighted(ends, chances)))
    return tuple(
        sorted(actions, key=lambda one: (-one.expected_value, Result("", one.outcomes).variance))
    )


def _draws(layout: Layout, hand: Sequence[int], size: int) -> tuple[Array, Array, list[Fraction]]:
    """Every set of `size` unseen cards and its pattern of ranks; and for each pattern, the chance
    that one such set is drawn, along with given discards of the player's own."""
    unseen = [card for card in layout.deck.cards if card not in hand]
    left = np.bincount(np.array(unseen) % 13, minlength=13).tolist()
    sources = Sources.of(layout, [layout.others] * (layout.seats - 1))
    groups = [(left[rank], int(RANK_KEY[rank])) for rank in sources.in_order(layout.deck.ranks)]
    keys, weights, unit = kitty_chances(groups, size, sources)
    by_key = dict(zip(keys.tolist(), weights, strict=True))
    sets, keys = _sets(unseen, size)
    keys, pattern = np.unique(keys, return_inverse=True)
    whole = unit * comb(layout.kitty, layout.communal)
    alike = zip(keys.tolist(), np.bincount(pattern).tolist(), strict=True)
    return sets, pattern, [Fraction(by_key.get(key, 0), whole * count) for key, count in alike]


def _sets(cards: Sequence[int], size: int) -> tuple[Array, Array]:
    """Every set of `size` of the cards: as a bit mask, and as the key of its ranks."""
    sets = np.zeros((2, 1), np.int64)
    for held in range(size):
        # The sets within the first n cards come first, so each new top card extends a prefix.
        adds = [[[1 << card], [RANK_KEY[card % 13]]] for card in cards]
        sets = np.hstack([sets[:, : comb(n, held)] + add for n, add in enumerate(adds)])
    return sets[0], sets[1]


def _lines(
    cards: Sequence[int], draws: Array, line_of_grade: Sequence[int], layout: Layout
) -> Array:
    """The line that the cards make with each draw."""
    finals = draws | sum(1 << card for card in cards)
    masks = np.stack([(finals >> 13 * suit & 0x1FFF).astype(np.int32) for suit in range(4)]).T
    return np.asarray(np.array(line_of_grade)[grade(strength(masks, layout.ranking, layout.deck))])


def _action(name: str, outcomes: tuple[Outcome, ...]) -> ActionValue:
    return ActionValue(name, Result(name, outcomes).expected_value, outcomes)
