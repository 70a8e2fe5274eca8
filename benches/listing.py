"""Listing against the cost of its tuples."""

from argparse import Namespace
from collections import deque
from collections.abc import Iterator
from itertools import islice

from harness import best_times, heading, peak_megabytes, row
from queens_rs import count, queens, solutions, solutions_array


def _tuples(lists: list[list[int]]) -> Iterator[tuple[int, ...]]:
    for solution in lists:
        yield tuple(solution)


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

    heading("Other listings")
    scope = {"array": solutions_array, "solutions": solutions, "deque": deque}
    array, unique = best_times("array(15)", "deque(solutions(15, unique=True), 0)", scope=scope)
    row("`solutions_array(15)`", array)
    row("iterating `solutions(15, unique=True)`", unique)
    megabytes = peak_megabytes("all(queens(16))") - peak_megabytes("pass")
    print(f"\nIterating `queens(16)` adds {megabytes:.0f} MB at its peak")
