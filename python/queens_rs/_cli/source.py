"""What a command is given: moves, or a record."""

import os
import re
from argparse import Namespace

from .. import Game, Rule, read_games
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
    games = read_games(
        path,
        rule=options.rule,
        size=options.size,
        encoding=options.encoding,
        on_error=_skip if options.on_error == "skip" else None,
    )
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


def _skip(error: Exception) -> None:
    complain(f"skipped {describe(error)}")
