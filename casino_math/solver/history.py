"""The earlier actions of a round, as a user names them."""

import re
from collections.abc import Sequence

from ..rules.game import Action
from ..text.words import squeezed


def split_history(history: Sequence[str], actions: Sequence[Action]) -> list[str]:
    """One text for each action. A comma parts them, unless it is part of an action's name.

    >>> split_history(["bet, check, then call"], [Action("bet"), Action("check, then call")])
    ['bet', 'check, then call']
    """
    names = {_spelling(action.name) for action in actions}
    texts = []
    for whole in history:
        pieces = [piece.strip() for piece in str(whole).split(",") if piece.strip()]
        while pieces:
            spans = (
                n for n in range(len(pieces), 1, -1) if _spelling("".join(pieces[:n])) in names
            )
            span = next(spans, 1)
            texts.append(", ".join(pieces[:span]))
            pieces = pieces[span:]
    return texts


def named_actions(text: str, actions: Sequence[Action]) -> list[Action]:
    """The actions of that name; or if none has it, those that bet that size: "3" or "3x"."""
    if named := [action for action in actions if _spelling(action.name) == _spelling(text)]:
        return named
    size = re.fullmatch(r"(?:bet|raise)?([0-9]+)x?", squeezed(text))
    return [action for action in actions if size and action.bet and action.bet == int(size[1])]


def _spelling(text: str) -> str:
    return squeezed(text).replace(",", "")
