"""Boards on which the search that looks best would take minutes or years, and another a moment."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from boards import blocks, corner, images, lattice, open_squares, spoiled_solutions
from checkpoints import first_report
from processes import needs_threads
from queens_rs import count, is_solution, solutions, solve
from queens_rs._native import Jobs, Problem


def backtrack(board):
    """Every solution, by plain backtracking from the top."""
    rows = [[] for _ in range(board["num"])]
    for row, col in open_squares(**board):
        rows[row].append(col)

    def extend(cols, taken):
        row = len(cols)
        if row == len(rows):
            yield cols
            return
        for col in rows[row]:
            lines = {(0, col), (1, row + col), (2, row - col)}
            if taken.isdisjoint(lines):
                yield from extend((*cols, col), taken | lines)

    return extend((), frozenset())


def test_blocks_are_listed_as_by_plain_backtracking():
    board = blocks(60, 5)
    assert list(islice(solutions(**board), 50)) == list(islice(backtrack(board), 50))


def test_every_image_of_blocks_has_a_first_solution():
    for board in images(**blocks(20, 7)):
        assert is_solution(next(solutions(**board)), blocked=board["blocked"])


def test_an_open_board_with_a_hard_corner_has_a_first_solution():
    board = corner(32, 8)
    found = list(islice(solutions(**board), 2000))
    assert found == sorted(set(found))
    assert is_solution(found[0], blocked=board["blocked"])
    for row in range(6):
        earlier = [(row, col) for col in range(found[0][row], 32)]
        assert (
            solve(32, fixed=dict(enumerate(found[0][:row])), blocked=board["blocked"] + earlier)
            is None
        )


@pytest.mark.parametrize("threads", [1, 3])
def test_a_count_ends_once_there_is_provably_no_solution(threads, tmp_path):
    board, reports = spoiled_solutions(500, seed=0), []
    assert solve(**board) is None
    options = {"threads": threads, "checkpoint": tmp_path / "count.json"}
    assert count(**board, **options, progress=lambda *report: reports.append(report)) == 0
    assert reports[-1][0] == reports[-1][1] > 1
    assert first_report(**board, **options) == reports[-1]


def test_a_solver_that_finds_a_solution_leaves_the_count_whole():
    board = spoiled_solutions(250, solutions=2)
    planted = set(enumerate(solve(250, seed=1)))
    board["blocked"] = [square for square in board["blocked"] if square not in planted]
    assert count(**board) == sum(1 for _ in solutions(**board)) > 0


@needs_threads
def test_an_executor_counts_a_board_that_has_no_solution():
    with ThreadPoolExecutor(2) as pool:
        assert count(**spoiled_solutions(300), executor=pool) == 0


def is_refused(num, fixed, blocked):
    try:
        Jobs(Problem(num, fixed, blocked, False))
    except ValueError:
        return True
    return False


def test_all_images_of_a_board_are_refused_or_none():
    answers = [{is_refused(**it) for it in images(**lattice(num))} for num in range(35, 60, 5)]
    assert all(len(each) == 1 for each in answers)
    assert (answers[0], answers[-1]) == ({False}, {True})
