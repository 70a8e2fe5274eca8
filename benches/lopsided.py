"""Boards that are easy if the tightest row is filled first, against a plain search that does so."""

import statistics
from argparse import Namespace
from collections import defaultdict
from functools import partial

from boards import LOPSIDED_KINDS, images, lopsided, lopsided_from_record, open_squares
from harness import baseline, duration, outside_data, seconds_within
from queens_rs import count, solutions

_FRESH_BOARDS = 4

_best = partial(seconds_within, 60.0)


def _measure(board: dict[str, object]) -> list[float]:
    """The baseline's time, and then the three ratios of the table."""
    num = board["num"]
    squares = [num * row + col for row, col in open_squares(**board)]
    total, theirs = min((baseline("tightest", num, *squares) for _ in range(2)), key=lambda x: x[1])
    found = list(solutions(**board))
    assert len(found) == count(**board) == total
    counts = [_best(partial(count, threads=1, **image)) for image in images(**board)]
    listing = _best(partial(lambda: list(solutions(**board))))
    lists = list(map(list, found))
    tuples = _best(partial(lambda: list(map(tuple, lists))))
    return [theirs, counts[0] / theirs, listing / (theirs + tuples), max(counts) / min(counts)]


def _row(kind: str, results: list[list[float]]) -> None:
    times, *ratios = zip(*results, strict=True)
    spreads = [f"{statistics.median(it):.2g}, {max(it):.2g}" for it in ratios]
    cells = kind, str(len(times)), f"{duration(min(times))} to {duration(max(times))}", *spreads
    print("|", " | ".join(cells), "|", flush=True)


def run(options: Namespace) -> None:
    print(f"\n## Lopsided boards, with {options.simd}: the median ratio, and the greatest\n")
    print("| kind | boards | the baseline | `count` | `solutions` | images |")
    print("|---|--:|--:|--:|--:|--:|")
    boards = defaultdict(list)
    for record in outside_data("lopsided_boards.jsonl.gz"):
        boards[record["kind"]].append(lopsided_from_record(record))
    for kind in LOPSIDED_KINDS:
        boards[kind] += [lopsided(kind, seed) for seed in range(_FRESH_BOARDS)]
    results = []
    for kind, of_a_kind in boards.items():
        results += map(_measure, of_a_kind)
        _row(kind, results[-len(of_a_kind) :])
    _row("all", results)
    _row("all over 1 ms", [result for result in results if result[0] > 1e-3])
