import json
import threading
from unittest.mock import ANY

import pytest
from hypothesis import given

import reference
from arrays import np
from boards import doubling, puzzles, tight_below
from processes import linux_only, posix_only, run_python
from queens_rs import count, queens
from queens_rs._native import Jobs, Problem, simd_names, use_simd


@pytest.mark.parametrize("num", range(-1, 14))
def test_equals_the_length_of_the_list(num):
    assert count(num) == len(list(queens(num)))


@pytest.mark.parametrize("num", range(-1, 10))
def test_unique_equals_the_reference(num):
    assert count(num, unique=True) == len(reference.unique(num))


def test_published_counts(data):
    known = json.loads((data / "known_values.json").read_text())
    for num in range(1, 18):
        assert count(num) == known["total"][str(num)]
        assert count(num, unique=True) == known["unique"][str(num)]


@given(puzzles())
def test_constraints_equal_filtering(puzzle):
    num, fixed, blocked = puzzle
    expected = len(reference.constrained(num, fixed, blocked))
    assert count(num, fixed=iter(fixed), blocked=np.array(blocked)) == expected


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_split_constrained_counts_add_up(threads):
    assert Jobs(Problem(15, {7: 3}, (), False)).job_count > 7
    by_column = [count(15, fixed={7: col}, threads=threads) for col in range(15)]
    assert sum(by_column) == 2279184  # OEIS A000170
    assert count(15, blocked=[(7, 3)], threads=threads) == sum(by_column) - by_column[3]


@pytest.mark.parametrize(("num", "free"), [(31, 19), (61, 24), (101, 26), (100_003, 5)])
def test_wide_boards_with_few_free_rows(num, free):
    prefix = doubling(num)[:-free]
    assert count(num, fixed=enumerate(prefix)) == sum(1 for _ in queens(num, prefix)) > 0


def test_a_large_board_with_a_small_tree():
    open_cols = [{2 * row % 31, 3 * row % 31} for row in range(31)]
    blocked = [(row, col) for row in range(31) for col in range(31) if col not in open_cols[row]]
    assert count(31, blocked=blocked) == 2


def test_clashing_queens_give_zero_at_any_size():
    assert count(100, fixed={0: 0, 1: 1}) == count(100, fixed={0: 0}, blocked=[(0, 0)]) == 0


@pytest.mark.parametrize(("num", "blocked"), [(17, ()), (19, ()), (17, [(0, 0)]), (19, [(0, 0)])])
def test_every_instruction_set_gives_each_job_the_same_count(num, blocked):
    jobs, counts = Jobs(Problem(num, (), blocked, False)), set()
    for name in reversed(simd_names()):
        use_simd(name)
        counts.add(jobs.run(0, 5, 1))
    assert len(counts) == 1
    assert counts != {0}


@pytest.mark.parametrize(
    ("num", "fixed", "blocked", "split"),
    [
        (15, (), (), 1),
        (16, (), (), 2),
        (17, (), (), 2),
        (18, (), (), 5),
        (23, (), (), 5),
        (24, (), (), 7),
        (32, (), (), 7),
        (15, (), [(0, 0)], 1),
        (16, (), [(0, 0)], 4),
        (21, (), [(0, 0)], 5),
        (27, {0: 0}, (), 7),
        (32, {0: 0}, (), 7),
        (33, {0: 0}, (), 1),
        (22, (0, 2, 4, 1, 3), (), 1),
        (20, (), [(r, c) for r in range(20) for c in range(20) if (r * r + 3 * c) % 7 < 4], 3),
        (24, (), tight_below(24, 14), 6),
        (36, (), tight_below(36, 20), 6),
    ],
)
def test_each_board_gets_its_quickest_split(num, fixed, blocked, split):
    assert Jobs(Problem(num, fixed, blocked, False)).split == split


@pytest.mark.parametrize(
    ("num", "constraints", "total"),
    [
        (17, {"blocked": [(3, 5)]}, 90025341),
        (19, {"fixed": {0: 0}}, 121956044),
        (18, {"fixed": {2: 5}, "blocked": [(0, 0), (9, 9)]}, 36932875),
    ],
)
def test_large_constrained_boards_count_what_the_kernel_did(num, constraints, total):
    assert count(num, **constraints) == total


@pytest.mark.parametrize(("num", "row"), [(16, 0), (17, 8), (17, 12)])
def test_constrained_joins_add_up(num, row):
    def by_joins(fixed, blocked):
        jobs = Jobs.rebuild(Problem(num, fixed, blocked, False), 4, ANY)
        return jobs.run(0, jobs.job_count, None)

    by_column = [by_joins({row: col}, ()) for col in range(num)]
    assert sum(by_column) == by_column[8] + by_joins((), [(row, 8)]) == count(num)


@pytest.mark.parametrize(
    ("num", "total", "unique"), [(16, 14772512, 1846955), (17, 95815104, 11977939)]
)
def test_counts_by_joins(num, total, unique):
    """OEIS A000170 and A002562."""
    assert (count(num), count(num, unique=True)) == (total, unique)
    assert count(num, unique=True, threads=3, progress=lambda *_: None) == unique


def test_counts_by_colours():
    """OEIS A000170 and A002562."""
    assert (count(19), count(18, unique=True)) == (4968057848, 83263591)


@pytest.mark.parametrize("num", [0, 8, 16])
def test_progress_runs_from_nothing_to_all(num):
    calls = []
    assert count(num, progress=lambda *call: calls.append(call)) == count(num)
    total = calls[0][1]
    assert calls == sorted(calls)
    assert (calls[0], calls[-1]) == ((0, total), (total, total))


def test_progress_bar(capsys):
    threads = threading.active_count()
    assert count(14, progress=True) == 365596
    assert "100%" in capsys.readouterr().err
    assert threading.active_count() == threads


@pytest.mark.parametrize("stream", ["None", "open(os.devnull)", "closed"])
def test_a_bar_needs_no_stderr_and_leaves_multiprocessing_alone(stream):
    code = f"""
        import multiprocessing, os, sys, queens_rs
        with open(os.devnull, "w") as closed:
            pass
        sys.stderr = {stream}
        print(queens_rs.count(12, progress=True))
        sys.stderr = sys.__stderr__
        multiprocessing.set_start_method("spawn")
    """
    assert run_python(code) == "14200\n"


@linux_only
def test_an_error_in_progress_stops_every_thread():
    code = """
        import os, time, queens_rs
        before = set(os.listdir("/proc/self/task"))  # An emulator has threads of its own.
        try:
            queens_rs.count(21, threads=4, progress=lambda done, total: done and 1 / 0)
        except ZeroDivisionError:
            time.sleep(0.2)
            print(set(os.listdir("/proc/self/task")) == before)
    """
    assert run_python(code) == "True\n"


def test_a_count_inside_a_progress_callback():
    inner = set()
    assert count(17, progress=lambda *_: inner.add(count(9))) == 95815104
    assert inner == {352}


@posix_only
def test_works_in_a_child_forked_after_a_count():
    code = """
        import os, warnings, queens_rs
        warnings.simplefilter("ignore")
        queens_rs.count(15, threads=2)
        if os.fork():
            os.wait()
        else:
            print(queens_rs.count(15, threads=2))
    """
    assert run_python(code) == "2279184\n"
