"""The textbook search, one step at a time."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from .._hints import Integer, State
from .._native import Trace, board_size


class Step(NamedTuple):
    """What the search did at (`row`, `col`), and the queens' columns afterwards."""

    kind: Literal["reject", "place", "solution", "remove"]
    row: int
    col: int
    state: tuple[int, ...]


# A pickle names the module of a class, so that must be the one that will never move.
Step.__module__ = "queens_rs"


def trace(num: Integer = 8, state: State = ()) -> Iterator[Step]:
    """Lazily yield the steps of the search behind `queens(num, state)`, in its order.

    Each square tried is a "reject" or a "place". A "place" in the last row is followed by a
    "solution", and every "place" in the end by its "remove". A step's state includes `state`.

    >>> [step.kind for step in trace(1)]
    ['place', 'solution', 'remove']
    """
    num = board_size("num", num)
    if len(state) >= num:
        return iter(())
    return Trace(num, tuple(state[row] for row in range(len(state))), Step)
