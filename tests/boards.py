"""Queens boards that several test files share."""

import random
from itertools import product

from hypothesis import strategies as st

from queens_rs import solve


@st.composite
def puzzles(draw):
    """`(num, fixed, blocked)` on a small board, solvable about half the time."""
    num = draw(st.integers(1, 9))
    squares = st.tuples(st.integers(0, num - 1), st.integers(0, num - 1))
    return num, draw(st.lists(squares, max_size=2)), draw(st.lists(squares, max_size=4 * num))


def doubling(num):
    """A solution for any size that is prime to 6."""
    return tuple(2 * row % num for row in range(num))


def intractable():
    """`solve` arguments at the edge of solvability, on a board far too large to settle."""
    rng = random.Random(1)
    return {
        "num": 200,
        "blocked": [(r, c) for r in range(200) for c in range(200) if rng.random() > 0.039],
    }


def unique_puzzle(num, seed):
    """A solution, and as few of its queens as greedy removal can leave with no other solution."""
    solution = solve(num, seed=seed)
    fixed = dict(enumerate(solution))
    for row in random.Random(seed).sample(range(num), num):
        del fixed[row]
        if solve(num, fixed=fixed, blocked=[(row, solution[row])]):
            fixed[row] = solution[row]
    return solution, fixed


def dead_boards(num):
    """`blocked` squares that leave no solution, for reasons far from the top left."""
    span, last = range(num), num - 1
    return {
        "a dead row": [(last, col) for col in span],
        "a dead column": [(row, num // 2) for row in span],
        "three rows on two columns": [(last - 3 * k, c) for k in range(3) for c in span[1:-1]],
        "half the rows on too few": [
            (r, c) for r in span[num // 2 :] for c in span[num // 2 - 1 :]
        ],
    }


# For each kind: the size, and the open squares of a row, from its number and a random source.
_ROW_LENGTHS = {
    "pairs": (26, lambda row, _: 26 if row < 14 else 2),
    "bottom": (36, lambda row, _: 36 if row < 12 else 3),
    "mixed": (42, lambda _, rng: rng.choice([2, 18])),
    "uniform": (32, lambda _, rng: rng.randint(5, 10)),
    "fewtight": (19, lambda row, _: 2 if row in (10, 12, 13, 16, 18) else 19),
}
LOPSIDED_KINDS = [*_ROW_LENGTHS, "tail", "scatter"]


def lopsided(kind, seed):
    """The arguments of a board round a hidden solution, which is hard to fill from the top."""
    rng = random.Random(seed)
    if kind in _ROW_LENGTHS:
        num, length = _ROW_LENGTHS[kind]
        cols = enumerate(solve(num, seed=seed))
        rows = [
            {col, *rng.sample([*range(col), *range(col + 1, num)], length(row, rng) - 1)}
            for row, col in cols
        ]
        return only_on(num, ((row, col) for row, cols in enumerate(rows) for col in cols))
    num = rng.choice([60, 100, 300])
    queens = list(enumerate(solve(num, seed=seed)))
    fixed = queens[:-17] if kind == "tail" else rng.sample(queens, num - 21)
    return {"num": num, "fixed": fixed, "blocked": []}


def tight_below(num, first_row):
    """`blocked` squares that leave at most three open in each row from this one down."""
    return [
        (row, col)
        for row, col in product(range(first_row, num), range(num))
        if (col - 2 * row) % (num + 1) not in (1, (row * row + 4) % num, row * 7 % num)
    ]


def lopsided_from_record(record):
    num, fixed = record["n"], list(map(tuple, record["fixed"]))
    rows = (record["open"] or {}).items()
    blocked = [(int(row), col) for row, cols in rows for col in range(num) if col not in cols]
    return {"num": num, "fixed": fixed, "blocked": blocked}


def open_squares(num, fixed, blocked):
    def lines(row, col):
        return enumerate([row, col, row + col, row - col])

    taken, blocked = {line for queen in fixed for line in lines(*queen)}, set(blocked)
    rows = [row for row in range(num) if (0, row) not in taken]
    squares = product(rows, range(num))
    return [at for at in squares if at not in blocked and taken.isdisjoint(lines(*at))]


def images(num, fixed, blocked):
    """The arguments of a board's eight rotations and reflections, itself first."""
    for _ in range(4):
        for move in (lambda row, col: (col, row)), (lambda row, col: (num - 1 - row, col)):
            yield {"num": num, "fixed": fixed, "blocked": blocked}
            fixed, blocked = ([move(*at) for at in squares] for squares in (fixed, blocked))


def only_on(num, squares):
    """The arguments of a board that is open only on these squares."""
    squares = set(squares)
    blocked = [at for at in product(range(num), repeat=2) if at not in squares]
    return {"num": num, "fixed": [], "blocked": blocked}


def blocks(blocks, side, seed=0):
    """Square blocks that stand as the queens of a solution do."""
    corners = [(side * row, side * col) for row, col in enumerate(solve(blocks, seed=seed))]
    inside = list(product(range(side), repeat=2))
    return only_on(blocks * side, ((r + down, c + on) for r, c in corners for down, on in inside))


def spoiled_solutions(num, seed=0, solutions=3):
    """The squares of some solutions, less one of each. A large one has no solution."""
    rng = random.Random(seed)
    planted = [list(enumerate(solve(num, seed=rng.getrandbits(32)))) for _ in range(solutions)]
    return only_on(num, set().union(*planted) - {rng.choice(queens) for queens in planted})


def bands(num, width=2):
    """Two bands of knight's moves."""
    squares = product(range(num), repeat=2)
    offsets = {(shift + at) % num for shift in (0, 1 - num // 2) for at in range(width)}
    return only_on(num, ((r, c) for r, c in squares if (c - 2 * r) % num in offsets))


def lattice(num, period=5):
    squares = product(range(num), repeat=2)
    return only_on(num, ((r, c) for r, c in squares if (c - 2 * r) % period == 0))


def corner(num, side, seed=0):
    """An open board, but for its last rows, which must keep to a few columns in the middle."""
    first = random.Random(seed).randrange(side, num - 2 * side)
    squares = product(range(num), repeat=2)
    return only_on(num, ((r, c) for r, c in squares if r < num - side or 0 <= c - first < side))


def planted_early(num, length, decoys, seed=0):
    """Rows with `length` open squares, in which a solution is mostly the leftmost of them."""
    rng, squares = random.Random(seed), []
    for row, col in enumerate(solve(num, seed=seed)):
        others = range(0 if rng.random() < decoys else col, num)
        squares += [(row, at) for at in [col, *rng.sample(others, min(length - 1, len(others)))]]
    return only_on(num, squares)
