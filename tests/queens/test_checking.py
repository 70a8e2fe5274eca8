"""`is_solution`, `attacks` and `conflict_counts`."""

from itertools import islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
from arrays import if_numpy, np
from queens_rs import attacks, conflict_counts, is_solution, solve, to_svg


@pytest.mark.parametrize("num", range(6))
def test_is_solution_on_every_small_placement(num):
    for cols in product(range(-1, num + 1), repeat=num):
        assert is_solution(cols) is reference.is_solution(cols)


@pytest.mark.parametrize(
    "form",
    [
        list,
        iter,
        *if_numpy(lambda: [np.array, np.uint8]),
        enumerate,
        lambda cols: dict(enumerate(cols)),
    ],
)
def test_every_form_of_placement(form):
    assert is_solution(form((1, 3, 0, 2)))
    assert not is_solution(form((1, 3, 0, 0)))
    assert list(attacks(form((1, 3, 0, 0)))) == [((2, 0), (3, 0))]


def test_large_placements():
    board = list(solve(10**6, seed=1))
    assert is_solution(board)
    assert list(attacks(board)) == []
    board[5] = board[999_999]
    assert not is_solution(board)
    assert not is_solution([10**30])
    assert len(attacks([0] * 60_000)) == 60_000 * 59_999 // 2
    assert list(islice(attacks([0] * 10**6), 2)) == [((0, 0), (1, 0)), ((0, 0), (2, 0))]


@given(st.lists(st.integers(0, 9), max_size=9))
def test_attacks_among_rows(cols):
    pairs, expected = attacks(cols), reference.attacks(enumerate(cols))
    while expected:
        assert (len(pairs), bool(pairs), next(pairs)) == (len(expected), True, expected.pop(0))
    assert (len(pairs), bool(pairs), list(pairs)) == (0, False, [])


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5))))
def test_attacks_among_squares(squares):
    assert sorted(attacks(squares)) == reference.attacks(squares)
    assert len(attacks(squares)) == len(reference.attacks(squares))
    assert list(attacks(np.array(squares))) == list(attacks(squares))


@pytest.mark.parametrize("function", [is_solution, attacks])
@pytest.mark.parametrize("placement", [None, 4, [1.0], [0, "1"], "01", [0, (1, 1)], [(0, 0), 1]])
def test_wrong_types(function, placement):
    with pytest.raises(TypeError, match="placement"):
        function(placement)


def test_attacks_refuses_a_negative_square():
    with pytest.raises(ValueError, match="-1 in placement is off the board"):
        attacks([0, -1])


def test_queens_on_one_square_attack_each_other():
    assert len(attacks([(0, 0)] * 8)) == len(list(attacks([(0, 0)] * 8))) == 28
    assert to_svg([(0, 0)] * 8) == to_svg([(0, 0)])


@pytest.mark.parametrize(
    "constraint",
    [
        {"fixed": [0] + [None] * 7},
        {"fixed": {0: 0, 7: None}},
        {"fixed": ["Q..", "...", "..."]},
        {"blocked": [(1, 0)]},
        {"blocked": [(0, 1)]},
    ],
)
def test_a_board_is_as_large_as_its_constraints_show(constraint):
    assert is_solution((0,), **constraint) is False


@given(st.integers(1, 9).flatmap(lambda n: st.tuples(*[st.none() | st.integers(0, n - 1)] * n)))
def test_conflict_counts_equal_the_reference(cols):
    for row in range(len(cols)):
        others = [(r, col) for r, col in enumerate(cols) if col is not None and r != row]
        among_others = len(reference.attacks(others))
        expected = [
            len(reference.attacks([*others, (row, col)])) - among_others for col in range(len(cols))
        ]
        assert conflict_counts(cols, row) == conflict_counts(np.array(cols), row) == expected


def test_conflict_counts_take_linear_time():
    assert conflict_counts([0] * 10**6, 0) == [10**6 - 1] + [1] * (10**6 - 1)


@pytest.mark.parametrize(
    ("placement", "row", "error", "message"),
    [
        ([1, 0], 2, ValueError, "row must be from 0 and under 2, not 2"),
        ([1, 0], -1, ValueError, "row must be from 0"),
        ([], 0, ValueError, "under 0"),
        ([1, 3], 0, ValueError, "row 1, column 3 in placement is off the board"),
        ([0, -1], 0, ValueError, "write None"),
        ({0: 1}, 0, TypeError, "a column or None for each row"),
        ([0], 0.0, TypeError, "row must be an integer"),
    ],
)
def test_conflict_counts_refuses(placement, row, error, message):
    with pytest.raises(error, match=message):
        conflict_counts(placement, row)
