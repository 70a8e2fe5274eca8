"""`solutions`, `solutions_array` and `trace`."""

import pickle
import sys
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
from arrays import np
from boards import doubling, puzzles
from queens_rs import Step, count, queens, solutions, solutions_array, solve, trace
from queens_rs._native import Problem


def assert_both_list(expected, num, **options):
    assert list(solutions(num, **options)) == expected
    array = solutions_array(num, **options)
    assert (array.dtype, array.shape) == (np.int64, (len(expected), max(num, 0)))
    assert list(map(tuple, array.tolist())) == expected


@given(puzzles())
def test_equal_the_filtered_reference(puzzle):
    num, fixed, blocked = puzzle
    assert_both_list(reference.constrained(*puzzle), num, fixed=fixed, blocked=blocked)


@pytest.mark.parametrize("num", range(-1, 10))
def test_unique_keeps_the_least_of_each_class(num):
    assert_both_list(reference.unique(num), num, unique=True)


def test_many_batches():
    assert_both_list(list(queens(12)), 12)
    assert len(solutions_array(13, unique=True)) == 9233  # OEIS A002562


@pytest.mark.parametrize("num", [31, 61, 253])
def test_wide_boards(num):
    solution = doubling(num)
    expected = [solution[:-9] + rest for rest in reference.queens(num, solution[:-9])]
    assert_both_list(expected, num, fixed=dict(enumerate(solution[:-9])))
    assert_both_list([solution], num, fixed=dict(enumerate(solution)))


def test_arithmetic_on_an_array_does_not_wrap_round():
    assert (solutions_array(13) ** 2).mean() == 50


def test_the_type_of_an_array_must_hold_its_columns():
    def of(num, dtype):
        return solutions_array(num, fixed=solve(num), dtype=dtype)

    for num, dtype in (128, "int8"), (256, np.uint8), (256, float), (256, "f2"), (8, ">i2"):
        assert (of(num, dtype).dtype, of(num, dtype).tolist()) == (dtype, [list(solve(num))])
    for num, dtype in (129, "int8"), (8, bool), (8, str):
        with pytest.raises(
            ValueError, match=f"dtype must be a type of number that holds {num - 1}"
        ):
            of(num, dtype)


def test_is_lazy():
    assert list(islice(solutions(24), 5)) == list(islice(queens(24), 5))


@pytest.mark.parametrize("function", [count, solutions, solutions_array])
@pytest.mark.parametrize("name", ["fixed", "blocked"])
def test_unique_takes_no_constraints(function, name):
    with pytest.raises(ValueError, match="unique"):
        function(8, unique=True, **{name: [(0, 0)]})


def test_missing_numpy_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    with pytest.raises(ImportError, match="pip install numpy"):
        solutions_array(4)


@given(st.integers(-1, 6), st.lists(st.integers(-1, 6), max_size=3).map(tuple))
def test_trace_follows_the_textbook(num, state):
    steps = list(trace(num, state))
    assert steps == list(reference.trace(num, state))
    found = [step.state[len(state) :] for step in steps if step.kind == "solution"]
    assert found == list(queens(num, state))


@pytest.mark.parametrize("state", [(1.0,), (0.5, 3), (10**30,), (True,)])
def test_trace_keeps_a_state_of_any_numbers(state):
    steps = list(trace(5, state))
    assert steps == list(reference.trace(5, state))
    assert {(type(step), type(step.state[0])) for step in steps} == {(Step, type(state[0]))}
    assert len(set(steps)) == len(set(map(tuple, steps)) | set(steps))


def test_trace_is_lazy_and_needs_no_stack():
    assert next(trace(10**6)) == ("place", 0, 0, (0,))
    state = doubling(2003)[:-1]
    assert next(step for step in trace(2003, state) if step.kind != "reject").col == 2001


@given(puzzles())
def test_a_problem_pickles_whole_even_if_its_queens_clash(puzzle):
    num, fixed, blocked = puzzle
    twin = pickle.loads(pickle.dumps(Problem(num, iter(fixed), iter(blocked), False)))
    assert (twin.num, twin.unique) == (num, False)
    assert [list(twin.fixed), list(twin.blocked)] == [sorted(set(fixed)), sorted(set(blocked))]


def test_differences_of_columns_are_signed():
    assert np.diff(solutions_array(4)).tolist() == [[2, -3, 2], [-2, 3, -2]]
