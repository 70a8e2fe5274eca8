"""The drop-in functions against the originals."""

import io
import os
import subprocess
import sys
from argparse import Namespace
from contextlib import redirect_stdout
from itertools import combinations
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

import posts
import queens_rs
import reference
from harness import baseline, best_times, heading, row, timed

GOMOKU_CALLS = [
    'repeatBoad("5", "6")',
    "repeatBoad(5, 6)",
    "hengxian(3, 3)",
    "zongxiang(3, 3)",
    "duijiao(3, 3)",
    "xiexian_down(3, 3)",
    "xiexian_up(3, 3)",
    "sucess_failure(3, 3)",
    "printBoard()",
    'board[3][3] = " ●  "',
]
STONES = 'initBorad()\nfor at in 2, 3: board[3][at] = board[at][3] = " ●  "'
# Ten moves, of which one is refused and the last wins.
MOVES = ["4,4", "1,1", "5,4", "2,7", "4,4", "3,4", "7,2", "6,4", "6,6", "2,4"]


@numba.njit
def _numba_solutions(num: int, found: Any) -> int:
    """Iterative bitmask backtracking into the rows of `found`."""
    stack, cols = np.zeros((num, 4), np.int64), np.zeros(num, np.uint8)
    free = untried = (1 << num) - 1
    right = left = depth = total = 0
    while untried or depth:
        if not untried:
            depth -= 1
            free, right = stack[depth, 0], stack[depth, 1]
            left, untried = stack[depth, 2], stack[depth, 3]
            continue
        queen = untried & -untried
        untried ^= queen
        cols[depth] = trailing_zeros(queen)
        if free == queen:
            for row_index in range(num):
                found[total, row_index] = cols[row_index]
            total += 1
            continue
        stack[depth, 0], stack[depth, 1] = free, right
        stack[depth, 2], stack[depth, 3] = left, untried
        depth += 1
        free, right, left = free ^ queen, (right | queen) << 1, (left | queen) >> 1
        untried = free & ~(right | left)
    return total


def _numba_queens(num: int, capacity: int) -> list[tuple[int, ...]]:
    found = np.empty((capacity, num), np.uint8)
    return list(map(tuple, found[: _numba_solutions(num, found)].tolist()))


def _listing() -> None:
    solutions = list(queens_rs.queens(12))
    assert _numba_queens(12, len(solutions)) == solutions
    scope = {
        "queens": queens_rs.queens,
        "reference": reference,
        "numba_queens": _numba_queens,
        "lists": [list(solution) for solution in solutions],
    }
    ours, tuples, compiled = best_times(
        "list(queens(12))", "list(map(tuple, lists))", "numba_queens(12, len(lists))", scope=scope
    )
    (original,) = best_times("list(reference.queens(12))", scope=scope, rounds=2)
    row("`list(queens(12))`", ours, "the reference", original)
    row("`list(queens(12))`", ours, "CPython making the same tuples from lists", tuples)
    row("`list(queens(12))`", ours, "a numba bitmask solver", compiled)
    ours, original = best_times("list(queens(8))", "list(reference.queens(8))", scope=scope)
    row("`list(queens(8))`", ours, "the reference", original)

    (ours,) = best_times("next(queens(30))", scope=scope)
    answer, scalar = min(baseline("first", 30) for _ in range(3))
    assert tuple(answer) == next(queens_rs.queens(30))
    row("`next(queens(30))`", ours, "scalar bitmask backtracking in Rust", scalar)


def _single_calls() -> None:
    scope = {"ours": queens_rs.conflict, "theirs": reference.conflict}
    calls = (f"{name}((0, 4, 7, 5, 2, 6, 1), 3)" for name in scope)
    ours, original = best_times(*calls, scope=scope)
    row("`conflict`, all of 7 rows", ours, "the reference", original)

    scope = {"attacks": queens_rs.attacks, "combinations": combinations, "cols": [0, 4, 7, 5] * 2}
    pairs = "sum(abs(a - b) in (0, j - i) for (i, a), (j, b) in combinations(enumerate(cols), 2))"
    ours, plain = best_times("len(attacks(cols))", pairs, scope=scope)
    row("`len(attacks(cols))`, 8 rows", ours, "a sum over the pairs in Python", plain)

    board, post = queens_rs.Board(15), reference.PostBoard(15)
    for x, y in (8, 8), (7, 8), (9, 8), (8, 7), (9, 9), (10, 10), (7, 9), (3, 4):
        board.place(x, y)
        post.cells[y - 1][x - 1] = reference.BLACK
    scope = {"board": board, "post": post}
    ours, original = best_times("board.check_win(8, 8)", "post.any_line_wins(7, 7)", scope=scope)
    row("`check_win`, 15x15", ours, "the reference's four line checks", original)


def _script(*parts: str) -> dict[str, Any]:
    script: dict[str, Any] = {"__name__": "__main__"}
    exec("\n".join(parts), script)
    return script


def _times(statement: str, scripts: list[dict[str, Any]]) -> list[float]:
    """The scripts take turns, each with an empty buffer."""
    best = [float("inf")] * len(scripts)
    for _ in range(5):
        for index, script in enumerate(scripts):
            with redirect_stdout(io.StringIO()):
                best[index] = min(best[index], *best_times(statement, scope=script, rounds=1))
    return best


def _queens_post(data: Path) -> None:
    functions, last_line = posts.queens_post(data)
    _whole_scripts(functions)
    scripts = [_script("import random", each) for each in (functions, "from queens_rs import *")]
    for call in "prettyprint((0, 4, 7, 5, 2, 6, 1, 3))", last_line:
        theirs, ours = _times(call, scripts)
        row(f"`{call}`", ours, "the post", theirs)


def _gomoku_post(data: Path) -> None:
    variables, functions, loop = posts.gomoku_post(data)
    ours = "from queens_rs.compat import *"
    scripts = [_script(variables, functions), _script(ours, variables)]

    def compare(work: str, statement: str) -> None:
        theirs, ours = _times(statement, scripts)
        row(work, ours, "the post", theirs)

    for script in scripts:
        exec(STONES, script)
    for call in GOMOKU_CALLS:
        compare(f"`{call}`", call)
    # The post's `initBorad` adds rows to those that are there.
    afresh = "board.clear()\n"
    compare("`initBorad()`", afresh + "initBorad()")
    typing = f"input = lambda _, moves=iter({MOVES}): next(moves)\n"
    compare("the main loop, for ten moves", afresh + typing + loop)


def _posts() -> None:
    """Each name against the post's own code, printing into a `StringIO`."""
    data = os.environ.get("QUEENS_RS_DATA")
    if data is None or not posts.are_beside(Path(data)):
        print("| skipped: the posts must be in `originals`, beside QUEENS_RS_DATA | | | | |")
        return
    _queens_post(Path(data))
    _gomoku_post(Path(data))


def _whole_scripts(functions: str) -> None:
    """From the start of a process to its end, as the best of 30."""
    for num in 4, 8:
        loop = f"\nfor solution in queens({num}): print(solution)"
        best = dict.fromkeys(
            [functions, "from queens_rs import conflict, queens, prettyprint"], 9.0
        )
        for start in list(best) * 30:
            _, seconds = timed(subprocess.check_output, [sys.executable, "-c", start + loop])
            best[start] = min(best[start], seconds)
        theirs, ours = best.values()
        row(f"a process that prints `queens({num})`", ours, "the post", theirs)


def run(options: Namespace) -> None:
    heading(f"Drop-in functions, with {options.simd}")
    _listing()
    _single_calls()
    _posts()
