"""A count that is watched, recorded or spread out. Each aid is imported only if it is used."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING

from ._ledger import Ledger, Problem
from ._native import Jobs
from ._types import StrPath

if TYPE_CHECKING:
    from concurrent.futures import Executor


def supervise(
    problem: Problem,
    threads: int | None,
    progress: bool | Callable[[int, int], object],
    checkpoint: StrPath | None,
    executor: Executor | None,
) -> int:
    jobs = Jobs(*problem)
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
