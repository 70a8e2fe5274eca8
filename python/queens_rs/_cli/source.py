"""What a command is given: moves, or a record."""

import os
import re
from argparse import Namespace
from typing import NamedTuple

from .. import Game, RecordError, Rule, read_games
from .status import describe
from .streams import complain

_POS = re.compile(r"(?i)(\s*(\d+\.\s*)?([a-z]\d+|pass|--))*\s*")


def games_of(options: Namespace) -> list[Game]:
    """The games of a file, or the one of moves that are given in its place."""
    words = " ".join(options.record)
    if _POS.fullmatch(words) and not os.path.exists(words):
        size, rule = 15 if options.size is None else options.size, options.rule or Rule.STANDARD
        return [Game.from_pos(words, size, rule=rule, max_count=options.max_count)]
    path, *others = options.record
    if others:
        raise ValueError(f"expected one file, or moves such as h8 i9, not {path} and {others[0]}")
    if options.max_count != 5:
        raise ValueError("--max-count cannot be used with --resume: a record is of five in a row")
    games = _read(options, options.rule)
    if not games:
        raise ValueError(f"{path} holds no game that can be read")
    if options.game is None:
        return games
    if not 1 <= options.game <= len(games):
        raise ValueError(f"--game must be from 1 to {len(games)} for {path}")
    return [games[options.game - 1]]


def game_of(options: Namespace) -> Game:
    game, *others = games_of(options)
    if others:
        raise ValueError(
            f"{options.record[0]} holds {1 + len(others)} games: choose one with --game"
        )
    return game


class Collection(NamedTuple):
    """The other games of the file that a game was taken from."""

    real_path: str
    before: list[Game]
    after: list[Game]


def collection_of(options: Namespace) -> Collection | None:
    if options.game is None or not os.path.isfile(path := options.record[0]):
        return None
    try:
        games = _read(options, None)  # `--rule` is meant for the chosen game, if they all have one.
    except RecordError:
        games = _read(options, options.rule)
    others = games[: options.game - 1], games[options.game :]
    return Collection(os.path.realpath(path), *others) if any(others) else None


def _read(options: Namespace, rule: Rule | None) -> list[Game]:
    on_error = _skip if options.on_error == "skip" else None
    path, size, encoding = options.record[0], options.size, options.encoding
    return read_games(path, rule=rule, size=size, encoding=encoding, on_error=on_error)


def _skip(error: Exception) -> None:
    complain(f"skipped {describe(error)}")
