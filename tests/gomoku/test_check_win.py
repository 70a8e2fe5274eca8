"""`check_win`, on every kind of grid."""

from collections import UserList
from enum import IntEnum
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reference
from arrays import Labelled, np
from queens_rs import OffBoardError, Rule, Stone, check_win

Player = IntEnum("Player", {"NONE": 0, "FIRST": 1, "SECOND": 2})


def drawn(marks, row=list, grid=list):
    return lambda cells: (grid([row([marks[cell] for cell in each]) for each in cells]), marks)


def array(marks, dtype=None, view=lambda grid: grid):
    return lambda cells: (view(np.array(drawn(marks)(cells)[0], dtype)), marks)


FORMS = {
    "numbers": drawn([0, 1, -1]),
    "large numbers": lambda cells: (
        [[cell + 10**30 for cell in each] for each in cells],
        [10**30 + cell for cell in range(3)],
    ),
    "floats for integers": lambda cells: ([list(map(float, each)) for each in cells], range(3)),
    "None and bools": drawn([None, True, False]),
    "the post's cells": drawn([reference.EMPTY, reference.BLACK, reference.WHITE]),
    "stones for names": lambda cells: (drawn([None, *Stone])(cells)[0], [None, "black", "white"]),
    "an enum": drawn(list(Player)),
    "tuples": drawn([0, 1, 2], tuple, tuple),
    "other sequences": drawn([0, 1, 2], UserList, UserList),
    "strings": drawn(".XO", "".join),
    "strings of every width": drawn(".●😀", "".join),
    "a tuple of strings": drawn("╋●○", "".join, tuple),
    "bytes": drawn([0, 1, 2], bytes),
    "arrays as rows": drawn([0, 1, 2], lambda each: np.array(each)),
    **{kind: array([0, 1, -1], kind) for kind in ["i1", "i2", "i4", "i8", ">i4", "f2", "f4", "f8"]},
    "unsigned": array([0, 255, 2**64 - 1], "u8"),
    "fractions": array([0.0, 0.1, 0.5], "f8"),
    "NumPy's marks": lambda cells: (np.array(cells, "f4"), np.arange(3, dtype="f4")),
    "letters": array(["", "●", "○"]),
    "words": array(["none", "black", "white"]),
    "objects": array([None, "black", 2], object),
    "columns first": array([0, 1, 2], view=lambda grid: np.asfortranarray(grid)),
    "backwards": array([0, 1, 2], view=lambda grid: grid[::-1, ::-1].copy()[::-1, ::-1]),
    "a matrix": array([0, 1, 2], view=lambda grid: grid.view(np.matrix)),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@settings(max_examples=25)
@given(*[st.integers(1, 7)] * 2, st.integers(1, 5), st.randoms(use_true_random=True))
def test_equals_the_reference(form, height, width, max_count, rng):
    cells = [rng.choices(range(3), [1, 5, 2], k=width) for _ in range(height)]
    grid, marks = form(cells)
    stones = {(j, i): cells[i][j] for i, j in product(range(height), range(width))}
    for (j, i), rule, mark in product(stones, ["standard", Rule.FREESTYLE], range(3)):
        wins = cells[i][j] == mark and bool(reference.winning_line(stones, (j, i), max_count, rule))
        assert check_win(grid, i, j, marks[mark], max_count=max_count, rule=rule) is wins


def test_by_default_exactly_five_wins():
    assert [check_win([[1] * length], 0, 0, 1) for length in (4, 5, 6)] == [False, True, False]


def test_an_array_means_what_numpy_takes_it_to():
    assert check_win(np.array([[0.0, -0.0, 0.0]]), np.int8(0), np.uint64(1), 0, max_count=3)
    assert check_win(np.array([[np.nan, 1, 1]]), 0, 1, True, max_count=2)
    assert not check_win(np.array([[np.nan]]), 0, 0, np.nan, max_count=1)
    assert not check_win(np.ma.array([[1] * 5], mask=[[0, 0, 0, 0, 1]]), 0, 0, 1)


def test_only_the_four_lines_are_read():
    class Untouchable:
        def __eq__(self, other):
            raise KeyError

    grid = [[1 if i == j else 0 for j in range(5)] for i in range(5)]
    grid[0][1] = Untouchable()
    assert check_win(grid, 2, 2, 1)
    with pytest.raises(KeyError):
        check_win(grid, 0, 0, 1)


@pytest.mark.parametrize("form", ["numbers", "strings", "tuples", "i8", "a matrix"])
@pytest.mark.parametrize("indices", [(-1, 0), (0, -1), (2, 0), (0, 3), (10**30, 0)])
def test_an_index_off_the_grid_never_wraps_round(form, indices):
    grid, marks = FORMS[form]([[1] * 3] * 2)
    with pytest.raises(OffBoardError, match=r"off the grid: . must be from 0 and under [23]"):
        check_win(grid, *indices, marks[1])


@pytest.mark.parametrize(
    ("grid", "options", "error", "message"),
    [
        ([[1, 1], [1]], {}, ValueError, r"rectangle, but grid\[0\] has 2 cells and grid\[1\] 1"),
        (["XX", "XXX"], {"mark": "X"}, ValueError, "rectangle"),
        ([1, 1], {}, TypeError, "a row of grid must be a sequence"),
        ("XX\nXX", {}, TypeError, "splitlines"),
        (None, {}, TypeError, "grid must be"),
        ({0: [1]}, {}, TypeError, "is a dict"),
        (Labelled([[1]]), {}, TypeError, "tolist"),
        ([], {}, OffBoardError, "under 0"),
        ([[1]], {"i": 0.0}, TypeError, "i must be an integer"),
        ([[1]], {"max_count": 0}, ValueError, "max_count must be from 1"),
        ([[1]], {"rule": "freestile"}, ValueError, "rule must be"),
        ([[1]], {"rule": "renju"}, ValueError, "both colours: use Board.from_rows"),
        ([[1]], {"rule": Rule.CARO}, ValueError, "both colours: use Board.from_rows"),
    ],
)
def test_bad_arguments(grid, options, error, message):
    with pytest.raises(error, match=message):
        check_win(grid, **{"i": 0, "j": 0, "mark": 1} | options)


def test_an_array_must_have_two_axes():
    with pytest.raises(ValueError, match="2 axes, not 3"):
        check_win(np.ones((2, 2, 1)), 0, 0, 1)
    with pytest.raises(TypeError, match="a row of grid"):
        check_win(np.ones(2), 0, 0, 1)


def test_a_grid_that_shrinks_meanwhile_is_an_error():
    class Vandal:
        def __eq__(self, other):
            grid.clear()
            return True

    grid = [[Vandal()] * 3] * 3
    with pytest.raises(IndexError):
        check_win(grid, 1, 1, 1)
