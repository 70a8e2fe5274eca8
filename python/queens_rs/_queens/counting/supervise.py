"""A count with progress reports, a checkpoint or an executor. Each is imported only if used."""

from collections.abc import Callable
from contextlib import closing, nullcontext

from ..._files import StrPath
from ..._hints import Executor, Progress
from ..._imports import import_lock
from ..._native import Jobs, Problem
from ..._progress import reporting
from .ledger import Ledger


def supervise(
    problem: Problem,
    threads: int | None,
    progress: Progress,
    checkpoint: StrPath | None,
    executor: Executor | None,
) -> int:
    if checkpoint is None:
        jobs, file = Jobs(problem), None
        ledger = Ledger(jobs.job_count)
    else:
        with import_lock:
            from .checkpoint import Checkpoint
        file = Checkpoint(checkpoint, problem)
        jobs, ledger = file.jobs, file.ledger
    with (
        closing(file) if file else nullcontext(),
        reporting(progress, ledger.jobs_done, ledger.jobs, "job") as tell,
    ):

        def report(ledger: Ledger) -> None:
            if file:
                file.record(ledger)
            tell(ledger.jobs_done, ledger.jobs)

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
