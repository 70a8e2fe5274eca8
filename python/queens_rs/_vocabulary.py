"""What the engine reports."""

import math
from typing import NamedTuple

from .enums import Stone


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


# A pickle names the module of a class, so that must be the one that will never move.
Analysis.__module__ = Review.__module__ = "queens_rs"
