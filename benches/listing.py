"""Listing against the cost of its tuples, and the first solution of large boards."""

import multiprocessing
import shlex
import subprocess
from argparse import Namespace
from collections import deque
from collections.abc import Iterator
from itertools import islice

from harness import best_times, heading, peak_megabytes, row, timed
from queens_rs import _native, count, queens, solutions, solutions_array

_FIRST_SIZES = [30, 34, 36, 37, 38, 39, 40, 41, 43, 44, 45, 47, 49, 51, 53, 55, 57]
_OTHER_SIZES = [31, 32, 33, 35, 59, 61, 63, 42, 46, 48, 50]
_SECONDS_FOR_A_FIRST = 180


def _tuples(lists: list[list[int]]) -> Iterator[tuple[int, ...]]:
    for solution in lists:
        yield tuple(solution)


def _iterating() -> None:
    print("\n## Iterating\n\n| N | a solution | the floor | in floors |\n|--:|--:|--:|--:|")
    for num in range(12, 17):
        # So few lists stay in the cache, which keeps the floor low.
        lists = list(map(list, islice(queens(num), 14_000)))
        scope = {"queens": queens, "tuples": _tuples, "lists": lists}
        loops = f"for _ in queens({num}): pass", "for _ in tuples(lists): pass"
        ours, floor = best_times(*loops, scope=scope, rounds=5)
        ours, floor = ours / count(num) * 1e9, floor / len(lists) * 1e9
        print(f"| {num} | {ours:.0f} ns | {floor:.0f} ns | {ours / floor:.2f} |", flush=True)

    heading("Other listings")
    scope = {"array": solutions_array, "solutions": solutions, "deque": deque}
    array, unique = best_times("array(15)", "deque(solutions(15, unique=True), 0)", scope=scope)
    row("`solutions_array(15)`", array)
    row("iterating `solutions(15, unique=True)`", unique)
    megabytes = peak_megabytes("all(queens(16))") - peak_megabytes("pass")
    print(f"\nIterating `queens(16)` adds {megabytes:.0f} MB at its peak")


def _first(num: int, simd: str) -> tuple[tuple[int, ...], float]:
    _native.use_simd(simd)
    answer, seconds = timed(next, queens(num))
    for _ in range(4 if seconds < 0.5 else 0):
        seconds = min(seconds, timed(next, queens(num))[1])
    return answer, seconds


def _peers_first(template: str, num: int, answer: tuple[int, ...]) -> float:
    command = shlex.split(template.format(n=num))
    output, seconds = timed(subprocess.check_output, command, text=True)
    assert output.split()[-num:] == list(map(str, answer))
    for _ in range(4 if seconds < 0.5 else 0):
        seconds = min(seconds, timed(subprocess.check_output, command)[1])
    return seconds


def _first_solutions(options: Namespace) -> None:
    heading(f"First solutions, with {options.simd}")
    for num in _FIRST_SIZES + _OTHER_SIZES * options.all_firsts:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            try:
                answer, ours = pool.apply_async(_first, (num, options.simd)).get(
                    _SECONDS_FOR_A_FIRST
                )
            except multiprocessing.TimeoutError:
                print(
                    f"| `next(queens({num}))` | over {_SECONDS_FOR_A_FIRST} s | | | |", flush=True
                )
                continue
        if options.first_peer and num in _FIRST_SIZES:
            theirs = _peers_first(options.first_peer, num, answer)
            row(f"`next(queens({num}))`", ours, "the peer", theirs)
        else:
            row(f"`next(queens({num}))`", ours)


def run(options: Namespace) -> None:
    _iterating()
    _first_solutions(options)
