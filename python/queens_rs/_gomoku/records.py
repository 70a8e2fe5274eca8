"""Game records as files."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from typing import IO, Any, Literal, SupportsIndex

from .._files import StrPath, replace_file
from .._native import MAX_RECORD_BYTES, Game, RecordError, Rule, format_games, parse_games
from .decoding import decode

RuleLike = Rule | Literal["standard", "freestyle", "renju", "caro"]

_EXTENSIONS = ".psq", ".sgf", ".pos"
# SGF counts LF CR as one line break too.
_LINE_BREAK = re.compile(r"\r\n?|\n\r")
# How the files of other programs begin, and what to do with them.
_OTHER_FORMATS = {
    "\xffRenLib\xff": "a RenLib library, which cannot be read: save it as SGF",
    r"(?s)[^(<]{0,9}(<.{0,999})?<database": (
        "a RenjuNet database, which cannot be read: give the text of each <move> to Game.from_pos"
    ),
}


def read_games(
    path: StrPath | IO[str] | IO[bytes],
    *,
    rule: RuleLike | None = None,
    size: SupportsIndex | None = None,
    encoding: str | None = None,
    on_error: Callable[[RecordError], object] | None = None,
) -> list[Game]:
    """Return the games of a PSQ, SGF or pos file. The content tells the format.

    Anything ambiguous, truncated or illegal is a `RecordError`.

    Args:
        path: The file's name, an open file, or an `io.StringIO`.
        rule: The rule to play by, whatever the file says.
        size: The size of the board, for a record that states none. The default is 15.
        encoding: The file's encoding, if it is neither UTF-8 nor named in the file.
        on_error: Is called with the error of each bad game, which is then skipped.
    """
    if on_error is not None and not callable(on_error):
        raise TypeError(f"on_error must be a callable or None, not {type(on_error).__name__}")
    if hasattr(path, "read"):
        text = _text(name := str(getattr(path, "name", "the text")), path, encoding)
    else:
        with open(name := os.fsdecode(path), "rb") as file:
            text = _text(name, file, encoding)
    return parse_games(name, text, rule, size, on_error)


def _text(name: str, file: Any, encoding: str | None) -> str:
    parts, size = [], 0
    # A pipe has no size to look at, and may have no end.
    while part := file.read(1 << 20):
        parts.append(part)
        if (size := size + len(part)) > MAX_RECORD_BYTES:
            limit = f"a record may have {MAX_RECORD_BYTES >> 20} MiB"
            raise RecordError(f"{name}, byte {MAX_RECORD_BYTES}: {limit}")
    start = "".join(head if isinstance(head, str) else head.decode("latin-1") for head in parts[:1])
    for signature, advice in _OTHER_FORMATS.items():
        if re.match(signature, start):
            raise RecordError(f"{name}, line 1, column 1: this is {advice}")
    if isinstance(part, str) and encoding is not None:
        raise ValueError(f"{name} is decoded already: give the encoding to open() instead")
    text = "".join(parts) if isinstance(part, str) else decode(name, b"".join(parts), encoding)
    return (_LINE_BREAK.sub("\n", text) if "\r" in text else text).lstrip("\ufeff").rstrip("\0")


def write_games(path: StrPath, games: Iterable[Game] | Game) -> None:
    """Write games as UTF-8, in the format that the extension names: .psq, .sgf or .pos.

    A game that the format cannot hold is a `RecordError`. Any failure leaves an old file whole.
    """
    name = os.fsdecode(path)
    replace_file(name, record_bytes(name, games))


def record_bytes(name: str, games: Iterable[Game] | Game) -> bytes:
    extension = os.path.splitext(name)[1].lower()
    if extension not in _EXTENSIONS:
        raise RecordError(f"{name}: the extension must be one of {', '.join(_EXTENSIONS)}")
    content = format_games(name, extension, [games] if isinstance(games, Game) else games)
    if not content:
        raise RecordError(f"{name}: a record needs at least one game")
    return content.encode()
