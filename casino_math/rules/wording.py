"""A game's rules in words, from its rules file."""

from dataclasses import dataclass
from fractions import Fraction

from ..hands.ranking import Ranking
from ..text.figures import amount, card_count
from ..text.words import listed
from .bank_bets import BankBet
from .bank_words import bet_in_words, dealing_in_words
from .game import Action, Bonus, ByTable, Deal, Game, Round, Settlement, Show, SideBet, Step

_CASES = ("the dealer does not qualify", "the player wins", "the hands tie", "the dealer wins")


@dataclass(frozen=True)
class RulesInWords:
    about: str
    steps: tuple[str, ...]
    """How a round goes, in order."""
    other_bets: tuple[str, ...]


def rules_in_words(game: Game) -> RulesInWords:
    main = game.bets.get("main")
    banked = [bet for bet in game.bets.values() if isinstance(bet, BankBet)]
    steps = []
    if isinstance(main, Round):
        steps = _round(main, game)
    elif banked:
        steps = dealing_in_words(banked[0])
    others = [f"{bet.name}: {bet_in_words(bet)}" for bet in banked]
    others += [_side_bet(game, bet) for bet in game.bets.values() if isinstance(bet, SideBet)]
    return RulesInWords(f"{game.about} It is dealt from {game.deck}.", tuple(steps), tuple(others))


def _round(main: Round, game: Game) -> list[str]:
    opening = (f"{name} {amount(stake)}" for name, stake in main.wagers.items() if stake)
    said = [f"The player stakes, in antes: {listed(opening, 'and')}.", *map(_step, main.steps)]
    said.append(f"A hand is the best {main.ranking.size} cards. {_order(main.ranking, game)}")
    said += [f"The dealer qualifies with {main.qualifier_words}."] * bool(main.qualifier_words)
    for wager, rule in main.settlements.items():
        said.append(f'The stake on "{wager}" {_settlement(rule, main)}.')
    return said + [_bonus(bonus) for bonus in main.bonuses]


def _step(step: Step) -> str:
    if isinstance(step, Deal):
        return f"The {'dealer' if step.to_dealer else 'player'} is dealt {card_count(step.cards)}."
    if isinstance(step, Show):
        return "One of the dealer's cards is shown."
    return f"The player chooses: {listed(map(_action, step.actions))}."


def _action(action: Action) -> str:
    effects = {
        "losing all that is staked": action.folds,
        f'{amount(action.bet)} more on "{action.wager}"': action.bet,
        f'"{action.takes_back}" comes back': action.takes_back,
        f"a fee of {amount(action.fee)} that never comes back": action.fee,
        f"{card_count(action.buys)} more": action.buys,
        f'only after "{action.after}"': action.after,
        f"only with {action.hand_words}": action.hand,
    }
    said = "; ".join(words for words, applies in effects.items() if applies)
    return f"{action.name} ({said})" if said else action.name


def _settlement(rule: Settlement, main: Round, inside: bool = False) -> str:
    if isinstance(rule, Fraction):
        plain = {Fraction(1): "wins even money", Fraction(0): "pushes", Fraction(-1): "loses"}
        return plain.get(rule, f"wins {amount(rule)} to 1")
    if isinstance(rule, ByTable):
        rest = f"a hand with no line {_settlement(rule.otherwise, main)}"
        table = f"is paid by the table {rule.table}"
        return f"{table} ({rest})" if inside else f"{table}; {rest}"
    cases: dict[str, list[str]] = {}
    for index in range(not main.qualifier_words, len(_CASES)):
        cases.setdefault(_settlement(rule.cases[index - 1], main, True), []).append(_CASES[index])
    return listed((f"{result} if {listed(whens)}" for result, whens in cases.items()), "and")


def _bonus(bonus: Bonus) -> str:
    if bonus.flat is None:
        return (
            f'A player who has not folded also wins on "{bonus.wager}" by the table {bonus.table}.'
        )
    return f'A hand that {bonus.table} pays also wins {amount(bonus.flat)} on "{bonus.wager}".'


def _side_bet(game: Game, bet: SideBet) -> str:
    table = game.tables[bet.name]
    assert table.ranking
    best = f"the best {table.ranking.size} of " * (table.cards > table.ranking.size)
    about = f" ({bet.about})" * bool(bet.about)
    return (
        f"{bet.name}: paid by its table on {best}{card_count(table.cards)}{about}. "
        f"{_order(table.ranking, game)} A hand with no line loses."
    )


def _order(ranking: Ranking, game: Game) -> str:
    return f"Highest first: {', '.join(ranking.dealt_from(game.deck)[::-1])}."
