"""`SolutionList`, against the list that it stands for."""

import copy
import pickle
import random
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boards import lopsided, puzzles, unique_puzzle
from processes import needs_threads
from queens_rs import SolutionList, count, queens, solutions, solve
from queens_rs._queens import ranking

BOUNDS = st.none() | st.integers(-100, 100)


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except (IndexError, TypeError, ValueError) as error:
        return type(error)


def assert_same(boards, expected, ranks):
    assert len(boards) == len(expected)
    assert [boards[rank] for rank in ranks] == [expected[rank] for rank in ranks]
    assert [boards.index(expected[rank]) for rank in ranks] == list(ranks)


@pytest.fixture
def _always_counting(monkeypatch):
    """Small boards are counted too, down to blocks of a single solution."""
    monkeypatch.setattr(ranking.Table, "MAX_SIZE", 0)
    monkeypatch.setattr(ranking, "_CELLS_IN_A_BLOCK", 0)
    monkeypatch.setattr(ranking, "_MAX_TABLE_BYTES", 0)
    monkeypatch.setattr(ranking, "_FORKS_KEPT", 16)


@pytest.mark.parametrize("num", range(-1, 13))
def test_every_index_of_an_empty_board(num):
    expected = list(queens(num))
    assert_same(SolutionList(num), expected, range(len(expected)))
    assert list(SolutionList(num)) == expected == list(reversed(SolutionList(num)))[::-1]


@pytest.mark.usefixtures("_always_counting")
@pytest.mark.parametrize("num", range(1, 11))
@pytest.mark.parametrize("constraints", [{}, {"blocked": [(0, 0)]}, {"fixed": {0: 0}}])
def test_every_index_by_counting(num, constraints):
    expected = list(solutions(num, **constraints))
    ranks = random.Random(num).sample(range(len(expected)), len(expected))
    assert_same(SolutionList(num, **constraints), expected, ranks)
    boards = SolutionList(num, **constraints)
    assert [boards.index(expected[rank]) for rank in ranks] == ranks


@pytest.mark.parametrize(
    ("num", "constraints"),
    [
        (13, {}),
        (14, {"fixed": {1: 5}, "blocked": [(0, 2), (2, 2), (13, 0)]}),
        (15, {"fixed": {0: 7, 14: 3}}),
        (42, {"blocked": lopsided("mixed", 0)["blocked"]}),
        (100, {"fixed": unique_puzzle(100, 1)[1]}),
    ],
)
def test_every_index_of_larger_boards(num, constraints):
    expected = list(solutions(num, **constraints))
    boards = SolutionList(num, **constraints)
    assert_same(boards, expected, random.Random(0).choices(range(len(expected)), k=50))
    assert boards[:] == expected == list(reversed(boards))[::-1]


@pytest.mark.parametrize(("num", "constraints"), [(17, {}), (18, {"fixed": {9: 3}})])
def test_a_large_board_agrees_with_its_neighbours(num, constraints):
    boards = SolutionList(num, **constraints)
    assert len(boards) == count(num, **constraints)
    rank = len(boards) * 5 // 7
    solution = boards[rank]
    prefix = dict(enumerate(solution[:4])) | constraints.get("fixed", {})
    later = (other for other in solutions(num, fixed=prefix) if other > solution)
    assert boards[rank + 1] == next(later)
    assert boards[:3] == list(islice(solutions(num, **constraints), 3))
    assert boards.index(solution) == rank


@pytest.mark.parametrize(("num", "fixed"), [(13, ()), (300, solve(300, seed=1)[:-16])])
def test_many_draws_end_in_a_table(num, fixed, monkeypatch):
    boards, expected = SolutionList(num, fixed=fixed), list(solutions(num, fixed=fixed))
    monkeypatch.setattr(ranking, "_CELLS_PER_SECOND", 0)
    assert (boards[-1], boards._ranking._table) == (expected[-1], None)
    monkeypatch.setattr(ranking, "_CELLS_PER_SECOND", 1e30)
    assert_same(boards, expected, range(0, len(expected), len(expected) // 100 + 1))
    assert boards._ranking._table


@given(puzzles(), st.integers(-100, 100), BOUNDS, BOUNDS, BOUNDS)
def test_indices_and_slices_act_as_a_lists_do(puzzle, index, start, stop, step):
    num, fixed, blocked = puzzle
    boards = SolutionList(num, fixed=fixed, blocked=blocked)
    expected = list(solutions(num, fixed=fixed, blocked=blocked))
    for key in index, slice(start, stop, step), 10**30, "1", 1.0, None, slice(1.0), True:
        assert outcome(boards.__getitem__, key) == outcome(expected.__getitem__, key)
    for solution in islice(queens(num), 5):
        assert (solution in boards) == (solution in expected)
        arguments = solution, start, stop
        assert outcome(boards.index, *arguments) == outcome(expected.index, *arguments)


@pytest.mark.parametrize(
    "value",
    [
        (1, 3, 0, 2),
        (True, 3.0, 0, 2),
        [1, 3, 0, 2],
        (1, 3, 0),
        (1, 3, 0, -2),
        (0, 1, 2, 3),
        (1, 3, 0, None),
        "1302",
        (),
        None,
    ],
)
@pytest.mark.parametrize("num", [0, 4])
def test_a_value_is_found_exactly_if_a_list_would_find_it(num, value):
    boards, expected = SolutionList(num), list(queens(num))
    assert (value in boards, boards.count(value)) == (value in expected, expected.count(value))
    assert outcome(boards.index, value) == outcome(expected.index, value)


def test_it_draws_the_textbooks_board():
    assert isinstance(SolutionList(), Sequence)
    for seed in range(20):
        drawn = random.Random(seed).choice(SolutionList(8))
        assert drawn == random.Random(seed).choice(list(queens(8)))


def test_making_iterating_and_looking_up_take_no_count():
    boards = SolutionList(40)
    assert next(iter(boards)) == next(queens(40))
    assert next(queens(40)) in boards
    assert (bool(boards), bool(SolutionList(3))) == (True, False)
    with pytest.raises(ValueError, match="at most 32 rows"):
        len(boards)


def test_a_slice_that_cannot_fit_is_refused(monkeypatch):
    monkeypatch.setattr("queens_rs._solution_list.has_room_for", lambda size: size < 10**9)
    boards = SolutionList(16)
    with pytest.raises(MemoryError, match="one at a time"):
        boards[:]
    assert len(boards[:: 10**7]) == 2


@pytest.mark.parametrize(
    "arguments", [{"num": "8"}, {"threads": 0}, {"fixed": {8: 0}}, {"blocked": [(0, 8)]}]
)
def test_bad_arguments_fail_as_they_do_for_count(arguments):
    error = outcome(lambda: count(**arguments))
    with pytest.raises(error):
        SolutionList(**arguments)


def test_it_shows_and_pickles_its_arguments():
    boards = SolutionList(13, fixed={3: 1}, blocked=iter([(5, 5)]), threads=1)
    unused = pickle.dumps(boards)
    shown = "SolutionList(13, fixed=[(3, 1)], blocked=[(5, 5)], threads=1)"
    assert boards[7] == pickle.loads(unused)[7] == copy.deepcopy(boards)[7]
    assert (pickle.dumps(boards), repr(boards)) == (unused, shown)
    assert repr(pickle.loads(pickle.dumps(SolutionList(), 0))) == "SolutionList(8)"


@pytest.mark.parametrize("counts_before", range(5))
def test_it_is_usable_after_ctrl_c_in_any_count(monkeypatch, counts_before):
    boards, real, calls = SolutionList(14), ranking.Ranking._count, iter(range(100))

    def interrupted(self, jobs):
        if next(calls) == counts_before:
            raise KeyboardInterrupt
        return real(self, jobs)

    monkeypatch.setattr(ranking.Ranking, "_count", interrupted)
    with pytest.raises(KeyboardInterrupt):
        boards[100_000]
    assert boards[100_000] == next(islice(queens(14), 100_000, None))


@needs_threads
def test_threads_can_share_one():
    boards, expected = SolutionList(13), list(queens(13))
    ranks = random.Random(0).choices(range(len(expected)), k=300)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(boards.__getitem__, ranks)) == [expected[rank] for rank in ranks]


SMALL_LISTS = st.builds(
    SolutionList,
    st.integers(4, 6),
    **dict.fromkeys(
        ["fixed", "blocked"], st.lists(st.tuples(*[st.integers(0, 3)] * 2), max_size=2)
    ),
)


@given(SMALL_LISTS, SMALL_LISTS)
def test_two_are_equal_if_their_items_are(ours, theirs):
    assert (ours == theirs) == (list(ours) == list(theirs)) == (len({ours, theirs}) == 1)
    assert ours != list(ours)


def test_equality_and_truth_need_no_count():
    assert SolutionList(64) == SolutionList(64) != SolutionList(64, blocked=[(0, 63)])
    assert SolutionList(64)
