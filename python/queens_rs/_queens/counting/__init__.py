"""`count`: its arguments, and the plain case."""

from __future__ import annotations

from ..._files import StrPath
from ..._hints import Executor, Integer, Placement, Progress, Squares
from ..._imports import import_lock
from ..._native import Jobs, Problem, checked_int
from ..._progress import check_progress

_MAX_THREADS = 1024


def checked_threads(threads: int | None) -> int | None:
    return None if threads is None else checked_int("threads", threads, 1, _MAX_THREADS)


def count_all(jobs: Jobs, threads: int | None) -> int:
    return jobs.run(0, jobs.job_count, threads) // jobs.divisor


def count(
    num: Integer = 8,
    *,
    fixed: Placement | None = (),
    blocked: Squares | None = (),
    unique: bool = False,
    threads: int | None = None,
    progress: Progress = False,
    checkpoint: StrPath | None = None,
    executor: Executor | None = None,
) -> int:
    """Return the number of solutions, without making them.

    Args:
        num: The number of rows and of columns. At most 32 rows may lack a fixed queen,
            unless the constraints are so tight that a core would take under about twelve days.
        fixed: Queens that must be there, such as `{row: col}`, in any form that `attacks` takes.
        blocked: `(row, col)` squares that no queen may take.
        unique: Count the rotations and reflections of a solution as one. The board must be empty.
        threads: How many to use. The default is every core, or one in each task of an `executor`.
        progress: True for a bar on stderr, or a callable that is given `(done, total)` jobs.
        checkpoint: A file that records the work done, so that the same call resumes from it.
        executor: Any `concurrent.futures.Executor` to spread the jobs over.

    >>> count(8), count(8, unique=True), count(8, fixed={0: 0})
    (92, 12, 4)
    """
    threads = checked_threads(threads)
    check_progress(progress)
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise TypeError(f"executor must be an Executor, not {type(executor).__name__}")
    problem = Problem(num, fixed, blocked, unique)
    if progress in (False, None) and checkpoint is None and executor is None:
        return count_all(Jobs(problem), threads)
    with import_lock:
        from .supervise import supervise
    return supervise(problem, threads, progress, checkpoint, executor)
