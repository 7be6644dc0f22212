"""Names in any letter case and spelling of their separators, and suggestions for typos."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ..errors import InputError

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("‘’‚‛′´", "'")
    | dict.fromkeys("“”„‟«»", '"')
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0e\ufe0f", "")
    | {"×": "x", "⁄": "/", "∶": ":"}
)
# Folding would join these to the digits before them: 1½ would become 11/2, and 40¹ 401.
_RAISED = re.compile("([¼-¾⅐-⅞²³¹⁰-₉①-⓿])")


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    """Lower-case text without the typography of prose and word processors.

    >>> plain("“40–to–1” ")
    '40-to-1'
    """
    text = _RAISED.sub(lambda sign: " " + sign[1] if "¼" <= sign[1] <= "¾" else "^", text)
    text = unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY)).translate(_TYPOGRAPHY)
    text = " ".join(text.casefold().split())
    text = re.sub(r"(?<=[^\W_])\.$", "", text)  # a full stop, as if it ended a sentence
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return text[1:-1].strip()
    return text


def words(text: str) -> str:
    """Plain text with single spaces between its words.

    >>> words("Three_of-a  Kind")
    'three of a kind'
    """
    return " ".join(re.sub(r"[-_]", " ", plain(text)).split())


def key_words(text: str) -> str:
    """A programmer's key with spaces between its words. Other text is left alone.

    >>> key_words("threeOfAKind"), key_words("AKs")
    ('three Of A Kind', 'AKs')
    """
    if " " in text.strip() and not re.search("[a-z]{3}[A-Z]", text):
        return text
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z0-9])|(?<=[A-Z0-9])(?=[A-Z][a-z]{2})", " ", text)
    return re.sub(r"(?<=[A-Z0-9][a-z])(?=[A-Z])(?![A-Z][cdhs]\b)", " ", text)


@lru_cache(maxsize=1024)
def squeezed(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    return words(text).replace(" ", "")


def quoted(text: str) -> str:
    return f'"{text if len(text) <= 60 else text[:57] + "..."}"'


def listed(items: Iterable[object], last: str = "or") -> str:
    """
    >>> listed(["fold", "call", "raise"])
    'fold, call or raise'
    """
    *others, final = [str(item) for item in items] or ["none"]
    return f"{', '.join(others)} {last} {final}" if others else final


def suggestion(text: str, names: Iterable[str]) -> str | None:
    by_spelling = {squeezed(name): name for name in names}
    close = difflib.get_close_matches(squeezed(text)[:80], by_spelling, n=1, cutoff=0.65)
    return f'Did you mean "{by_spelling[close[0]]}"?' if close else None


def find(text: str, names: Iterable[str]) -> str | None:
    """The name that the text spells, if any."""
    wanted = squeezed(text)
    return next((name for name in names if squeezed(name) == wanted), None)


def choose(text: str, names: Iterable[str], kind: str) -> str:
    """The name that the text spells, or an error that offers the likely one."""
    names = list(names)
    name = find(text, names)
    if name is None:
        choices = f"Use {listed(names)}." if names else "There are none here."
        raise InputError(f"unknown {kind} {quoted(text)}. {suggestion(text, names) or choices}")
    return name


def truth(text: str) -> bool:
    answer = words(text)
    if answer not in ("true", "yes", "on", "false", "no", "off"):
        raise InputError(f"{quoted(text)} is neither true nor false. Write true or false.")
    return answer in ("true", "yes", "on")
