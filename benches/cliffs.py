"""Boards on which one search takes milliseconds and another years, against the best plain one."""

import math
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, product
from typing import Any

import boards
from harness import baseline, duration, seconds_within
from queens_rs import count, solutions, solve
from queens_rs._native import Problem

_Board = dict[str, Any]
_Families = dict[str, list[Callable[[], _Board]]]

_SECONDS_FOR_A_PLAIN_SEARCH = 1.0
_SECONDS_OF_SLACK = 0.05
_MAX_SIZE_FOR_TIGHTEST = 64

_seconds = partial(seconds_within, 20.0)


def _family(make: Callable[..., _Board], *arguments: tuple[Any, ...]) -> list[Callable[[], _Board]]:
    return [partial(make, *each) for each in arguments]


_FOR_A_FIRST_SOLUTION: _Families = {
    "blocks": _family(boards.blocks, (60, 5), (12, 5), (8, 8), (25, 6), (20, 7), (100, 5, 1)),
    "bands": _family(boards.bands, (40,), (64,), (200,), (62, 3)),
    "lattices": _family(boards.lattice, (45,), (65,), (49, 7), (91, 7)),
    "a corner": _family(boards.corner, (24, 6), (28, 7), (32, 8)),
    "a solution on the left": _family(
        boards.planted_early, (60, 9, 0.2), (64, 6, 0.5), (150, 5, 0.15), (400, 4, 0.1)
    ),
}
_WITH_NO_SOLUTION: _Families = {
    "three solutions, each less a square": _family(
        boards.spoiled_solutions, *product((200, 400, 500, 600), range(2))
    ),
    "four or five such": _family(boards.spoiled_solutions, (90, 0, 4), (110, 1, 4), (60, 2, 5)),
    "too few columns": [
        partial(dict, num=num, fixed=[], blocked=blocked)
        for num in (24, 60, 200)
        for blocked in boards.dead_boards(num).values()
    ],
}


def _images(makers: list[Callable[[], _Board]]) -> Iterator[_Board]:
    """Four images of each board, which have each of its sides at the top."""
    for make in makers:
        yield from islice(boards.images(**make()), 0, 8, 2)


def _first_solution(board: _Board) -> tuple[float, float] | None:
    """Our time and the time allowed, unless both plain searches take too long."""
    num = board["num"]
    squares = [num * row + col for row, col in boards.open_squares(**board)]
    plain = partial(baseline, timeout=_SECONDS_FOR_A_PLAIN_SEARCH)
    cols, theirs = plain("first", num, *squares)
    if num <= _MAX_SIZE_FOR_TIGHTEST and theirs > 1e-3:
        theirs = min(theirs, plain("tightest", num, *squares)[1])
    if theirs == math.inf:
        return None
    reading = _seconds(partial(Problem, num, (), board["blocked"], False))
    ours = _seconds(lambda: next(solutions(**board), ()))
    assert cols is None or ours == math.inf or list(next(solutions(**board), ())) == cols
    return ours, 3 * theirs + _SECONDS_OF_SLACK + reading


def _count_of_none(board: _Board) -> tuple[float, float] | None:
    """Our time and that of `solve`, unless the board has a solution."""
    if solve(**board):
        return None
    return _seconds(partial(count, threads=1, **board)), _seconds(partial(solve, **board))


def _table(
    families: _Families, measure: Callable[[_Board], tuple[float, float] | None], against: str
) -> None:
    print(f"\n| kind of board | boards | time | over {against} |\n|---|--:|--:|--:|")
    for kind, makers in families.items():
        results = list(filter(None, map(measure, _images(makers))))
        times, ratios = [ours for ours, _ in results], [ours / theirs for ours, theirs in results]
        spreads = (
            f"{duration(min(times))} to {duration(max(times))}",
            f"{min(ratios):.2g} to {max(ratios):.2g}",
        )
        print("|", " | ".join([kind, str(len(results)), *spreads]), "|", flush=True)


def run(options: Namespace) -> None:
    print(f"\n## Cliffs, with {options.simd}")
    _table(_FOR_A_FIRST_SOLUTION, _first_solution, "3 times the plain search and 50 ms")
    _table(_WITH_NO_SOLUTION, _count_of_none, "the time of `solve`")
