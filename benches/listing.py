"""Listing against the cost of its tuples, and beyond 16 against scalar backtracking."""

from argparse import Namespace
from collections import deque
from collections.abc import Iterator
from itertools import islice

from harness import baseline, best_times, duration, heading, peak_megabytes, row
from queens_rs import count, queens, solutions, solutions_array

# For each size, the solutions to time from the start and below a queen in the middle of the top
# row. Scalar backtracking needs a few seconds for them.
_SOLUTIONS = {
    17: (1_000_000, 1_000_000),
    18: (1_000_000, 1_000_000),
    20: (500_000, 1_000_000),
    22: (100_000, 500_000),
    24: (50_000, 200_000),
    26: (10_000, 50_000),
    28: (10_000, 50_000),
}


def _tuples(lists: list[list[int]]) -> Iterator[tuple[int, ...]]:
    for solution in lists:
        yield tuple(solution)


def _against_scalar(num: int, prefix: tuple[int, ...], limit: int) -> str:
    loop = f"for _ in islice(queens({num}, {prefix}), {limit}): pass"
    [ours] = best_times(loop, scope={"queens": queens, "islice": islice}, rounds=3)
    total, theirs = baseline("list", num, limit, *prefix)
    assert total == limit
    return f"{duration(ours / limit)} | {theirs / ours:.3g}x"


def _beyond_symmetry() -> None:
    print("\n| N | from the start | ratio | from the middle | ratio |\n|--:|--:|--:|--:|--:|")
    for num, (first, middle) in _SOLUTIONS.items():
        cells = _against_scalar(num, (), first), _against_scalar(num, (num // 2,), middle)
        print("|", " | ".join([str(num), *cells]), "|", flush=True)


def run(_options: Namespace) -> None:
    print("\n## Iterating\n\n| N | a solution | the floor | in floors |\n|--:|--:|--:|--:|")
    for num in range(12, 17):
        # So few lists stay in the cache, which keeps the floor low.
        lists = list(map(list, islice(queens(num), 14_000)))
        scope = {"queens": queens, "tuples": _tuples, "lists": lists}
        loops = f"for _ in queens({num}): pass", "for _ in tuples(lists): pass"
        ours, floor = best_times(*loops, scope=scope, rounds=5)
        ours, floor = ours / count(num) * 1e9, floor / len(lists) * 1e9
        print(f"| {num} | {ours:.0f} ns | {floor:.0f} ns | {ours / floor:.2f} |", flush=True)
    _beyond_symmetry()

    heading("Other listings")
    scope = {"array": solutions_array, "solutions": solutions, "deque": deque}
    array, unique = best_times("array(15)", "deque(solutions(15, unique=True), 0)", scope=scope)
    row("`solutions_array(15)`", array)
    row("iterating `solutions(15, unique=True)`", unique)
    megabytes = peak_megabytes("all(queens(16))") - peak_megabytes("pass")
    print(f"\nIterating `queens(16)` adds {megabytes:.0f} MB at its peak")
