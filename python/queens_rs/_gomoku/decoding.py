"""A record's bytes as text. Nothing is guessed: where the encoding is in doubt, it is an error."""

import codecs
import re

from .._imports import import_lock
from .._native import RecordError

# UTF-32's little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
# Windows has added characters to these encodings, and its programs go on using the old names.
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
# An encoding in which a `CA` can be spelt decodes this text to itself. Python's other codecs, such
# as UTF-7 and `unicode_escape`, change it.
_PLAIN_TEXT = r"(;CA[x]C[+AEE-\u0041])"


def decode(name: str, content: bytes, encoding: str | None) -> str:
    with import_lock:  # Python imports each codec on first use.
        if encoding is not None and not _codec(encoding):
            expected = "a name such as 'utf-8', 'gbk', 'shift_jis' or 'cp1251'"
            raise ValueError(f"encoding must be {expected}, not {encoding!r}")
        marked = next((_MARKS[mark] for mark in _MARKS if content.startswith(mark)), None)
        if stated := marked or encoding:
            return _only_reading(name, content, [_codec(stated)])
        named = {_codec(label.decode()) for label in set(_CA.findall(content))}
        declared = sorted(filter(_spells_ascii, named))
        if len({_SUPERSETS.get(codec, codec) for codec in declared}) > 1 and not content.isascii():
            raise _in_doubt(name, f"its games declare {' and '.join(declared)}")
        return _only_reading(name, content, list(dict.fromkeys(["utf-8", *declared])))


def _only_reading(name: str, content: bytes, candidates: list[str]) -> str:
    """The text that every candidate which fits agrees on. Failing that, the last one's fault."""
    readings, place = {}, 0
    for candidate in candidates:
        # A superset lacks a few of its subset's characters, such as the byte 0x81 of Latin-1.
        for codec in dict.fromkeys([_SUPERSETS.get(candidate, candidate), candidate]):
            try:
                readings[content.decode(codec)] = candidate
                break
            except UnicodeError as error:
                place = getattr(error, "start", 0)
    if len(readings) > 1:
        raise _in_doubt(name, f"it can be read as {' or as '.join(readings.values())}")
    if readings:
        return next(iter(readings))
    before = content[:place].decode(codec, "replace")
    lines = re.split(r"\r\n?|\n", before.lstrip("\ufeff"))
    fault = f"{name}, line {len(lines)}, column {len(lines[-1]) + 1}: the text is not {codec}:"
    raise RecordError._asking_for("encoding", fault, ', such as "gbk"')


def _in_doubt(name: str, cause: str) -> RecordError:
    return RecordError._asking_for("encoding", f"{name}, the encoding is in doubt, as {cause}:")


def _codec(encoding: str) -> str:
    """Python's own name for an encoding of text, or "" if it is none."""
    try:
        "".encode(encoding, "replace")  # Unlike `lookup`, this refuses hex and idna.
    except (LookupError, UnicodeError):
        return ""
    return codecs.lookup(encoding).name


def _spells_ascii(codec: str) -> bool:
    try:
        return bool(codec) and _PLAIN_TEXT.encode().decode(codec) == _PLAIN_TEXT
    except UnicodeError:
        return False
