"""Hypothesis strategies that several test files share."""

from hypothesis import strategies as st


@st.composite
def puzzles(draw):
    """`(num, fixed, blocked)` on a small board, solvable about half the time."""
    num = draw(st.integers(1, 9))
    squares = st.tuples(st.integers(0, num - 1), st.integers(0, num - 1))
    return num, draw(st.lists(squares, max_size=2)), draw(st.lists(squares, max_size=4 * num))
