"""A file's text, whichever editor saved it."""

import codecs
import re
from pathlib import Path

from ..errors import InputError, Place

MOST_BYTES = 256 * 1024
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(path: Path, source: str) -> str:
    """The text of a file. `source` is its name in messages."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise InputError(
            f"cannot read the file: {reason.lower()}. Check the path.", Place(source)
        ) from None
    if len(data) > MOST_BYTES:
        raise InputError(
            f"the file is over the limit of {MOST_BYTES // 1024} KB. Is it the right file?",
            Place(source),
        )
    try:
        return _decode(data)
    except UnicodeError:
        raise InputError(
            "this is not a text file. Save it as plain text, in UTF-8.", Place(source, 1)
        ) from None


def _decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and 0 in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeError:
        text = data.decode(encoding or "cp1252")
    # Old Windows tools end a file with Ctrl-Z.
    return re.sub("\r\n?", "\n", text.replace("\ufeff", "").rstrip("\x1a"))
