"""`count` against a plain counter, and against any peer given as a command line."""

import shlex
import subprocess
import sys
from argparse import Namespace
from functools import partial

from harness import baseline, heading, peak_megabytes, row, timed
from queens_rs import _native, count


def _count_with_avx2(num: int) -> int:
    jobs = _native.Jobs(_native.Problem(num, (), (), unique=False))
    return jobs.run(0, jobs.job_count, threads=1, simd="avx2")


def _peer_seconds(template: str, num: int, expected: int) -> float:
    command = shlex.split(template.replace("{n}", str(num)))
    output, seconds = timed(subprocess.check_output, command, text=True)
    if str(expected) not in output:
        sys.exit(f"the peer did not print {expected} for N={num}:\n{output}")
    return seconds


def _one_size(num: int, peer: str | None) -> None:
    ours = {f"`count({num})`": partial(count, num, threads=1)}
    if num in (16, 18) and "avx2" in _native.simd_names()[1:]:
        ours[f"`count({num})`, AVX2 only"] = partial(_count_with_avx2, num)
    times: dict[str, list[float]] = {work: [] for work in ours}
    peer_times = []
    for _ in range(7 if num <= 16 else 3 if num <= 18 else 1):
        for work, function in ours.items():
            answer, seconds = timed(function)
            times[work].append(seconds)
        if peer:
            peer_times.append(_peer_seconds(peer, num, answer))
    for work, seconds in times.items():
        row(work, min(seconds), "the peer" if peer else "", min(peer_times, default=None))
    if num == 16:
        plain_answer, plain = baseline("count", num)
        assert plain_answer == answer
        row("`count(16)`", min(times["`count(16)`"]), "scalar bitmask, mirror symmetry", plain)


def run(options: Namespace) -> None:
    heading(f"Counting, with {_native.simd_names()[0]}")
    row("`count(8)`", min(timed(count)[1] for _ in range(1000)))
    for num in options.sizes:
        _one_size(num, options.peer)
    rounds = [[timed(count, 17, threads=n)[1] for n in (1, 2)] for _ in range(15)]
    one, two = map(min, zip(*rounds, strict=True))
    row("`count(17, threads=2)`", two, "one thread", one)
    largest = max(options.sizes)
    print(f"\nPeak memory of a process that runs `count({largest})`: ", end="", flush=True)
    print(f"{peak_megabytes(f'count({largest})'):.0f} MB")
