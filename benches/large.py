"""The time and memory of counts that are too long to finish, from a sample of their jobs."""

import multiprocessing
import time
from argparse import Namespace
from contextlib import suppress

from harness import duration, own_peak_megabytes
from queens_rs import _native

_SECONDS_TO_SAMPLE = 40


def _estimate(num: int, simd: str) -> tuple[float, int, float]:
    """The seconds for a whole count going by its first jobs, their number, and the peak memory."""
    _native.use_simd(simd)
    jobs = _native.Jobs(_native.Problem(num, (), (), unique=False))
    started, finished = time.perf_counter(), {}

    def note(done: int, _subtotal: int) -> None:
        if finished.setdefault(done, time.perf_counter() - started) > _SECONDS_TO_SAMPLE:
            raise TimeoutError

    with suppress(TimeoutError):
        jobs.run(0, jobs.job_count, 1, note)
    done = max(finished)
    return finished[done] / done * jobs.job_count, done, own_peak_megabytes()


def _estimate_afresh(num: int, simd: str) -> tuple[float, int, float]:
    """The same, in a process that has used no memory yet."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(_estimate, (num, simd))


def run(options: Namespace) -> None:
    print(f"\n## Large counts, with {options.simd}\n")
    print("| N | jobs sampled | core-hours | on 1,000 cores | peak memory |\n|--:|--:|--:|--:|--:|")
    for num in range(20, 33):
        seconds, jobs, megabytes = _estimate_afresh(num, options.simd)
        cells = num, jobs, f"{seconds / 3600:,.2f}", duration(seconds / 1000), f"{megabytes:.0f} MB"
        print("|", " | ".join(map(str, cells)), "|", flush=True)
