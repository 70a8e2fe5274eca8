"""Every solution of a whole board."""

from collections.abc import Iterator
from typing import SupportsIndex

from .._extras import import_extra
from .._native import Jobs, Listing, Problem, board_size, has_room_for
from .hints import IntegerArray, Placement, Solution, Squares

_MAX_ARRAY_SIZE = 256
# Up to here, a column plus a row fits in a signed byte.
_MAX_INT8_SIZE = 64


def solutions(
    num: SupportsIndex = 8, *, fixed: Placement = (), blocked: Squares = (), unique: bool = False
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
    num: SupportsIndex = 8, *, fixed: Placement = (), blocked: Squares = (), unique: bool = False
) -> IntegerArray:
    """Return `solutions` as the rows of a NumPy array of signed integers, without making tuples.

    They are `int8` up to 64 rows, and `int16` beyond.
    It counts first, so the limits of `count` apply. A result too large is a `MemoryError`.

    >>> solutions_array(4)
    array([[1, 3, 0, 2],
           [2, 0, 3, 1]], dtype=int8)
    """
    numpy = import_extra("numpy")
    problem = Problem(board_size("num", num, _MAX_ARRAY_SIZE), fixed, blocked, unique)
    kind = numpy.dtype("int8" if problem.num <= _MAX_INT8_SIZE else "int16")
    rows = _count_if_it_fits(problem, problem.num * kind.itemsize)
    array: IntegerArray = numpy.empty((rows, problem.num), kind)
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
