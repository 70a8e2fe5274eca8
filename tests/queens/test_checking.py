"""`is_solution` and `attacks`."""

from itertools import islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
from arrays import if_numpy, np
from queens_rs import attacks, is_solution, solve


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
