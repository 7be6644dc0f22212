"""`frozen` against its twin, the standard library's frozen dataclass."""

import pickle
from dataclasses import FrozenInstanceError, asdict, dataclass, field, replace
from functools import cached_property

import pytest

from casino_math.cards.deck import Deck
from casino_math.frozen import frozen


def observed(decorator):
    @decorator
    class Bet:
        name: str
        stake: int = 1
        note: str = field(default="", compare=False)
        kept: tuple = field(default_factory=tuple, repr=False)

        def __post_init__(self):
            if self.stake < 0:
                raise ValueError

        @cached_property
        def double(self):
            return 2 * self.stake

    @decorator
    class Other(Bet):
        pass

    def outcome(do):
        try:
            return do()
        except (TypeError, ValueError, FrozenInstanceError) as error:
            return type(error)

    ante = Bet("ante")
    trials = (
        lambda: (repr(ante), ante.double, asdict(replace(ante, stake=3))),
        lambda: [ante == other for other in (Bet("ante", 1, "x"), Bet("ante", 2), Other("ante"))],
        lambda: len({ante, ante, Bet(stake=1, name="ante"), Bet("play")}),
        lambda: Bet(),
        lambda: Bet("ante", size=2),
        lambda: Bet("ante", 1, "", (), "more"),
        lambda: Bet("ante", name="play"),
        lambda: Bet("ante", -1),
        lambda: setattr(ante, "stake", 2),
        lambda: delattr(ante, "stake"),
    )
    return [outcome(trial) for trial in trials]


@pytest.mark.parametrize("eq", [True, False])
def test_it_behaves_as_a_frozen_dataclass(eq):
    assert observed(frozen(eq=eq)) == observed(dataclass(frozen=True, eq=eq))


def test_it_passes_to_another_process():
    assert pickle.loads(pickle.dumps(Deck(jokers=1))) == Deck(jokers=1) != Deck()
