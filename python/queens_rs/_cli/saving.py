"""The one way in which a command writes a file."""

import io
import os
from pathlib import Path

from .. import Game, read_games
from .._files import keep_a_copy, replace_file
from .._gomoku.records import record_bytes
from .streams import complain


def save(path: str, content: bytes, last_save: bytes | None = None) -> list[str]:
    """Write a file, and return remarks for the user.

    What the file held is kept in a copy beside it, unless that was our own `last_save`.
    """
    copy = None
    if os.path.isfile(path) and not (_holds(path, content) or _holds(path, last_save)):
        copy = keep_a_copy(path)
    try:
        replace_file(path, content)
    except OSError:
        if copy:
            os.remove(copy)
        raise
    return [f"{path} as it was is now {copy}"] if copy else []


def save_picture(path: str, svg: str) -> None:
    for remark in save(path, svg.encode()):
        complain(remark)


def save_games(
    path: str, games: list[Game], last_save: bytes | None = None
) -> tuple[bytes, list[str]]:
    """`save` for a record. It also gives the bytes, and says what their format could not hold."""
    content = record_bytes(path, games)
    remarks = save(path, content, last_save)
    if not path.lower().endswith(".sgf"):
        pairs = list(zip(games, read_games(io.BytesIO(content)), strict=True))
        lost = {
            "result": any(_result(game) != _result(back) for game, back in pairs),
            "comments": any(map(_has_comments, games)),
            "later moves": any(game.variations for game in games),
        }
        if names := [name for name in lost if lost[name]]:
            remarks.append(f"{path} cannot hold the {' or the '.join(names)}, but SGF can")
    return content, remarks


def _holds(path: str, content: bytes | None) -> bool:
    is_as_long = content is not None and os.path.getsize(path) == len(content)
    return is_as_long and Path(path).read_bytes() == content


def _has_comments(game: Game) -> bool:
    return bool(game.comments or game.headers.get("C") or game.headers.get("GC"))


def _result(game: Game) -> object:
    return game.result or game.headers.get("RE") or None
