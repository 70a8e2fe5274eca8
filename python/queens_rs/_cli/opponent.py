"""The computer as a player, and how a saved game remembers it."""

import re
from argparse import ArgumentTypeError
from contextlib import suppress
from typing import NamedTuple

from .. import Game, Stone

USUAL_LEVEL = 3

# The headers that name each colour's player.
_SGF_NAMES = {"black": "PB", "white": "PW"}
_PSQ_NAMES = {"black": "Engine1", "white": "Engine2"}
_SIGNATURE = re.compile(r"(?:^|, )queens_rs level ([1-4](?:\.[0-9]+)?|5)\Z")


def other(stone: Stone) -> Stone:
    return Stone.WHITE if stone == Stone.BLACK else Stone.BLACK


def parse_level(text: str) -> float:
    with suppress(ValueError):
        if 1 <= (level := float(text)) <= 5:
            return int(level) if level.is_integer() else level
    raise ArgumentTypeError(f"invalid choice: {text!r} (a level is a number from 1 to 5)")


class Opponent(NamedTuple):
    colour: str
    level: float

    def sign(self, game: Game, path: str) -> None:
        """Name it in the headers for that file, after any player whose game it has taken over."""
        is_psq = path.lower().endswith(".psq")
        header = (_PSQ_NAMES if is_psq else _SGF_NAMES)[self.colour]
        names = game.headers.get(header), f"queens_rs level {self.level}"
        game.headers[header] = ", ".join(filter(None, names))
        if is_psq:  # A PSQ file holds two names or none.
            for header in _PSQ_NAMES.values():
                game.headers.setdefault(header, "Human")


def take_opponent(game: Game) -> Opponent | None:
    """Remove a signature from the headers, and say whose it was."""
    for colour, header in [*_SGF_NAMES.items(), *_PSQ_NAMES.items()]:
        if signature := _SIGNATURE.search(game.headers.get(header, "")):
            game.headers[header] = game.headers[header][: signature.start()]
            if not game.headers[header]:
                del game.headers[header]
            return Opponent(colour, parse_level(signature[1]))
    return None
