"""A bank-draw bet under every pair of discard policies."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from ..errors import InputError
from ..progress import track
from ..results import Result
from ..rules.bank_bets import BANK_HAND, BankBet
from ..rules.bank_layout import OTHERS, OWN, Policy
from ..rules.paytable import PayTable
from .bets import analyze_bet

Pair = tuple[Policy, Policy]
"""The player's own policy, and that of the other seats."""


@dataclass(frozen=True)
class Policies:
    bet: BankBet
    results: Mapping[Pair, Result]
    """Every pair under which the bet can be valued."""

    @property
    def assumed(self) -> Pair:
        """The pair that the table's own options set."""
        return self.bet.layout.own, self.bet.layout.others

    @property
    def worst(self) -> Pair:
        """The pair that leaves the house least. Of equals, the table's own comes first."""

        def badness(pair: Pair) -> tuple[Fraction, bool]:
            return self.results[pair].expected_value, pair == self.assumed

        return max(self.results, key=badness)


def under_every_policy(paytable: PayTable, bet: str | None = None) -> list[Policies]:
    """For one bet, or for each bank-draw bet that the table holds."""
    names = [paytable.bet_named(bet)] if bet else paytable.bets
    bets = [rules for name in names if isinstance(rules := paytable.game.bets[name], BankBet)]
    if not bets:
        raise InputError(
            "only bank-draw bets depend on discards, and there is none here. "
            "Use paytable analyze, or a table such as bank-draw.",
            paytable.place,
        )
    # The other seats change slowest, because their draws are the costly part to count again.
    cases = [
        (rules, own, others)
        for others in OTHERS
        for rules in bets
        for own in (OTHERS if rules.name == BANK_HAND else OWN)
    ]
    results: dict[BankBet, dict[Pair, Result]] = {rules: {} for rules in bets}
    for rules, own, others in track(cases, len(cases), "Trying each pair of policies"):
        changed = replace(rules, layout=replace(rules.layout, own=own, others=others))
        game = replace(paytable.game, bets={**paytable.game.bets, rules.name: changed})
        results[rules][own, others] = analyze_bet(replace(paytable, game=game), rules.name)
    return [Policies(rules, found) for rules, found in results.items()]
