"""What `Game.analyse` returns."""

from typing import NamedTuple


class Analysis(NamedTuple):
    """The engine's view of a position.

    Attributes:
        move: The best `(x, y)`, or None for a pass.
        score: For the side to move. At 200, its odds of winning are about three to one.
        win_in: The moves of both sides to a forced win that the search found, negative for a
            loss; or None.
        line: The play that it expects from both sides, beginning with `move`.
        depth: The moves ahead that it searched. Forcing lines go much further.
        nodes: The positions that it looked at.
    """

    move: tuple[int, int] | None
    score: int
    win_in: int | None
    line: tuple[tuple[int, int], ...]
    depth: int
    nodes: int
