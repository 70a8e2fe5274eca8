"""Spreading a count over a `concurrent.futures.Executor`."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from queue import Empty, SimpleQueue

from ..._hints import Executor
from ..._native import Jobs, Problem
from .ledger import Ledger

_MIN_IN_FLIGHT, _MAX_IN_FLIGHT = 4, 16384
_MIN_TASK_SECONDS, _MAX_TASK_SECONDS = 0.05, 4.0
_SECONDS_TO_CANCEL = 0.3

_Result = tuple[int, float]
"""A task's count, and the seconds that it took."""

# A running future cannot be cancelled, but one in this process can see that its count has ended.
_abandoned: set[bytes] = set()


def _run_task(
    token: bytes, problem: Problem, split: tuple[int, int], span: tuple[int, int], threads: int
) -> _Result:
    def stop_if_abandoned(*_progress: int) -> None:
        if token in _abandoned:
            raise CancelledError

    stop_if_abandoned()
    if (jobs := Jobs.rebuild(problem, *split)) is None:
        raise RuntimeError("a worker splits the count differently: give all the same queens_rs")
    started = time.perf_counter()
    return jobs.run(*span, threads, stop_if_abandoned), time.perf_counter() - started


class _Pace:
    """Finds, by measuring, how large tasks should be and how many keep every worker busy.

    An `Executor` does not say how many workers it has, and on a cluster the number changes.
    """

    def __init__(self) -> None:
        self.in_flight = _MIN_IN_FLIGHT
        self._started = time.perf_counter()
        self._jobs, self._seconds = 0, 0.0

    def observe(self, jobs: int, seconds: float, submitted: float) -> None:
        self._jobs += jobs
        self._seconds += seconds
        # The number in flight settles near two tasks for each worker, where a task waits about as
        # long as it runs.
        waited = time.perf_counter() - submitted - seconds
        change = 1 if waited < max(seconds, _MIN_TASK_SECONDS) else -1
        self.in_flight = min(max(self.in_flight + change, _MIN_IN_FLIGHT), _MAX_IN_FLIGHT)

    def task_size(self, jobs_left: int) -> int:
        # Tasks are short at first, in case the count is, and longer later, to spare the scheduler.
        elapsed = time.perf_counter() - self._started
        seconds = min(max(elapsed / 50, _MIN_TASK_SECONDS), _MAX_TASK_SECONDS)
        by_time = int(seconds * self._jobs / max(self._seconds, 1e-9))
        # A task is never far larger than all that has been timed, nor so large that other workers
        # idle at the end.
        return max(1, min(by_time, 4 * self._jobs, jobs_left // self.in_flight))


def _result(future: Future[_Result]) -> _Result:
    try:
        return future.result()
    except CancelledError as error:
        raise CancelledError(
            "the executor cancelled a task: it was shut down, or its Dask scheduler has died"
        ) from error


def _cancel(futures: list[Future[_Result]]) -> None:
    """On a cluster, cancelling takes a round trip, so a thread does what would delay Ctrl-C."""
    deadline = time.perf_counter() + _SECONDS_TO_CANCEL
    while futures and time.perf_counter() < deadline:
        futures.pop().cancel()
    if futures:
        threading.Thread(target=_cancel_all, args=[futures], daemon=True).start()


def _cancel_all(futures: list[Future[_Result]]) -> None:
    for future in futures:
        future.cancel()


def run_on_executor(
    executor: Executor,
    problem: Problem,
    jobs: Jobs,
    ledger: Ledger,
    threads: int,
    report: Callable[[Ledger], None],
) -> Ledger:
    """Finish `ledger`. A range is recorded only when its own future returns, and so only once."""
    token, split, pace = os.urandom(16), (jobs.split, jobs.job_count), _Pace()
    gaps, jobs_left = deque(ledger.gaps()), ledger.jobs - ledger.jobs_done
    running: dict[Future[_Result], tuple[int, int, float]] = {}
    finished: SimpleQueue[Future[_Result]] = SimpleQueue()
    try:
        while gaps or running:
            while gaps and len(running) < pace.in_flight:
                start, end = gaps.popleft()
                stop = min(start + pace.task_size(jobs_left), end)
                if stop < end:
                    gaps.appendleft((stop, end))
                jobs_left -= stop - start
                submitted = time.perf_counter()
                future = executor.submit(_run_task, token, problem, split, (start, stop), threads)
                running[future] = start, stop, submitted
                future.add_done_callback(finished.put)
            try:
                # On Windows, Ctrl-C cannot break an endless wait.
                future = finished.get(timeout=0.1)
            except Empty:
                pass
            else:
                start, stop, submitted = running.pop(future)
                subtotal, seconds = _result(future)
                pace.observe(stop - start, seconds, submitted)
                ledger = ledger.plus(start, stop, subtotal)
            report(ledger)
    except BaseException:
        _abandoned.add(token)
        _cancel(list(running))
        raise
    return ledger
