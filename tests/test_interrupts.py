"""Calls that would never end let other threads run, and yield to Ctrl-C."""

import pytest

from processes import posix_only, run_python

# The signal comes from a Python thread, which can send it only if the call lets it run.
INTERRUPTED = """
import hashlib, itertools, os, signal, threading, time
from queens_rs import *
from queens_rs import _native
{setup}
results = []

def press_ctrl_c():
    for _ in range(3):
        time.sleep(0.03)
    os.kill(os.getpid(), signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
presser = threading.Thread(target=press_ctrl_c)
presser.start()
try:
    {call}
except KeyboardInterrupt:
    presser.join()
    print("too late" if results else "interrupted")
"""
LONG_GAME = "".join(f"{x}{y}" for x in "acegikm" for y in range(1, 16))
SETUPS = {
    "intractable": "import boards; intractable = boards.intractable()",
    "tight_below": "from boards import tight_below",
    "bands": "from boards import bands",
    "endless": "from gomoku.games import endless",
    "_array": "import numpy",
}


def outcome_of_ctrl_c(call):
    setup = "\n".join(line for sign, line in SETUPS.items() if sign in call)
    return run_python(INTERRUPTED.format(setup=setup, call=call))


@posix_only
@pytest.mark.parametrize(
    "call",
    [
        "next(queens(84))",
        "next(queens(500))",
        "next(queens(10**6))",
        "list(queens(20))",
        "count(25, threads=1)",
        "count(26, threads=2)",
        "count(32, threads=3)",
        "count(24, blocked=[(3, 5)], threads=2)",
        "SolutionList(25)[10**12]",
        "count(44, blocked=tight_below(44, 23), threads=2)",
        "count(**bands(200), threads=1)",
        "count(**bands(200), threads=2)",
        "next(solutions(**intractable))",
        "count(25, unique=True, progress=lambda *_: None)",
        "count(8, blocked=itertools.repeat((0, 0)))",
        "list(solutions(20, unique=True))",
        "next(solutions(500, fixed={9: 9}))",
        "solutions_array(32)",
        "solve(**intractable)",
        "all(attacks([0] * 10**6))",
        "all(trace(30))",
        "Game().best_move(1000)",
        "Game().analyse(nodes=10**15)",
        "Game().top_moves(nodes=10**15)",
        "Game.from_pos('h8i9').review(1000)",
        "endless().forced_win(threes=True)",
        "endless().forced_win(quiet=True, shortest=True)",
        "longest_run(itertools.repeat(1))",
        "conflict(range(10**12), -10**15)",
    ],
)
def test_ctrl_c(call):
    """All of these outlast the time limit, so one that ignores the signal fails."""
    assert outcome_of_ctrl_c(call) == "interrupted\n"


@posix_only
@pytest.mark.parametrize(
    ("function", "arguments", "outcome"),
    [
        ("_native.solve", "50_000_000, (), (), 1, None", "interrupted"),
        ("Game.review", f"Game.from_pos({LONG_GAME!r}), 0.03", "interrupted"),
        ("hashlib.pbkdf2_hmac", "'sha256', b'', b'', 5_000_000", "too late"),
    ],
)
def test_ctrl_c_in_a_call_that_would_end(function, arguments, outcome):
    """No bytecode runs between the return and the keeping of the result. The last is a control."""
    call = f"results.extend(itertools.starmap({function}, [({arguments})]))"
    assert outcome_of_ctrl_c(call) == f"{outcome}\n"


def test_the_interpreter_can_exit_while_a_daemon_thread_searches():
    code = """
        import threading, time, queens_rs
        threading.Thread(target=next, args=[queens_rs.queens(84)], daemon=True).start()
        time.sleep(0.1)
        print("leaving")
    """
    assert run_python(code) == "leaving\n"
