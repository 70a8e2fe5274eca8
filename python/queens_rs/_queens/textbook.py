"""The textbook's generators, over the native search."""

import math
from collections.abc import Generator, Iterator, Sequence
from numbers import Real
from operator import index
from typing import Any, SupportsIndex

from .._native import MAX_SEARCH_SIZE, Listing, board_size, conflict
from .hints import Solution, State

# A column from which a queen attacks no square of any board.
_FAR_AWAY = 2 * MAX_SEARCH_SIZE + 1


def queens(num: SupportsIndex = 8, state: State = ()) -> Generator[Solution, None, None]:
    """Yield every way to finish a `num` by `num` board, lazily and in lexicographic order.

    `state` holds the columns of the queens already in the top rows; it is not checked against
    itself. Each result holds the columns for the remaining rows.

    >>> list(queens(4))
    [(1, 3, 0, 2), (2, 0, 3, 1)]
    >>> list(queens(4, (1,)))
    [(3, 0, 2)]
    """
    for batch in _batches(board_size("num", num), state):
        # `yield from` would pass `send` on to the batch, which has none.
        for solution in batch:  # noqa: UP028
            yield solution


def queen(side_length: SupportsIndex, state: State = ()) -> Generator[Solution, None, None]:
    """`queens`, under the function and argument names that another common version of it uses."""
    yield from queens(board_size("side_length", side_length), state)


def _batches(num: int, state: State) -> Iterator[Sequence[Solution]]:
    if num == 0 or len(state) >= num:
        return iter(())
    prefix, odd_rows = [], []
    for row in range(len(state)):
        try:
            prefix.append(index(state[row]))
        except TypeError:
            if _acts_as_an_integer(state[row]):
                prefix.append(int(state[row]))
            else:
                prefix.append(_FAR_AWAY)
                odd_rows.append(row)
    # The original never looks at a value that earlier rows make irrelevant, even a string.
    if odd_rows and all(conflict(state, col) for col in range(num)):
        return iter(())
    blocked = (square for row in odd_rows for square in _attacked_squares(num, state, row))
    return Listing.below(num, prefix, blocked)


def _acts_as_an_integer(value: Any) -> bool:
    """Whether it is whole, and subtracts exactly across any board, as a 16-bit float does not."""
    is_precise = isinstance(value, Real) and getattr(value, "itemsize", 8) >= 4
    return is_precise and abs(value) < math.inf and bool(value == int(value))


def _attacked_squares(num: int, state: State, row: int) -> Iterator[tuple[int, int]]:
    """The squares below `state` that its non-integer at `row` attacks, by its own arithmetic."""
    nearest, height = len(state) - row, num - len(state)
    for col in range(num):
        offset = abs(state[row] - col)
        if offset == 0:
            yield from ((below, col) for below in range(height))
        # A decimal NaN, which is unequal to itself, refuses to be ordered.
        elif offset == offset and nearest <= offset < nearest + height and offset == int(offset):
            yield int(offset) - nearest, col
