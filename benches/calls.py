"""The other public calls, small and large, on lists and arrays, against plain Python or NumPy."""

import random
from argparse import Namespace
from itertools import combinations, groupby
from typing import Any

import numpy as np

import plain
import reference
from harness import heading
from own_data import compare
from queens_rs import Board, Game, solve


def _longest_runs() -> None:
    theirs = "max(len([*run]) for item, run in groupby({}) if item == mark)"
    for length in 15, 100_000:
        cells = [*random.Random(length).choices([0, 0, 1, 2], k=length - 1), 1]
        forms = {
            "a list": (cells, 1, "items"),
            "a string": ("".join(".XO"[cell] for cell in cells), "X", "items"),
            "an array": (np.array(cells), 1, "items.tolist()"),
        }
        for name, (items, mark, listed) in forms.items():
            calls = "longest_run(items, mark)", theirs.format(listed)
            names = {"items": items, "mark": mark, "groupby": groupby}
            compare(f"`longest_run` on {name} of {length:,}", *calls, **names)


def _placements() -> None:
    rows = "''.join(['.   ' * c + 'X   ' + '.   ' * (n - 1 - c) + '\\n' for c in {}])"
    pairs = (
        "[(a, b) for a, b in combinations(enumerate({}), 2) "
        "if abs(a[1] - b[1]) in (0, b[0] - a[0])]"
    )
    for num in 8, 300:
        solution, cols = solve(num, seed=3), random.Random(num).choices(range(num), k=num)
        for name, form, listed in ("a list", list, "cols"), ("an array", np.array, "cols.tolist()"):
            where = f"on {name}, N = {num}"
            names = {"n": num, "combinations": combinations, "cols": form(cols)}
            compare(f"`format_board` {where}", "format_board(cols)", rows.format(listed), **names)
            compare(f"`list(attacks)` {where}", "[*attacks(cols)]", pairs.format(listed), **names)
            calls = "is_solution(cols)", f"plain.is_solution({listed})"
            compare(f"`is_solution` {where}", *calls, cols=form(solution))
        *state, last = solution
        calls = "conflict(state, last)", "reference.conflict(state, last)"
        names = {"state": state, "last": last, "reference": reference}
        compare(f"`conflict` on a list, N = {num}", *calls, **names)
        text = "\n".join(" ".join(".Q"[col == at] for at in range(num)) for col in solution)
        theirs = "plain.grid_is_solution(text.replace(' ', '').splitlines(), 'Q', '.')"
        compare(f"`is_solution` on spaced text, N = {num}", "is_solution(text)", theirs, text=text)


def _small_searches() -> None:
    for num in 4, 8:
        theirs = f"[*reference.queens({num})]"
        calls = {
            "queens": (f"[*queens({num})]", theirs),
            "solutions": (f"[*solutions({num})]", theirs),
            "count": (f"count({num})", f"len({theirs})"),
            "solutions_array": (f"solutions_array({num}).shape", f"np.array({theirs}).shape"),
            "solve": (f"len(solve({num}))", f"len(next(reference.queens({num})))"),
            "in SolutionList": (f"last in SolutionList({num})", f"last in {theirs}"),
        }
        for name, pair in calls.items():
            compare(f"`{name}`, N = {num}", *pair, reference=reference, last=solve(num))


def _winner(grid: list[list[int]]) -> bool:
    return any(
        plain.check_win(grid, i, j, cell)
        for i, cells in enumerate(grid)
        for j, cell in enumerate(cells)
        if cell
    )


def _boards() -> None:
    for size in 15, 200:
        rng = random.Random(size)
        grid = [rng.choices([0, 1, -1], [40, 1, 1], k=size) for _ in range(size)]
        grid[1][:5], grid[2][:5] = [1, 1, 1, 1, 0], [-1, -1, -1, -1, 0]
        forms: dict[str, Any] = {"lists": grid, "an array": np.array(grid)}
        for name, rows in forms.items():
            theirs = "winner(rows)" if name == "lists" else "winner(rows.tolist())"
            calls = "bool(Board.from_rows(rows).winner())", theirs
            work = f"`from_rows` and `winner` on {name}, size {size}"
            compare(work, *calls, rows=rows, winner=_winner)
        board = Board.from_rows(grid)
        game = Game.from_board(board, "black")
        free = "[(x, y) for y, r in enumerate(grid, 1) for x, c in enumerate(r, 1) if not c]"
        drawn = "'\\n'.join([''.join([marks[c] for c in r]) for r in grid])"
        calls = {
            "legal_moves": ("game.legal_moves()", free),
            "to_numpy": ("board.to_numpy().ndim", "np.array(grid, np.int8).ndim"),
            "legal_mask": ("game.legal_mask().ndim", "(array == 0).ndim"),
            "copy": ("board.copy().size", "len([*map(list.copy, grid)])"),
            "str": ("str(board)", drawn),
            "repeat": ("board.repeat(9, 9)", "not grid[9 - 1][9 - 1]"),
            "repeat` on NumPy's integers": ("board.repeat(x, x)", "not array[x - 1, x - 1]"),
            "Board.check_win": ("board.check_win(2, 2)", "plain.check_win(grid, 1, 1, 1)"),
        }
        names = {"board": board, "game": game, "grid": grid, "array": np.array(grid)}
        names |= {"x": np.int64(9), "marks": [" □  ", " ●  ", " ○  "]}
        for name, pair in calls.items():
            compare(f"`{name}{'`' * ('`' not in name)}, size {size}", *pair, **names)


def _heat_maps() -> None:
    """The manual's recipe, against the other way to the same map."""
    for num in 8, 12:
        ours = f"[np.bincount(c, minlength={num}).tolist() for c in solutions_array({num}).T]"
        counts = f"[[count({num}, fixed={{r: c}}) for c in range({num})] for r in range({num})]"
        compare(f"the heat map, N = {num}, against a `count` for each square", ours, counts)


def run(_options: Namespace) -> None:
    heading("The other calls")
    _longest_runs()
    _placements()
    _small_searches()
    _boards()
    _heat_maps()
