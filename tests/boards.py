"""Queens boards that several test files share."""

import random

from hypothesis import strategies as st


@st.composite
def puzzles(draw):
    """`(num, fixed, blocked)` on a small board, solvable about half the time."""
    num = draw(st.integers(1, 9))
    squares = st.tuples(st.integers(0, num - 1), st.integers(0, num - 1))
    return num, draw(st.lists(squares, max_size=2)), draw(st.lists(squares, max_size=4 * num))


def doubling(num):
    """A solution for any size that is prime to 6."""
    return tuple(2 * row % num for row in range(num))


def intractable():
    """`solve` arguments at the edge of solvability, on a board far too large to settle."""
    rng = random.Random(1)
    return {
        "num": 200,
        "blocked": [(r, c) for r in range(200) for c in range(200) if rng.random() > 0.039],
    }
