import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import (
    CancelledError,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from operator import add

import pytest

from checkpoints import first_report
from processes import PATIENCE, needs_threads, posix_only
from queens_rs import count

# OEIS A000170.
TOTAL_15, TOTAL_16, TOTAL_18 = 2279184, 14772512, 666090624


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn"])
@needs_threads
def test_process_pool(method):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"no {method} on this platform")
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as pool:
        assert count(15, executor=pool) == TOTAL_15
        assert count(0, executor=pool) == 0
        assert count(14, unique=True, executor=pool, threads=2) == count(14, unique=True)
        blocked = [(0, 0), (3, 5)]
        assert count(14, blocked=iter(blocked), executor=pool) == count(14, blocked=blocked)


class WatchedPool(ThreadPoolExecutor):
    def __init__(self):
        super().__init__(2)
        self.futures, self.most_in_flight = [], 0

    def submit(self, *task):
        self.futures.append(super().submit(*task))
        in_flight = sum(not future.done() for future in self.futures)
        self.most_in_flight = max(self.most_in_flight, in_flight)
        return self.futures[-1]


@needs_threads
def test_an_endless_count_keeps_few_tasks_in_flight_and_leaves_none():
    def stop_soon(done, total):
        if done >= 3:
            raise KeyError

    with WatchedPool() as pool, pytest.raises(KeyError):
        count(30, executor=pool, progress=stop_soon)
    assert 2 <= pool.most_in_flight <= 16
    assert any(future.cancelled() or future.exception() for future in pool.futures)


@needs_threads
def test_a_failed_task_reaches_the_caller_and_loses_nothing(tmp_path):
    path, reports = tmp_path / "count.json", []

    class FailingPool(WatchedPool):
        def submit(self, *task):
            some_are_done = reports[-1][0] > 0
            return super().submit(*([divmod, 1, 0] if some_are_done else task))

    with FailingPool() as pool, pytest.raises(ZeroDivisionError):
        count(16, executor=pool, checkpoint=path, progress=lambda *call: reports.append(call))
    done, total = first_report(num=16, checkpoint=path)
    assert 0 < done < total
    assert (done, total) == reports[-1]
    assert count(16, checkpoint=path) == TOTAL_16


@pytest.mark.parametrize("change", [(100, 0), (0, 1)], ids=["version", "job count"])
@needs_threads
def test_a_worker_that_splits_differently_is_refused(tmp_path, change):
    class MismatchedPool(WatchedPool):
        def submit(self, run, token, problem, split, *rest):
            return super().submit(run, token, problem, tuple(map(add, split, change)), *rest)

    with MismatchedPool() as pool, pytest.raises(RuntimeError, match="the same queens_rs"):
        count(16, executor=pool, checkpoint=tmp_path / "count.json")
    assert first_report(num=16, checkpoint=tmp_path / "count.json")[0] == 0


def test_a_cancelled_task_says_what_may_have_happened():
    class DeadPool:
        def submit(self, *_task):
            future = Future()
            future.cancel()
            return future

    with pytest.raises(CancelledError, match="scheduler has died"):
        count(8, executor=DeadPool())


@posix_only
def test_dask_with_a_worker_killed_midway(dask_client):
    victims = list(dask_client.run(os.getpid).values())[:1]

    def kill_one(done, total):
        if victims and total / 5 < done < total:
            os.kill(victims.pop(), signal.SIGKILL)

    assert count(18, executor=dask_client.get_executor(), progress=kill_one) == TOTAL_18
    assert not victims


@needs_threads
def test_an_error_does_not_wait_for_every_task_to_be_cancelled():
    futures, may_go_on = [], threading.Event()

    class SlowFuture(Future):
        def cancel(self):
            # The first uses up all the time, and the others cannot end until `count` has.
            time.sleep(0.4) if self is futures[-1] else may_go_on.wait(PATIENCE)
            return super().cancel()

    class Cluster:
        def submit(self, *_task):
            futures.append(SlowFuture())
            return futures[-1]

    with pytest.raises(ZeroDivisionError):
        count(20, executor=Cluster(), progress=lambda *_: futures and 1 / 0)
    assert [future.cancelled() for future in futures] == [False, False, False, True]
    may_go_on.set()
    for future in futures:
        with pytest.raises(CancelledError):
            future.result(PATIENCE)
