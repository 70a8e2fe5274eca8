"""Timing, and the table that every benchmark prints."""

import gc
import gzip
import json
import math
import os
import signal
import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent


def best_times(*statements: str, scope: dict[str, Any], rounds: int = 7) -> list[float]:
    """Seconds for one run of each statement, with the garbage collector on as in real use.

    The statements take turns, so that a slow spell of the machine falls on all of them.
    """
    # Otherwise collections would also walk the peers' libraries, and slow whoever allocates most.
    gc.freeze()
    timers = [timeit.Timer(code, "import gc; gc.enable()", globals=scope) for code in statements]
    trials = [timer.autorange() for timer in timers]
    best = [seconds / loops for loops, seconds in trials]
    for _ in range(rounds - 1):
        for i, (timer, (loops, _seconds)) in enumerate(zip(timers, trials, strict=True)):
            best[i] = min(best[i], timer.timeit(loops) / loops)
    return best


@cache
def _baseline_program() -> str:
    command = ["cargo", "bench", "--no-run", "--message-format=json", "-q", "--bench", "baseline"]
    # A plain search counts bits, which takes one instruction only if it is built for this CPU.
    env = os.environ | {"RUSTFLAGS": "-C target-cpu=native", "CARGO_TARGET_DIR": "target/native"}
    messages = subprocess.check_output(command, cwd=ROOT, env=env, text=True).splitlines()
    [program] = filter(None, (json.loads(message).get("executable") for message in messages))
    return str(program)


def baseline(mode: str, *numbers: int, timeout: float | None = None) -> tuple[Any, float]:
    """The answer and the seconds of `baseline.rs`; None and infinity if it runs out of time."""
    command = [_baseline_program(), mode, *map(str, numbers)]
    try:
        answer, seconds = subprocess.check_output(command, text=True, timeout=timeout).splitlines()
    except subprocess.TimeoutExpired:
        return None, math.inf
    return json.loads(answer), float(seconds)


def peak_megabytes(statement: str) -> float:
    """The peak resident memory of a new interpreter that runs `statement`. Linux only."""
    # `getrusage` would count the memory of this process too, from before the child's `exec`.
    code = f"from queens_rs import *; {statement}; print(open('/proc/self/status').read())"
    if sys.platform != "linux":
        return math.nan
    return _high_water(subprocess.check_output([sys.executable, "-c", code], text=True))


def own_peak_megabytes() -> float:
    """The same for this process."""
    return (
        _high_water(Path("/proc/self/status").read_text()) if sys.platform == "linux" else math.nan
    )


def _high_water(status: str) -> float:
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def outside_data(name: str) -> list[Any]:
    """The records of a `.jsonl.gz` file in QUEENS_RS_DATA; none, and a notice, without it."""
    if "QUEENS_RS_DATA" not in os.environ:
        print(f"| skipped: set QUEENS_RS_DATA to the folder of {name} | | | | |")
        return []
    with gzip.open(Path(os.environ["QUEENS_RS_DATA"], name)) as lines:
        return list(map(json.loads, lines))


def timed(work: Callable[..., Any], *args: Any, **options: Any) -> tuple[Any, float]:
    """The result of one call, and its seconds."""
    started = time.perf_counter()
    return work(*args, **options), time.perf_counter() - started


def seconds_within(limit: float, work: Callable[[], object]) -> float:
    """The seconds of `work`: the best of a few runs if it is quick, and infinity past the limit."""

    def give_up(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGALRM, give_up)
    signal.setitimer(signal.ITIMER_REAL, limit)
    try:
        first = timed(work)[1]
        return min([first, *(timed(work)[1] for _ in range(4 if first < 0.1 else 0))])
    except TimeoutError:
        return math.inf
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def duration(seconds: float) -> str:
    if seconds >= 1000:
        return f"{seconds:,.0f} s"
    for unit, scale in ("s", 1), ("ms", 1e-3), ("µs", 1e-6):
        if seconds >= scale:
            return f"{seconds / scale:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def heading(title: str) -> None:
    print(f"\n## {title}\n\n| work | time | against | its time | ratio |\n|---|--:|---|--:|--:|")


def row(work: str, ours: float, against: str = "", theirs: float | None = None) -> None:
    """One line of the table. A ratio above 1 means that `queens_rs` is faster."""
    cells = [work, duration(ours), against, "", ""]
    if theirs is not None:
        ratio = theirs / ours
        cells[3:] = duration(theirs), f"{ratio:,.0f}x" if ratio >= 100 else f"{ratio:.3g}x"
    print("|", " | ".join(cells), "|", flush=True)
