"""Footnote marks and remarks, as tables print them beside a hand or a pay."""

import re

from .words import plain

_MARKS = re.compile(
    r"[*†‡§¶]+|#$|\^+[0-9]?|\[(?:[0-9]{1,2}|[a-i])\]|\((?:1|[b-i])\)|\(?\bsee (?:foot)?notes?\b"
    r"(?: [0-9a-z]{1,2}\b)?(?: below| above)?\)?|\((?:foot)?note [0-9a-z]{1,2}\)"
)
_HARMLESS = (
    r"(?:the )?(?:top|highest|best|lowest|smallest|minimum) (?:award|prize|pay|payout|hand)"
    r"|(?:progressive )?jackpot|progressive|bonus|fixed(?: pay| prize| award| amount)?|flat"
    r"|see (?:above|below|rules)|hand ?pay|new|unchanged|odds|rare"
    r"|(?:at |with )?max(?:imum)?\.? (?:bet|coins?|credits?)|in any order|any order"
)


def without_marks(text: str) -> str:
    """Plain text, less its footnote marks.

    >>> without_marks("Royal Flush**"), without_marks("40 to 1¹ (see note 2)")
    ('royal flush', '40 to 1')
    """
    # A raised digit after a 10 may be a power, and a star between digits a product.
    kept = re.match("10[²³⁴-⁹]", text) or re.search(r"[0-9] ?[*^] ?[0-9]", plain(text))
    unmarked = re.sub(r"\(\s*\)", " ", _MARKS.sub(" ", plain(text)))
    return plain(text) if kept else plain(unmarked).strip(" ,;")


def is_harmless(remark: str) -> bool:
    """Whether a remark is known to say nothing about which hands are paid, or how much."""
    return bool(re.fullmatch(_HARMLESS, remark.strip()))
