"""One solution."""

from operator import index
from typing import SupportsIndex

from .. import _native
from .hints import Fixed, Solution, Squares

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

    The same call gives the same answer on every run and platform.

    Args:
        num: The number of rows and of columns.
        fixed: Queens that must be there, as `{row: col}` or `(row, col)` pairs, from 0.
        blocked: `(row, col)` squares that no queen may take.
        seed: Any integer. Each one draws its own solution at random.
        timeout: The seconds after which to give up with a `TimeoutError`.

    >>> solve(4), solve(4, fixed={0: 2}), solve(4, fixed={0: 0})
    ((1, 3, 0, 2), (2, 0, 3, 1), None)
    """
    bits = None if seed is None else _seed_bits(seed)
    return _native.solve(num, fixed, blocked, bits, _seconds(timeout))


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
