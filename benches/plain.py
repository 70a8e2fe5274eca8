"""The tightest plain Python that we could write for each job, for `own_data.py` to time against."""

from collections.abc import Iterator
from operator import add
from random import Random
from typing import Any

from queens_rs import Step

Columns = list[int]


def check_win(grid: Any, i: int, j: int, mark: object) -> bool:
    """Walks outwards from the cell, and stops at the first other mark."""
    if grid[i][j] != mark:
        return False
    size = len(grid)
    for di, dj in (0, 1), (1, 0), (1, 1), (1, -1):
        run, row, col = 1, i + di, j + dj
        while row < size and 0 <= col < size and grid[row][col] == mark:
            run, row, col = run + 1, row + di, col + dj
        row, col = i - di, j - dj
        while row >= 0 and 0 <= col < size and grid[row][col] == mark:
            run, row, col = run + 1, row - di, col - dj
        if run == 5:
            return True
    return False


def check_win_in_array(grid: Any, i: int, j: int, mark: object) -> bool:
    """The same with `item`, which is NumPy's quickest way to a cell."""
    cell, size = grid.item, len(grid)
    if cell(i, j) != mark:
        return False
    for di, dj in (0, 1), (1, 0), (1, 1), (1, -1):
        run, row, col = 1, i + di, j + dj
        while row < size and 0 <= col < size and cell(row, col) == mark:
            run, row, col = run + 1, row + di, col + dj
        row, col = i - di, j - dj
        while row >= 0 and 0 <= col < size and cell(row, col) == mark:
            run, row, col = run + 1, row - di, col - dj
        if run == 5:
            return True
    return False


def conflict_in_array(state: Any, next_col: int) -> bool:
    distance = len(state)
    for col in state.tolist():
        if col == next_col or abs(col - next_col) == distance:
            return True
        distance -= 1
    return False


def is_solution(cols: Columns) -> bool:
    size = len(cols)
    rising, falling = map(add, cols, range(size)), map(add, cols, range(size, 0, -1))
    return len({*cols}) == len({*rising}) == len({*falling}) == size


def grid_is_solution(grid: Any, queen: object, empty: object) -> bool:
    others = len(grid) - 1
    cols = [row.index(queen) for row in grid if row.count(empty) == others]
    return len(cols) > others and is_solution(cols)


def array_is_solution(grid: Any) -> bool:
    cols = grid.argmax(1).tolist()
    return grid.sum() == len(cols) and is_solution(cols)


class Counters:
    """How many queens stand on each column and diagonal, kept up to date as they move."""

    def __init__(self, cols: Columns) -> None:
        size = len(cols)
        self.lines = [0] * size, [0] * 2 * size, [0] * 2 * size
        for row, col in enumerate(cols):
            self.change(row, col, 1)

    def change(self, row: int, col: int, by: int) -> None:
        column, rising, falling = self.lines
        column[col] += by
        rising[row + col] += by
        falling[len(column) - row + col] += by

    def along(self, row: int) -> list[int]:
        column, rising, falling = self.lines
        return list(map(add, column, map(add, rising[row:], falling[len(column) - row :])))


def min_conflicts(cols: Columns, steps: int, rng: Random) -> int:
    """Moves an attacked queen to her best column, at most so many times. Gives the steps taken."""
    counters, size = Counters(cols), len(cols)
    column, rising, falling = counters.lines
    for step in range(steps):
        attacked = [
            row
            for row, col in enumerate(cols)
            if column[col] + rising[row + col] + falling[size - row + col] > 3
        ]
        if not attacked:
            return step
        row = rng.choice(attacked)
        counters.change(row, cols[row], -1)
        counts = counters.along(row)
        cols[row] = (counts * 2).index(min(counts), rng.randrange(size)) % size
        counters.change(row, cols[row], 1)
    return steps


def steepest_ascent(cols: Columns, steps: int) -> int:
    """Makes the one move that ends the most attacks, until none helps. Gives the steps taken."""
    counters = Counters(cols)
    for step in range(steps):
        best_gain, best = 0, None
        for row, col in enumerate(cols):
            counts = counters.along(row)
            counts[col] -= 3
            least = min(counts)
            if counts[col] - least > best_gain:
                best_gain, best = counts[col] - least, (row, counts.index(least))
        if best is None:
            return step
        row, col = best
        counters.change(row, cols[row], -1)
        counters.change(row, col, 1)
        cols[row] = col
    return steps


def trace(num: int) -> Iterator[Step]:
    """A loop on bit masks, which makes each `Step` without calling its class."""
    new, state, stack = tuple.__new__, (), []
    row = col = taken = rising = falling = 0
    while col < num or stack:
        if col == num:
            col, state, taken, rising, falling = stack.pop()
            row -= 1
            yield new(Step, ("remove", row, col, state))
            col += 1
        elif (taken | rising | falling) >> col & 1:
            yield new(Step, ("reject", row, col, state))
            col += 1
        else:
            stack.append((col, state, taken, rising, falling))
            state, bit = (*state, col), 1 << col
            taken, rising, falling = taken | bit, (rising | bit) >> 1, (falling | bit) << 1
            yield new(Step, ("place", row, col, state))
            if row + 1 == num:
                yield new(Step, ("solution", row, col, state))
            row += 1
            col = num if row == num else 0
