"""Telling the encoding of a record, which its own declaration often gets wrong."""

import codecs
import re
from contextlib import suppress

_MARKS = [
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
# GB 18030 contains GBK, which contains GB 2312. Files that declare the least use the rest.
_CHINESE = "gb18030"


def decode(content: bytes) -> str:
    """The text. Raises the `UnicodeDecodeError` of the last encoding worth trying."""
    *others, last = _candidates(content)
    for encoding in others:
        with suppress(UnicodeError):
            return content.decode(encoding)
    return content.decode(last).lstrip("\ufeff")


def _candidates(content: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return [encoding]
    # Every format starts with ASCII, which gives away UTF-16 without a mark.
    if 0 in content[:2]:
        return ["utf-16-le" if content[0] else "utf-16-be"]
    if content.isascii():
        return ["ascii"]
    declared = _declared(content)
    if declared == _CHINESE and not re.search(rb"[\xe0-\xef][\x80-\xbf]{2}", content):
        # Short GBK can pass for UTF-8, but then not for Chinese, which takes three bytes there.
        return [_CHINESE, "utf-8"]
    if declared and declared != "utf-8":
        return ["utf-8", declared, _CHINESE]
    # Lone high bytes in words are accents in SGF's default encoding. GBK would swallow a bracket.
    in_words = re.search(rb"(?i)[a-z][\xc0-\xff]|[\xc0-\xff][a-z]{2}", content)
    accented = in_words and not re.search(rb"[\x80-\xff]{2}", content)
    return ["cp1252" if accented else "utf-8", _CHINESE]


def _declared(content: bytes) -> str | None:
    """The encoding in an SGF `CA` property, if Python has it and it leaves ASCII alone."""
    probe = r"(;C[+-\u0041])"
    if match := re.search(rb"(?i)(?<![a-z])CA\s?\[([\w-]{1,40})\]", content):
        with suppress(LookupError, ValueError):
            name = codecs.lookup(match[1].decode()).name
            if probe.encode().decode(name) == probe:
                return _CHINESE if name in ("gb2312", "gbk") else name
    return None
