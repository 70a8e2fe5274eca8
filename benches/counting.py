"""`count` against a plain counter, and against any peers given as command lines."""

import shlex
import subprocess
import sys
from argparse import Namespace

from harness import baseline, heading, row, timed
from queens_rs import _native, count


def _run_peer(template: str, num: int) -> tuple[str, float]:
    return timed(subprocess.check_output, shlex.split(template.format(n=num)), text=True)


def _whole(num: int, peers: dict[str, str]) -> tuple[float, dict[str, float]]:
    ours, theirs = [], {name: [] for name in peers}
    for _ in range(7 if num <= 16 else 3 if num <= 18 else 1):
        answer, seconds = timed(count, num, threads=1)
        ours.append(seconds)
        for name, template in peers.items():
            output, seconds = _run_peer(template, num)
            if str(answer) not in output:
                sys.exit(f"{name} did not print {answer} for N={num}:\n{output}")
            theirs[name].append(seconds)
    return min(ours), {name: min(times) for name, times in theirs.items()}


def _against_peers(options: Namespace) -> None:
    peers = dict(peer.split("=", 1) for peer in options.peer)
    for num in options.sizes:
        ours, theirs = _whole(num, peers)
        for name, seconds in (theirs or {"": None}).items():
            row(f"`count({num})`", ours, name, seconds)


def _against_itself(simd: str) -> None:
    def count_with(name: str, num: int, threads: int = 1, unique: bool = False) -> float:
        _native.use_simd(name)
        return timed(count, num, threads=threads, unique=unique)[1]

    best = _native.simd_names()[0]
    trials = {"threads=2": (simd, 18, 2), "unique=True": (simd, 18, 1, True), "": (simd, 18)}
    if best != simd:
        trials = {f"with {best}": (best, 18), **trials}
    rounds = [[count_with(*trial) for trial in trials.values()] for _ in range(9)]
    *others, plain = map(min, zip(*rounds, strict=True))
    for name, seconds in zip(trials, others, strict=False):
        row(f"`count(18)`, {name}", seconds, "`count(18)`", plain)

    answer, scalar = baseline("count", 16)
    assert answer == count(16)
    ours = min(count_with(simd, 16) for _ in range(7))
    row("`count(16)`", ours, "scalar bitmask, mirror symmetry", scalar)
    row("`count(8)`", min(timed(count)[1] for _ in range(1000)))


def run(options: Namespace) -> None:
    heading(f"Counting, with {options.simd}")
    _against_peers(options)
    _against_itself(options.simd)
