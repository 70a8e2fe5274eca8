"""The textbook's answers below a state that holds more than plain integers, such as floats."""

import math
from collections.abc import Iterator
from numbers import Real
from operator import index
from typing import Any

from .._hints import Batches, State
from .._native import MAX_SEARCH_SIZE, Listing, conflict

# A column from which a queen attacks no square of any board.
_FAR_AWAY = 2 * MAX_SEARCH_SIZE + 1


def batches_below(num: int, state: State) -> Batches:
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
        return ()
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
