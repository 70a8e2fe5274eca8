"""Whole boards: one solution, or all of them."""

from __future__ import annotations

from operator import index

from . import _native
from ._native import MAX_SOLVE_SIZE, Jobs, Search, board_size, import_extra, square_set

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import SupportsIndex

    import numpy as np
    from numpy.typing import NDArray

    from ._types import Fixed, Solution, Squares

_MAX_ARRAY_SIZE = 256
_FOREVER = 1e18


def solve(
    num: SupportsIndex = 8,
    *,
    fixed: Fixed = (),
    blocked: Squares = (),
    seed: SupportsIndex | None = None,
    timeout: float | None = None,
) -> Solution | None:
    """Return one solution, or None if there provably is none.

    `fixed` and `blocked` are as for `count`. The answer is the same on every run and platform,
    and each integer `seed` draws its own. Past `timeout` seconds it raises `TimeoutError`.

    >>> solve(4), solve(4, fixed={0: 2}), solve(4, fixed={0: 0})
    ((1, 3, 0, 2), (2, 0, 3, 1), None)
    """
    return _native.solve(
        board_size("num", num, MAX_SOLVE_SIZE),
        fixed,
        blocked,
        None if seed is None else _seed_bits(seed),
        _seconds(timeout),
    )


def _seed_bits(seed: SupportsIndex) -> int:
    try:
        number = index(seed)
    except TypeError:
        raise TypeError(f"seed must be an integer or None, not {type(seed).__name__}") from None
    # A prime, so that every bit of a long seed counts.
    return number % (2**64 - 59)


def _seconds(timeout: float | None) -> float:
    if timeout is None:
        return _FOREVER
    if isinstance(timeout, str | bytes) or not hasattr(timeout, "__float__"):
        raise TypeError(f"timeout must be a number or None, not {type(timeout).__name__}")
    if not timeout >= 0:
        raise ValueError(f"timeout must be 0 or more seconds, not {timeout}")
    return float(min(timeout, _FOREVER))


def solutions(
    num: SupportsIndex = 8, *, fixed: Fixed = (), blocked: Squares = (), unique: bool = False
) -> Iterator[Solution]:
    """Yield every solution, lazily and in lexicographic order.

    `fixed`, `blocked` and `unique` are as for `count`. With `unique`, each class under rotation
    and reflection is represented by its least member.

    >>> list(solutions(6, blocked=[(0, 1), (0, 2)]))
    [(3, 0, 4, 1, 5, 2), (4, 2, 0, 5, 3, 1)]
    """
    search = Search(board_size("num", num), fixed, blocked, bool(unique))
    return (solution for batch in search for solution in batch)


def solutions_array(
    num: SupportsIndex = 8, *, fixed: Fixed = (), blocked: Squares = (), unique: bool = False
) -> NDArray[np.uint8]:
    """Return `solutions` as the rows of a NumPy array of `uint8`, without making tuples.

    It counts first, so the limits of `count` apply. A result too large is a `MemoryError`.

    >>> solutions_array(4)
    array([[1, 3, 0, 2],
           [2, 0, 3, 1]], dtype=uint8)
    """
    numpy = import_extra("numpy", "numpy")
    num = board_size("num", num, _MAX_ARRAY_SIZE)
    problem = (
        num,
        square_set("fixed", fixed, num),
        square_set("blocked", blocked, num),
        bool(unique),
    )
    array: NDArray[np.uint8] = numpy.empty((_count_if_it_fits(Jobs(*problem), num), num), "uint8")
    cells, filled = array.reshape(-1).data, 0
    for batch in iter(Search(*problem).next_bytes, b""):
        cells[filled : filled + len(batch)] = batch
        filled += len(batch)
    return array


def _count_if_it_fits(jobs: Jobs, num: int) -> int:
    """Give up as soon as the solutions counted so far would not fit in memory."""

    from ._memory import available_bytes

    def check(_job: int, found: int) -> None:
        # The system may grant more than it has, and kill the process that then uses it.
        if found * num > 1 << 24 and found * num > (available := available_bytes()):
            raise MemoryError(
                f"the solutions need over {found * num:,} bytes, and {available:,} are available; "
                "solutions() yields them one at a time"
            )

    total = jobs.run(0, jobs.total, 1, check)
    check(jobs.total, total)
    return total
