"""`count`: its arguments, and the plain case."""

from __future__ import annotations

from ._native import Jobs, board_size, checked_int, square_set

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from concurrent.futures import Executor
    from typing import SupportsIndex

    from ._types import Fixed, Squares, StrPath

_MAX_THREADS = 1024


def count(
    num: SupportsIndex = 8,
    *,
    fixed: Fixed = (),
    blocked: Squares = (),
    unique: bool = False,
    threads: int | None = None,
    progress: bool | Callable[[int, int], object] = False,
    checkpoint: StrPath | None = None,
    executor: Executor | None = None,
) -> int:
    """Return the number of solutions, without making them.

    fixed: queens that must be there, as `{row: col}` or `(row, col)` pairs, from 0.
    blocked: `(row, col)` squares that no queen may take.
    unique: count classes under rotation and reflection. Not with `fixed` or `blocked`.
    threads: how many to use; by default every core, or one in each task of an `executor`.
    progress: True for a bar on stderr, or a callable that gets `(done, total)` jobs.
    checkpoint: a file that records the work done, so that the same call resumes from it.
    executor: any `concurrent.futures.Executor` to spread the jobs over.

    At most 32 rows may lack a fixed queen.

    >>> count(8), count(8, unique=True), count(8, fixed={0: 0})
    (92, 12, 4)
    """
    if threads is not None:
        threads = checked_int("threads", threads, 1, _MAX_THREADS)
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise TypeError(f"progress must be a bool or a callable, not {type(progress).__name__}")
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise TypeError(f"executor must be an Executor, not {type(executor).__name__}")
    num = board_size("num", num)
    squares = square_set("fixed", fixed, num), square_set("blocked", blocked, num)
    if progress in (False, None) and checkpoint is None and executor is None:
        jobs = Jobs(num, *squares, bool(unique))
        return jobs.run(0, jobs.total, threads)

    from ._ledger import Problem
    from ._supervise import supervise

    problem = Problem(num, sorted(squares[0]), sorted(squares[1]), bool(unique))
    return supervise(problem, threads, progress, checkpoint, executor)
