"""The original functions, and the rules of the games, in plain Python: to compare with."""

from functools import cache
from itertools import combinations, groupby

EMPTY, BLACK, WHITE = " □  ", " ●  ", " ○  "
WAYS = (1, 0), (0, 1), (1, -1), (1, 1)


def conflict(state, col):
    rows = len(state)
    # A loop, not `any`: the benchmarks must not be flattered by a slower reference.
    for row in range(rows):  # noqa: SIM110
        if abs(state[row] - col) in (0, rows - row):
            return True
    return False


def queens(num=8, state=()):
    on_last_row = len(state) + 1 == num
    for col in range(num):
        if conflict(state, col):
            continue
        if on_last_row:
            yield (col,)
            continue
        for rest in queens(num, (*state, col)):
            yield (col, *rest)


def constrained(num, fixed=(), blocked=()):
    """The solutions that hold every fixed square and no blocked one."""
    return [
        solution
        for solution in _all_solutions(num)
        if all(solution[row] == col for row, col in fixed)
        and not any(solution[row] == col for row, col in blocked)
    ]


@cache
def _all_solutions(num):
    return list(queens(num))


def is_solution(cols):
    lines = [(col, row + col, row - col) for row, col in enumerate(cols)]
    distinct = all(len(set(kind)) == len(cols) for kind in zip(*lines, strict=True))
    return distinct and set(cols) == set(range(len(cols))) != set()


def attacks(squares):
    return sorted(
        (a, b)
        for a, b in combinations(sorted(squares), 2)
        if a[0] == b[0] or abs(a[1] - b[1]) in (0, b[0] - a[0])
    )


def trace(num, state=()):
    row = len(state)
    for col in range(num if row < num else 0):
        if conflict(state, col):
            yield "reject", row, col, state
            continue
        yield "place", row, col, (*state, col)
        if row == num - 1:
            yield "solution", row, col, (*state, col)
        yield from trace(num, (*state, col))
        yield "remove", row, col, state


def images(solution):
    """The eight rotations and reflections."""
    for _ in range(4):
        solution = tuple(solution.index(col) for col in reversed(range(len(solution))))
        yield solution
        yield solution[::-1]


def unique(num):
    return [solution for solution in _all_solutions(num) if solution == min(images(solution))]


def board_text(solution, width=4):
    dot, cross = ".".ljust(width), "X".ljust(width)
    return "".join(f"{dot * col}{cross}{dot * (len(solution) - 1 - col)}\n" for col in solution)


def longest_run(items, *wanted):
    runs = [(key, len(list(run))) for key, run in groupby(items)]
    return max((length for key, length in runs if not wanted or key == wanted[0]), default=0)


class PostBoard:
    """The Gomoku post's board, 0-based. Like the post, it scans every cell for a diagonal."""

    def __init__(self, size=7, max_count=5):
        self.size, self.max_count = size, max_count
        self.cells = [[EMPTY] * size for _ in range(size)]

    def is_free(self, x, y):
        return self.cells[y][x] == EMPTY

    def text(self):
        return "".join("".join(row) + "\n" for row in self.cells)

    def row(self, x, y):
        return [self.cells[y][col] for col in range(self.size)]

    def column(self, x, y):
        return [self.cells[row][x] for row in range(self.size)]

    def rising(self, x, y):
        span = range(self.size)
        return [self.cells[row][col] for col in span for row in span if col + row == x + y]

    def falling(self, x, y):
        span = range(self.size)
        return [self.cells[row][col] for col in span for row in span if col - row == x - y]

    def lines(self, x, y):
        return self.row(x, y), self.column(x, y), self.rising(x, y), self.falling(x, y)

    def wins(self, line):
        return longest_run(line, BLACK) == self.max_count

    def any_line_wins(self, x, y):
        return any(map(self.wins, self.lines(x, y)))


def run_through(stones, point, way, added=None):
    """The unbroken run through a point of `{(x, y): colour}`, with one stone perhaps `added`."""
    (x, y), (dx, dy), run = point, way, []
    while stones.get((x - dx, y - dy)) == stones[point] or (x - dx, y - dy) == added:
        x, y = x - dx, y - dy
    while stones.get((x, y)) == stones[point] or (x, y) == added:
        run.append((x, y))
        x, y = x + dx, y + dy
    return tuple(run)


def winning_line(stones, point, max_count, rule):
    if point not in stones:
        return None
    colour = stones[point]
    for dx, dy in WAYS:
        run = run_through(stones, point, (dx, dy))
        ends = (run[0][0] - dx, run[0][1] - dy), (run[-1][0] + dx, run[-1][1] + dy)
        if rule == "caro" and all(end in stones for end in ends):
            continue
        may_be_longer = rule == "freestyle" or (rule, colour) == ("renju", "white")
        if len(run) == max_count or (len(run) > max_count and may_be_longer):
            return run
    return None


def renju_foul(stones, point, size):
    """Why Black may not play an empty point, from the definitions, by trying every stone."""
    after = stones | {point: "black"}
    lengths = [len(run_through(after, point, way)) for way in WAYS]
    if 5 in lengths:
        return None
    if max(lengths) > 5:
        return "overline"
    if sum(len(set(_fours(after, point, way, size))) for way in WAYS) > 1:
        return "double-four"
    if sum(_is_three(after, point, way, size) for way in WAYS) > 1:
        return "double-three"
    return None


def _runs_after_one_more(stones, point, way, size):
    """Each empty point on a line through `point`, with the run through `point` if it is filled."""
    for step in range(-4, 5):
        added = point[0] + step * way[0], point[1] + step * way[1]
        if added not in stones and min(added) >= 1 and max(added) <= size:
            yield added, run_through(stones, point, way, added)


def _fours(stones, point, way, size):
    """The four stones of each way to exactly five. A straight four comes up twice."""
    runs = _runs_after_one_more(stones, point, way, size)
    return [frozenset(run) - {added} for added, run in runs if len(run) == 5]


def _is_three(stones, point, way, size):
    for added, run in _runs_after_one_more(stones, point, way, size):
        after = stones | {added: "black"}
        if added in run and _fours(after, point, way, size) == [frozenset(run)] * 2:
            makes_five = any(len(run_through(after, added, other)) == 5 for other in WAYS)
            if not makes_five and renju_foul(stones, added, size) is None:
                return True
    return False
