"""The textbook search, one step at a time."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, SupportsIndex

from .._native import board_size, conflict
from .hints import State


class Step(NamedTuple):
    """What the search did at (`row`, `col`), and the queens' columns afterwards."""

    kind: Literal["reject", "place", "solution", "remove"]
    row: int
    col: int
    state: tuple[int, ...]


def trace(num: SupportsIndex = 8, state: State = ()) -> Iterator[Step]:
    """Lazily yield the steps of the search behind `queens(num, state)`, in its order.

    Each square tried is a "reject" or a "place". A "place" in the last row is followed by a
    "solution", and every "place" in the end by its "remove". A step's state includes `state`.

    >>> [step.kind for step in trace(1)]
    ['place', 'solution', 'remove']
    """
    num = board_size("num", num)
    if len(state) >= num:
        return iter(())
    return _steps(num, tuple(state[row] for row in range(len(state))))


def _steps(num: int, state: tuple[Any, ...]) -> Iterator[Step]:
    # A loop, because recursion would overflow the stack on a tall board.
    first_row, col = len(state), 0
    while col < num or len(state) > first_row:
        row = len(state)
        if col == num:
            state, col = state[:-1], state[-1]
            yield Step("remove", row - 1, col, state)
            col += 1
        elif conflict(state, col):
            yield Step("reject", row, col, state)
            col += 1
        else:
            state = (*state, col)
            yield Step("place", row, col, state)
            if len(state) == num:
                yield Step("solution", row, col, state)
            col = num if len(state) == num else 0
