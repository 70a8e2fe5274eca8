"""The classes that are defined in Python, and that the binding takes and gives.

Import them from `_native`. It keeps the first ones, should this package be imported a second time.
"""

import math
from enum import Enum
from typing import NamedTuple


class _Named(str, Enum):
    """A member is its value wherever it becomes text, as in Python 3.11's `StrEnum`."""

    def __str__(self) -> str:
        return str.__str__(self)


class Stone(_Named):
    """A stone or its player. It equals its name, 'black' or 'white', which can stand in for it."""

    BLACK = "black"
    WHITE = "white"


class Rule(_Named):
    """What counts as a win. It equals its lower-case name, which can stand in for it."""

    STANDARD = "standard"
    FREESTYLE = "freestyle"
    RENJU = "renju"
    CARO = "caro"


class IllegalMoveError(ValueError):
    """A move that the rules refuse. The message says why, and nothing has changed."""


class OffBoardError(IllegalMoveError, IndexError):
    """A point outside the board. Coordinates never wrap around."""


class RecordError(ValueError):
    """A record that cannot be read or written. The message names the file, place and cause."""

    # If the message advises an argument of `read_games`: the text before that argument, its name,
    # and the text after it. The command line has an option of the same name.
    _advice: tuple[str, str, str] | None = None

    @classmethod
    def _asking_for(cls, argument: str, fault: str, example: str = "") -> "RecordError":
        error = cls(f"{fault} pass {argument}={example}")
        error._advice = fault, argument, example
        return error


class Svg(str):
    """SVG text, which a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


def chance(score: int) -> float:
    """The expected share of the point: the logistic curve that the weights were fitted with."""
    return 0.5 + 0.5 * math.tanh(score / 400)


class Analysis(NamedTuple):
    """The engine's view of a position.

    Attributes:
        move: The best `(x, y)`, or None for a pass.
        score: For the side to move. At 200, its odds of winning are about three to one.
        win_in: The moves of both sides to a forced win that the search found, negative for a
            loss; or None. There may be a quicker win.
        line: The play that it expects from both sides, beginning with `move`. In a forced win
            or loss, it runs to the five.
        depth: The moves ahead that it searched. Forcing lines go much further.
        nodes: The positions that it looked at.
    """

    move: tuple[int, int] | None
    score: int
    win_in: int | None
    line: tuple[tuple[int, int], ...]
    depth: int
    nodes: int

    @property
    def chance(self) -> float:
        """The share of the point that the side to move can expect, from 0 to 1."""
        return chance(self.score)


class Review(NamedTuple):
    """The engine's view of one move of a game.

    Attributes:
        number: Which move it is, from 1.
        player: Who played it.
        move: The `(x, y)` that was played, or None for a pass.
        best: The engine's move, which is `move` unless it found a better one.
        before: The player's chance with `best`, from 0 to 1.
        after: The player's chance with `move`.
    """

    number: int
    player: Stone
    move: tuple[int, int] | None
    best: tuple[int, int] | None
    before: float
    after: float


# A pickle names the module of a class, so that must be one that will never move.
for _class in Stone, Rule, IllegalMoveError, OffBoardError, RecordError, Analysis, Review:
    _class.__module__ = "queens_rs"
Svg.__module__ = "queens_rs._native"
