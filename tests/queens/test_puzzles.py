"""Tight and lopsided boards, on which a search row by row would never end."""

import random
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import islice, product

import pytest

import reference
from arrays import if_numpy, np
from boards import (
    LOPSIDED_KINDS,
    dead_boards,
    doubling,
    images,
    lopsided,
    lopsided_from_record,
    tight_below,
    unique_puzzle,
)
from processes import linux_only, needs_threads, run_python
from queens_rs import count, is_solution, queens, solutions, solutions_array


@pytest.mark.parametrize("num", [30, 60, 100, 200])
def test_a_puzzle_with_one_solution(num):
    solution, fixed = unique_puzzle(num, seed=num)
    assert list(solutions(num, fixed=fixed)) == [solution]
    assert count(num, fixed=fixed) == 1
    assert solutions_array(num, fixed=fixed).tolist() == [list(solution)]


@pytest.mark.parametrize("num", [18, 24, 32, 60, 100, 200])
@pytest.mark.parametrize("kind", dead_boards(8))
def test_dead_boards(num, kind):
    blocked = dead_boards(num)[kind]
    assert list(solutions(num, blocked=blocked)) == []
    assert count(num, blocked=blocked) == 0


@needs_threads
def test_a_count_by_reasoning_takes_checkpoints_and_executors(tmp_path):
    _, fixed = unique_puzzle(150, seed=1)
    with ThreadPoolExecutor(2) as pool:
        for _ in range(2):
            assert count(150, fixed=fixed, checkpoint=tmp_path / "count.json", executor=pool) == 1


@pytest.mark.parametrize("num", [34, 40, 200, 2800, 10**6])
def test_many_free_rows_that_would_take_too_long_are_refused(num):
    with pytest.raises(ValueError, match="32 rows"):
        count(num, fixed={0: 0})


@pytest.mark.parametrize("kind", LOPSIDED_KINDS)
def test_every_image_of_a_lopsided_board_has_as_many_solutions(kind):
    board = lopsided(kind, 1)
    found = list(solutions(**board))
    assert found == sorted(set(found)) != []
    constraints = {"fixed": board["fixed"], "blocked": board["blocked"]}
    assert all(is_solution(it, **constraints) for it in found[:: 1 + len(found) // 100])
    assert {count(**image) for image in images(**board)} == {len(found)}


def test_lopsided_boards_count_what_another_program_did(records):
    for record in records("lopsided_boards"):
        board = lopsided_from_record(record)
        assert count(**board) == record["count"]
        if board["num"] < 100:
            assert sum(1 for _ in solutions(**board)) == record["count"]


@needs_threads
def test_a_long_count_of_many_rows_has_jobs(tmp_path):
    board, reports = {"num": 36, "blocked": tight_below(36, 17)}, []
    total = count(**board, threads=1, progress=lambda *report: reports.append(report))
    assert reports[-1][0] == reports[-1][1] > 4
    assert count(**board, threads=3, checkpoint=tmp_path / "count.json") == total > 2**16
    assert sum(count(**board, fixed={0: col}) for col in range(36)) == total


@linux_only
def test_a_listing_keeps_only_the_free_rows_of_its_solutions():
    code = """
        import resource
        from boards import doubling
        from queens_rs import solutions
        num = 100_003
        rows = range(7, num, num // 13)
        fixed = [queen for queen in enumerate(doubling(num)) if queen[0] not in rows]
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + (40 << 20),) * 2)
        print(len(next(solutions(num, fixed=fixed))))
    """
    assert run_python(code) == "100003\n"


def test_a_dead_subtree_is_skipped_on_a_board_with_many_solutions():
    """The last row needs column 0, which is the first that the top row tries."""
    blocked = [(23, col) for col in range(1, 24)]
    first = list(islice(solutions(24, blocked=blocked), 300))
    assert first == list(islice(solutions(24, fixed={23: 0}), 300))


@pytest.mark.parametrize("seed", range(4))
def test_sparse_boards_are_listed_whole_and_in_order(seed):
    rng, num = random.Random(seed), 40
    squares = [(row, col) for row in range(num) for col in range(num)]
    planted = set(enumerate(doubling(num + 1)[1:]))
    blocked = [(r, c) for r, c in squares if rng.random() > 0.13 and (r, c + 1) not in planted]
    found = list(solutions(num, blocked=blocked))
    assert found == sorted(set(found)) != []
    assert all(is_solution(solution, blocked=blocked) for solution in found)
    transposed = solutions(num, blocked=[(col, row) for row, col in blocked])
    assert len(found) == len(list(transposed)) == count(num, blocked=blocked)


def test_a_long_prefix():
    solution = doubling(199)
    endings = list(queens(199, solution[:-34]))
    assert solution[-34:] in endings
    assert endings == sorted(endings)
    assert len(endings) == count(199, fixed=enumerate(solution[:-34]))


@pytest.mark.parametrize("kind", [float, *if_numpy(lambda: [np.float64, np.float32]), Fraction])
def test_whole_numbers_of_any_kind_are_a_prefix_like_any_other(kind):
    prefix = doubling(100_003)[:-5]
    assert list(queens(100_003, list(map(kind, prefix)))) == list(queens(100_003, prefix)) != []
    for state in (kind(1), kind(-1)), (kind(10**30),), (kind(2), 0.5):
        assert list(queens(6, state)) == list(reference.queens(6, state))


@pytest.mark.parametrize(
    ("num", "rows", "cols"),
    [(65, [0], []), (65, [], [0]), (101, [0, 50], [7]), (199, [3], [0, 9]), (601, [5], [])],
)
def test_a_few_wide_open_lines_on_a_tight_board(num, rows, cols):
    solution = doubling(num)
    squares = product(set(range(num)) - set(rows), set(range(num)) - set(cols))
    blocked = [(row, col) for row, col in squares if solution[row] != col]
    found = list(solutions(num, blocked=blocked))
    assert solution in found
    assert count(num, blocked=blocked) == len(found)
    assert len(found) == 1 or (rows and cols)
