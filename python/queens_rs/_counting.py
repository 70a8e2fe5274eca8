"""`count`: runs the native jobs here or on an executor, and reports on them."""

from __future__ import annotations

from contextlib import ExitStack
from typing import TYPE_CHECKING

from ._ledger import Ledger, Problem
from ._native import Jobs, board_size, checked_int, square_set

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
    problem = Problem(
        num,
        sorted(square_set("fixed", fixed, num)),
        sorted(square_set("blocked", blocked, num)),
        bool(unique),
    )
    jobs = Jobs(*problem)
    if progress in (False, None) and checkpoint is None and executor is None:
        return jobs.run(0, jobs.total, threads)

    # These modules are loaded only when used, to keep `import queens_rs` quick.
    with ExitStack() as stack:
        ledger = Ledger(jobs.total)
        listeners: list[Callable[[Ledger], object]] = []
        if checkpoint is not None:
            from ._checkpoint import Checkpoint

            file = stack.enter_context(Checkpoint(checkpoint, problem, ledger))
            ledger = file.ledger
            listeners.append(file.record)
        if progress is True:
            from ._progress import progress_bar

            progress = stack.enter_context(progress_bar(ledger.jobs_done, ledger.jobs))
        if callable(tell := progress):
            listeners.append(lambda ledger: tell(ledger.jobs_done, ledger.jobs))

        def report(ledger: Ledger) -> None:
            for listener in listeners:
                listener(ledger)

        report(ledger)
        if executor is None:
            return _run_here(jobs, ledger, threads, report).subtotal
        from ._distribute import run_on_executor

        return run_on_executor(executor, problem, ledger, threads or 1, report).subtotal


def _run_here(
    jobs: Jobs, ledger: Ledger, threads: int | None, report: Callable[[Ledger], None]
) -> Ledger:
    def run(ledger: Ledger, start: int, stop: int) -> Ledger:
        subtotal = jobs.run(start, stop, threads, lambda *done: report(ledger.plus(start, *done)))
        return ledger.plus(start, stop, subtotal)

    for gap in ledger.gaps():
        ledger = run(ledger, *gap)
        report(ledger)
    return ledger
