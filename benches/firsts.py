"""The first solution of every size from 30 to 73, and of a few against CP-SAT."""

from argparse import Namespace

import cp_sat
from harness import duration, heading, row, timed
from queens_rs import is_solution, queens

_SIZES_FOR_THE_PEER = 30, 31, 33, 35, 37, 40, 62


def _seconds(num: int) -> float:
    answer, seconds = timed(next, queens(num))
    assert is_solution(answer)
    return min([seconds, *(timed(next, queens(num))[1] for _ in range(4 if seconds < 1 else 0))])


def run(options: Namespace) -> None:
    print(f"\n## First solutions, with {options.simd}\n\n{'| N | time ' * 4}|\n{'|--:' * 8}|")
    seconds = {num: _seconds(num) for num in range(30, 74)}
    for first in range(30, 41):
        print(*(f"| {num} | {duration(seconds[num])}" for num in range(first, 74, 11)), "|")
    heading("Against CP-SAT")
    for num in _SIZES_FOR_THE_PEER:
        cols, theirs = cp_sat.first_solution(num)
        assert next(queens(num))[: len(cols)] == cols
        row(f"`next(queens({num}))`", seconds[num], f"CP-SAT, for {len(cols)} rows", theirs)
