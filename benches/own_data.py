"""Calls on the user's own lists, strings and arrays, against the Python that they replace."""

import random
from argparse import Namespace
from itertools import chain, islice, product
from typing import Any

import numpy as np

import plain
import queens_rs
from harness import best_times, heading
from harness import row as print_row
from queens_rs import Game, attacks, conflict_counts, solve

SCOPE = {name: getattr(queens_rs, name) for name in queens_rs.__all__}
SCOPE |= {"plain": plain, "np": np, "random": random}


def compare(work: str, ours: str, theirs: str, per: int = 1, /, **names: Any) -> None:
    """Two expressions that must give the same answer. `per` is how many calls each makes."""
    scope = SCOPE | names
    assert eval(ours, scope) == eval(theirs, scope), work
    times = best_times(ours, theirs, scope=scope, rounds=5)
    print_row(work, times[0] / per, "plain Python", times[1] / per)


def _positions_after_moves() -> list[tuple[list[list[int]], int, int, int]]:
    """The grid, the indices and the mark after each move of some games of the engine's."""
    positions = []
    for seed in range(8):
        game, grid = Game(), [[0] * 15 for _ in range(15)]
        while not game.outcome and len(game.moves) < 60:
            (x, y), mark = game.best_move(level=2, seed=seed), 1 + len(game.moves) % 2
            game.play(x, y)
            grid[y - 1][x - 1] = mark
            positions.append(([cells.copy() for cells in grid], y - 1, x - 1, mark))
    return positions


def _win_checks() -> None:
    positions = _positions_after_moves()

    def drawn(grid: list[list[int]], marks: Any) -> list[list[object]]:
        return [[marks[cell] for cell in cells] for cells in grid]

    forms = {
        "lists of numbers": (lambda grid: grid, range(3)),
        "lists of strings": (lambda grid: drawn(grid, ["╋", "●", "○"]), ["╋", "●", "○"]),
        "strings": (lambda grid: list(map("".join, drawn(grid, ".XO"))), ".XO"),
        "an array of `int64`": (np.array, range(3)),
        "an array of `float64`": (lambda grid: np.array(grid, float), range(3)),
    }
    for name, (form, marks) in forms.items():
        cases = [(form(grid), i, j, marks[mark]) for grid, i, j, mark in positions]
        theirs = plain.check_win_in_array if "array" in name else plain.check_win
        loop = "[{}(grid, i, j, mark) for grid, i, j, mark in cases]"
        statements = loop.format("check_win"), loop.format("theirs")
        compare(f"`check_win` on {name}", *statements, len(cases), cases=cases, theirs=theirs)


def _conflicts_and_attacks() -> None:
    for num in 8, 30:
        *state, last = solve(num, seed=1)
        calls = "conflict(state, last)", "plain.conflict_in_array(state, last)"
        compare(f"`conflict` on an array of {num - 1}", *calls, state=np.array(state), last=last)
    for num in 8, 100, 10_000:
        cols = random.Random(num).choices(range(num), k=num)
        scope = SCOPE | {"cols": cols, "array": np.array(cols)}
        array, listed = best_times("len(attacks(array))", "len(attacks(cols))", scope=scope)
        print_row(f"`len(attacks(array))`, N = {num}", array, "ours on a list", listed)


def _grids_of_queens() -> None:
    for num in 8, 30, 100:
        cols = solve(num, seed=2)
        numbers = [[int(col == at) for at in range(num)] for col in cols]
        letters = [[".Q"[cell] for cell in cells] for cells in numbers]
        forms = {
            "columns": (list(cols), "plain.is_solution(grid)"),
            "a grid of numbers": (numbers, "plain.grid_is_solution(grid, 1, 0)"),
            "a grid of letters": (letters, "plain.grid_is_solution(grid, 'Q', '.')"),
            "a grid of text": ([*map("".join, letters)], "plain.grid_is_solution(grid, 'Q', '.')"),
            "a grid in an array": (np.array(numbers), "plain.array_is_solution(grid)"),
        }
        for name, (grid, theirs) in forms.items():
            compare(f"`is_solution` on {name}, N = {num}", "is_solution(grid)", theirs, grid=grid)


def min_conflicts(cols: list[int], steps: int, rng: random.Random) -> int:
    """As `plain.min_conflicts`, with no counters to keep."""
    size = len(cols)
    for step in range(steps):
        if not (pairs := attacks(cols)):
            return step
        row, _ = next(islice(chain.from_iterable(pairs), rng.randrange(2 * len(pairs)), None))
        counts = conflict_counts(cols, row)
        cols[row] = (counts * 2).index(min(counts), rng.randrange(size)) % size
    return steps


def steepest_ascent(cols: list[int], steps: int) -> int:
    for step in range(steps):
        best_gain, best = 0, None
        for row, col in enumerate(cols):
            counts = conflict_counts(cols, row)
            least = min(counts)
            if counts[col] - least > best_gain:
                best_gain, best = counts[col] - least, (row, counts.index(least))
        if best is None:
            return step
        cols[best[0]] = best[1]
    return steps


def _local_searches() -> None:
    for num in 8, 30, 100, 500:
        starts = [random.Random(seed).choices(range(num), k=num) for seed in range(1000 // num)]
        scope = SCOPE | {"starts": starts, "ours": min_conflicts, "steps": 3 * num}
        loop = "rng = random.Random(0); taken = sum({}([*cols], steps, rng) for cols in starts)"
        loops = loop.format("ours"), loop.format("plain.min_conflicts")
        times, per_step = best_times(*loops, scope=scope, rounds=3), []
        for loop, seconds in zip(loops, times, strict=True):
            exec(loop, scope)
            per_step.append(seconds / scope["taken"])
        print_row(f"a step of min-conflicts, N = {num}", per_step[0], "counters", per_step[1])
        climbs = (f"[{name}([*cols], 5) for cols in starts]" for name in ["ours", "theirs"])
        names = {"starts": starts, "ours": steepest_ascent, "theirs": plain.steepest_ascent}
        compare(f"five steps of steepest ascent, N = {num}", *climbs, len(starts), **names)


def _traces_and_draws() -> None:
    compare("`list(trace(8))`", "list(trace(8))", "list(plain.trace(8))")
    draws = "[rng.choice(boards) for boards, rng in [({}, random.Random(0))] for _ in range({})]"
    for num, times in product([13, 14, 15], [1000, 10_000, 100_000]):
        ours, theirs = f"SolutionList({num}, threads=1)", f"list(queens({num}))"
        work = f"{times:,} draws from `SolutionList({num})`"
        compare(work, draws.format(ours, times), draws.format(theirs, times))


def run(_options: Namespace) -> None:
    heading("The user's own data")
    _win_checks()
    _conflicts_and_attacks()
    _grids_of_queens()
    _local_searches()
    _traces_and_draws()
