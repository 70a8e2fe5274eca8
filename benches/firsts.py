"""The first solutions of the sizes from 30 to 73 and of some larger ones, a few against CP-SAT."""

import math
from argparse import Namespace

import cp_sat
from harness import duration, heading, row, seconds_within
from queens_rs import is_solution, queens

_SIZES_FOR_THE_PEER = 30, 31, 33, 35, 37, 40, 62
# Fischetti and Salvagnin have published these: https://arxiv.org/abs/1907.08246
_PUBLISHED_SIZES = 77, 79, 85, 91, 93, 97, 101, 103, 109, 115
_SECONDS_FOR_A_SIZE = 300


def _seconds(num: int) -> float:
    def find() -> None:
        assert is_solution(next(queens(num)))

    return seconds_within(_SECONDS_FOR_A_SIZE, find)


def run(options: Namespace) -> None:
    print(f"\n## First solutions, with {options.simd}\n\n{'| N | time ' * 4}|\n{'|--:' * 8}|")
    seconds = {num: _seconds(num) for num in range(30, 74)}
    for first in range(30, 41):
        print(*(f"| {num} | {duration(seconds[num])}" for num in range(first, 74, 11)), "|")
    for num in _PUBLISHED_SIZES:
        time = _seconds(num)
        print(f"\n{num}: {'not reached' if time == math.inf else duration(time)}", flush=True)
    heading("Against CP-SAT")
    for num in _SIZES_FOR_THE_PEER:
        cols, theirs = cp_sat.first_solution(num)
        assert next(queens(num))[: len(cols)] == cols
        row(f"`next(queens({num}))`", seconds[num], f"CP-SAT, for {len(cols)} rows", theirs)
