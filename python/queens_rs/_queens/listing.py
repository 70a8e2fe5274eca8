"""One solution of a whole board, or all of them."""

from __future__ import annotations

from collections.abc import Iterator

from .. import _native
from .._hints import Array, DType, Integer, Placement, Solution, Squares
from .._imports import import_numpy
from .._native import Jobs, Listing, Problem, board_size, has_room_for

# A listing hands over each column as one byte.
_MAX_ARRAY_SIZE = 256


def solve(
    num: Integer = 8,
    *,
    fixed: Placement | None = (),
    blocked: Squares | None = (),
    seed: Integer | None = None,
    timeout: float | None = None,
) -> Solution | None:
    """Return one solution, or None if there provably is none.

    The same call gives the same answer on every run and platform.

    Args:
        num: The number of rows and of columns.
        fixed: Queens that must be there, such as `{row: col}`, in any form that `attacks` takes.
        blocked: `(row, col)` squares that no queen may take.
        seed: Any integer. Each one draws its own solution at random.
        timeout: The seconds after which to give up with a `TimeoutError`.

    >>> solve(4), solve(4, fixed={0: 2}), solve(4, fixed={0: 0})
    ((1, 3, 0, 2), (2, 0, 3, 1), None)
    """
    return _native.solve(num, fixed, blocked, seed, timeout)


def solutions(
    num: Integer = 8,
    *,
    fixed: Placement | None = (),
    blocked: Squares | None = (),
    unique: bool = False,
) -> Iterator[Solution]:
    """Yield every solution, lazily and in lexicographic order.

    `fixed`, `blocked` and `unique` are as for `count`. With `unique`, each class under rotation
    and reflection is represented by its least member.

    >>> list(solutions(6, blocked=[(0, 1), (0, 2)]))
    [(3, 0, 4, 1, 5, 2), (4, 2, 0, 5, 3, 1)]
    """
    batches = Listing(Problem(num, fixed, blocked, unique))
    return (solution for batch in batches for solution in batch)


def solutions_array(
    num: Integer = 8,
    *,
    fixed: Placement | None = (),
    blocked: Squares | None = (),
    unique: bool = False,
    dtype: DType = "int64",
) -> Array:
    """Return `solutions` as the rows of a NumPy array, without making tuples.

    `dtype` may be any type of integer or float that holds the columns.
    It counts first, so the limits of `count` apply. A result too large is a `MemoryError`.

    >>> solutions_array(4)
    array([[1, 3, 0, 2],
           [2, 0, 3, 1]])
    """
    numpy = import_numpy()
    problem = Problem(board_size("num", num, _MAX_ARRAY_SIZE), fixed, blocked, unique)
    kind, last = numpy.dtype("int64" if dtype is None else dtype), problem.num - 1
    if kind.kind not in "iuf" or (kind.kind == "i" and last > numpy.iinfo(kind).max):
        raise ValueError(f"dtype must be a type of number that holds {last}, not {kind}")
    rows = _count_if_it_fits(problem, problem.num * kind.itemsize)
    array: Array = numpy.empty((rows, problem.num), kind)
    cells, filled = array.reshape(-1), 0
    for batch in iter(Listing(problem).next_bytes, b""):
        cells[filled : filled + len(batch)] = numpy.frombuffer(batch, "uint8")
        filled += len(batch)
    return array


def _count_if_it_fits(problem: Problem, bytes_each: int) -> int:
    """Give up as soon as the solutions counted so far would not fit in memory."""

    jobs = Jobs(problem)

    def check(_job: int, subtotal: int) -> None:
        needed = subtotal // jobs.divisor * bytes_each
        if not has_room_for(needed):
            raise MemoryError(
                f"the solutions need over {needed:,} bytes, which is more than is "
                "available; solutions() yields them one at a time"
            )

    total = jobs.run(0, jobs.job_count, 1, check)
    check(jobs.job_count, total)
    return total // jobs.divisor
