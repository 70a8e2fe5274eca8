"""A count that is watched, recorded or spread out. Each aid is imported only if it is used."""

from collections.abc import Callable
from contextlib import ExitStack

from ..._files import StrPath
from ..._hints import Executor, Progress
from ..._imports import import_lock, progress_bar
from ..._native import Jobs, Problem
from .ledger import Ledger


def supervise(
    problem: Problem,
    threads: int | None,
    progress: Progress,
    checkpoint: StrPath | None,
    executor: Executor | None,
) -> int:
    # From Python 3.15, `enter_context` would import a module without the lock.
    with ExitStack() as stack:
        listeners: list[Callable[[Ledger], object]] = []
        if checkpoint is None:
            jobs = Jobs(problem)
            ledger = Ledger(jobs.job_count)
        else:
            with import_lock:
                from .checkpoint import Checkpoint
            file = Checkpoint(checkpoint, problem)
            stack.callback(file.close)
            jobs, ledger = file.jobs, file.ledger
            listeners.append(file.record)
        if progress is True:
            progress = bar = progress_bar(ledger.jobs_done, ledger.jobs, "job")
            stack.callback(bar.close)
        if callable(tell := progress):
            listeners.append(lambda ledger: tell(ledger.jobs_done, ledger.jobs))

        def report(ledger: Ledger) -> None:
            for listener in listeners:
                listener(ledger)

        report(ledger)
        if executor is None:
            ledger = _run_here(jobs, ledger, threads, report)
        else:
            with import_lock:
                from .distribute import run_on_executor
            ledger = run_on_executor(executor, problem, jobs, ledger, threads or 1, report)
        return ledger.subtotal // jobs.divisor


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
