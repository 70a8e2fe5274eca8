"""A record's bytes as text. Nothing is guessed: the file or the caller must name the encoding."""

import codecs
import re
from contextlib import suppress

from .._imports import import_lock
from .._native import RecordError

# UTF-32's little-endian mark begins with UTF-16's.
_MARKS = "utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"
# Windows adds characters to these, and its programs go on using the old names.
_SUPERSETS = {
    "ascii": "cp1252",
    "big5": "cp950",
    "euc_kr": "cp949",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "iso8859-1": "cp1252",
    "shift_jis": "cp932",
}
_CA = re.compile(rb"(?i)[\](;\s]CA\s*\[\s*([\w.:-]+)\s*\]")


def decode(name: str, content: bytes, encoding: str | None) -> str:
    with import_lock:  # Python imports each codec on first use.
        return _decode(name, content, encoding)


def _decode(name: str, content: bytes, encoding: str | None) -> str:
    marked = next((mark for mark in _MARKS if content.startswith("\ufeff".encode(mark))), None)
    stated = encoding if encoding is None else _codec(encoding)
    try:
        try:
            return content.decode(codec := marked or stated or "utf-8")
        except UnicodeDecodeError:
            if marked or stated or not (declared := _declared(content)):
                raise
        return content.decode(codec := declared)
    except UnicodeDecodeError as error:
        before = content[: error.start].decode(codec, "replace").lstrip("\ufeff")
        lines = re.split(r"\r\n?|\n", before)
        raise RecordError(
            f"{name}, line {len(lines)}, column {len(lines[-1]) + 1}: the text is not {codec}: "
            'pass encoding=, such as "gbk"'
        ) from None


def _codec(encoding: str) -> str:
    try:
        "".encode(encoding)  # Unlike `lookup`, this refuses a codec such as hex.
    except LookupError:
        expected = "a name such as 'utf-8', 'gbk', 'shift_jis' or 'cp1251'"
        raise ValueError(f"encoding must be {expected}, not {encoding!r}") from None
    name = codecs.lookup(encoding).name
    return _SUPERSETS.get(name, name)


def _declared(content: bytes) -> str | None:
    """What the first `CA` names, unless that is unknown, or could not have spelt the `CA`."""
    if found := _CA.search(content):
        with suppress(ValueError):
            codec = _codec(found[1].decode())
            return codec if found[0].decode(codec) == found[0].decode() else None
    return None
