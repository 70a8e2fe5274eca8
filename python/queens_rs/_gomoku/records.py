"""Game records as files."""

import os
from collections.abc import Iterable

from .._files import StrPath, replace_file
from .._native import Game, RecordError, Rule, format_game, parse_games
from .decoding import decode

_EXTENSIONS = ".psq", ".sgf", ".pos"
_MAX_BYTES = 128 << 20


def read_games(path: StrPath, *, rule: Rule | str | None = None) -> list[Game]:
    """Return the games of a PSQ, SGF or pos file. The content tells the format and encoding.

    `rule` overrides the file's. Anything ambiguous, truncated or illegal is a `RecordError`.
    """
    name = os.fsdecode(path)
    with open(name, "rb") as file:
        # A pipe has no size to look at, and may have no end.
        too_large = os.fstat(file.fileno()).st_size > _MAX_BYTES
        content = b"" if too_large else file.read(_MAX_BYTES + 1)
    if too_large or len(content) > _MAX_BYTES:
        raise _too_large(name)
    try:
        text = decode(content)
    except UnicodeDecodeError as error:
        cause = f"the text is not {error.encoding}, nor in any other encoding that was tried"
        raise RecordError(f"{name}, byte {error.start}: {cause}") from None
    return parse_games(name, text.replace("\r\n", "\n").replace("\r", "\n"), rule)


def write_games(path: StrPath, games: Iterable[Game] | Game) -> None:
    """Write games as UTF-8, in the format that the extension names: .psq, .sgf or .pos.

    A game that the format cannot hold is a `RecordError`. Any failure leaves an old file whole.
    """
    name = os.fsdecode(path)
    extension = os.path.splitext(name)[1].lower()
    if extension not in _EXTENSIONS:
        raise RecordError(f"{name}: the extension must be one of {', '.join(_EXTENSIONS)}")
    content = bytearray()
    for number, game in enumerate([games] if isinstance(games, Game) else games, 1):
        content += format_game(name, extension, number, game).encode()
        if len(content) > _MAX_BYTES:
            raise _too_large(name)
    if not content:
        raise RecordError(f"{name}: a record needs at least one game")
    replace_file(name, bytes(content))


def _too_large(name: str) -> RecordError:
    return RecordError(f"{name}, byte {_MAX_BYTES}: a record may have {_MAX_BYTES >> 20} MiB")
