"""Rounds of a rules file, dealt and settled card by card. Only the strategy comes from outside."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from ..cards.deck import Deck
from ..rules.game import ByShowdown, Deal, Decision, Round, Settlement, Show
from ..rules.paytable import PayTable
from ..rules.stakes import Stakes
from .judge import Array, best_hands

Strategy = Callable[[int, Stakes, Array, Array | None], Array]
"""From a step, the stakes, the player's cards and the shown card, to the index of an action
among those open."""


def shuffled(deck: Deck, rounds: int, cards: int, rng: np.random.Generator) -> Array:
    """The top cards of a fresh shuffle for each round."""
    packs = np.tile(np.array(deck.cards, np.int8), (rounds, 1))
    every = np.arange(rounds)
    for top in range(cards):
        other = rng.integers(top, deck.size, rounds)
        packs[every, other], packs[:, top] = packs[:, top].copy(), packs[every, other]
    return packs[:, :cards].astype(np.int64)


def play_side_bet(paytable: PayTable, bet: str, rounds: int, rng: np.random.Generator) -> Array:
    rules, deck = paytable.tables[bet].rules, paytable.game.deck
    assert rules.ranking
    _, grades = best_hands(shuffled(deck, rounds, rules.cards, rng), rules.ranking, deck)
    return _capped(paytable, bet, np.nan_to_num(_line_pays(paytable, bet, grades), nan=-1))


def play_round(
    paytable: PayTable, main: Round, strategy: Strategy, rounds: int, rng: np.random.Generator
) -> Array:
    dealer_cards = main.dealt().dealer
    cards = shuffled(paytable.game.deck, rounds, dealer_cards + main.most_cards, rng)
    dealer, player = cards[:, :dealer_cards], cards[:, dealer_cards:]
    nets = np.zeros(rounds)

    def play(rows: Array, at: int, stakes: Stakes) -> None:
        """Play on with the rounds that have taken the same actions so far."""
        while at < len(main.steps) and isinstance(main.steps[at], Deal | Show):
            at += 1
        hands = player[rows, : main.dealt(at).hand + stakes.bought]
        if at == len(main.steps):
            nets[rows] = _settled(paytable, main, stakes, hands, dealer[rows])
            return
        decision = main.steps[at]
        assert isinstance(decision, Decision)
        chosen = strategy(at, stakes, hands, dealer[rows, 0] if Show() in main.steps[:at] else None)
        for index, action in enumerate(stakes.open_actions(decision)):
            taking = rows[chosen == index]
            if action.folds:
                nets[taking] = -float(stakes.total)
            elif len(taking):
                play(taking, at + 1, stakes.after(action, main))

    play(np.arange(rounds), 0, Stakes.opening(main))
    return _capped(paytable, "main", nets)


def _settled(paytable: PayTable, main: Round, stakes: Stakes, hands: Array, dealer: Array) -> Array:
    strength, grades = best_hands(hands, main.ranking, paytable.game.deck)
    if dealer.size:
        against, _ = best_hands(dealer, main.ranking, paytable.game.deck)
        cases = [
            against < (main.qualifier.low if main.qualifier else 0),
            strength > against,
            strength == against,
            True,
        ]

    def per_unit(rule: Settlement) -> Array:
        if isinstance(rule, Fraction):
            return np.full(len(hands), float(rule))
        if isinstance(rule, ByShowdown):
            return np.select(cases, [per_unit(case) for case in (rule.cases[3], *rule.cases[:3])])
        pays = _line_pays(paytable, rule.table, grades)
        return np.where(np.isnan(pays), per_unit(rule.otherwise), pays)

    staked = dict(zip(main.wagers, map(float, stakes.wagers), strict=True))
    nets = np.full(len(hands), -float(stakes.fees))
    for wager, rule in main.settlements.items():
        nets += staked[wager] * per_unit(rule)
    for bonus in main.bonuses:
        pays = _line_pays(paytable, bonus.table, grades)
        wins = pays if bonus.flat is None else float(bonus.flat)
        nets += staked[bonus.wager] * np.where(pays > 0, wins, 0)
    return nets


def _line_pays(paytable: PayTable, table: str, grades: Array) -> Array:
    """What the narrowest line that covers each hand pays; NaN where none does."""
    pays = np.full(len(grades), np.nan)
    for line in sorted(paytable.tables[table].lines, key=lambda line: -len(line.grades)):
        pays[(line.grades.start <= grades) & (grades < line.grades.stop)] = float(line.net)
    return pays


def _capped(paytable: PayTable, bet: str, nets: Array) -> Array:
    cap = paytable.limits.cap(bet)
    return nets if cap is None else np.minimum(nets, float(cap))
