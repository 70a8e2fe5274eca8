"""Absurd input gets an error that names the argument and the limit, even with little memory."""

import re
import sys
import sysconfig

import pytest

from processes import linux_only, run_python
from queens_rs import Board, Game, count, format_board, is_solution, solutions, solve
from queens_rs._native import has_room_for

needs_a_low_cap = pytest.mark.skipif(
    sys.platform != "linux" or sysconfig.get_config_var("Py_GIL_DISABLED") == 1,
    reason="needs Linux, and free-threaded CPython reserves more than the cap just to start",
)

CAPPED = """
import os, resource
os.environ["OPENBLAS_NUM_THREADS"] = "1"
resource.setrlimit(resource.RLIMIT_AS, ({cap}, {cap}))
from queens_rs import *
try:
    {call}
except Exception as error:
    print(type(error).__name__, error)
"""


@linux_only
@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("next(queens(10**12))", "ValueError num .* 1000000,"),
        ("next(queens(10**30))", "ValueError num .* 1000000,"),
        ("next(queens(10**5000))", "ValueError num .* 1000000,"),
        ("next(queen(10**12))", "ValueError side_length .* 1000000,"),
        ("prettyprint((10**12,))", "ValueError .*solution .* 1000000,"),
        ("prettyprint((-10**12,))", "ValueError .*solution .* -1000000 "),
        ("prettyprint(range(10**30))", "ValueError solution .* 1000000 rows"),
        ("prettyprint((0,), width=10**12)", "ValueError width .* 1000,"),
        ("prettyprint((0,), width=-1)", "ValueError width .* 0 to"),
        ("prettyprint((0,), queen=1)", "TypeError queen"),
        ("prettyprint((10**6,), width=1000)", "ValueError solution .* 100000000 characters"),
        ("format_board(range(10**5))", "ValueError solution .* 100000000 characters"),
        ("count(33)", "ValueError num .* 32 rows"),
        ("count(10**12)", "ValueError num .* 1000000,"),
        ("count(8.0)", "TypeError num"),
        ("count(threads=0)", "ValueError threads .* 1 to 1024,"),
        ("count(progress='yes')", "TypeError progress"),
        ("count(executor=4)", "TypeError executor"),
        ("count(checkpoint=4)", "TypeError checkpoint"),
        ("solve(10**12)", "ValueError num .* 50000000,"),
        ("solve(timeout=-1)", "ValueError timeout"),
        ("solve(timeout=float('nan'))", "ValueError timeout"),
        ("solve(timeout='1')", "TypeError timeout"),
        ("solve(seed=1.5)", "TypeError seed"),
        ("solutions(10**12)", "ValueError num .* 1000000,"),
        ("solutions_array(257)", "ValueError num .* 256,"),
        ("solutions_array(20)", "MemoryError the solutions need"),
        ("trace(10**12)", "ValueError num .* 1000000,"),
        ("attacks([10**12])", "ValueError .* placement .* 50000000"),
        ("is_solution(range(10**12))", "ValueError placement .* 50000000 queens"),
        ("Board(10**9)", "ValueError size .* 1 to 1000,"),
        ("Board(-1)", "ValueError size .* 1 to 1000,"),
        ("Board(7.0)", "TypeError size"),
        ("Board(None)", "TypeError size"),
        ("Board(7, 0)", "ValueError max_count .* from 1"),
        ("Board(15, 6, rule='renju')", "ValueError max_count must be 5"),
        ("Game(33).best_move()", "ValueError .* size of at most 32"),
        ("Game(9, 7).analyse()", "ValueError .* max_count from 3 to 6"),
        ("Game(9, 2).forced_win()", "ValueError .* max_count from 3 to 6"),
        ("Game().best_move(-1)", "ValueError seconds"),
        ("Game().best_move('1')", "TypeError seconds"),
        ("Game().best_move(nodes=0)", "ValueError nodes"),
        ("Game().best_move(level=6)", "ValueError level .* 1 to 5"),
        ("Game().best_move(seed=0.5)", "TypeError seed"),
        ("Game().forced_win(timeout=float('nan'))", "ValueError timeout"),
        ("Game(10**9)", "ValueError size .* 1 to 1000,"),
        ("read_games('/dev/zero')", "RecordError .* 128 MiB"),
        ("Board(rule='go')", "ValueError rule .* 'standard'"),
    ],
)
def test_refused(call, expected):
    assert re.match(expected, run_python(CAPPED.format(call=call, cap=2**31)))


@needs_a_low_cap
@pytest.mark.parametrize(
    "call",
    [
        "solve(50_000_000)",
        "solve(5_000_000)",
        "solve(20_000_000, seed=1)",
        "is_solution(range(50_000_000))",
        "attacks(range(5_000_000))",
        "list(queens(16))",
        "[Board(1000) for _ in range(1000)]",
        "list(map(Board.copy, [Board(1000)] * 1000))",
        "list(map(Game.copy, [Game.from_pos('h8')] * 10**6))",
        "[Game() for _ in range(10**6)]",
        "list(attacks([0] * 10**5))",
        "[solutions(10**6) for _ in range(1000)]",
        "[solutions(10**6, unique=True) for _ in range(1000)]",
    ],
)
def test_running_out_of_memory_is_an_exception(call):
    assert run_python(CAPPED.format(call=call, cap=150 << 20)).startswith("MemoryError")


SPARING = """
import pickle, resource
from queens_rs import *
board = Board.from_rows([[1, 1, -1, -1] * 100, [-1, -1, 1, 1] * 100] * 200)
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + ({spare} << 20),) * 2)
kept = []
try:
    while len(kept) < {times}:
        kept.append({call})
except (MemoryError, ValueError) as error:
    made, kept = len(kept), None
    print(made, type(error).__name__)
"""


@needs_a_low_cap
@pytest.mark.parametrize(
    "call",
    [
        "Game(700).legal_moves()",
        "Game(100).legal_moves()",
        "str(Game(1000))",
        "(repr(Board(1000)), Board(1000))",
        "(repr(board), repr(Game.from_board(board, 'black')))",
        "pickle.loads(pickle.dumps(Game.from_board(Board(1000), 'white')))",
        "Board.from_rows([[1, -1] * 128] * 256).to_svg()",
        "to_svg((), blocked=((row, col) for row in range(256) for col in range(256)))",
    ],
)
def test_what_fits_is_made_until_memory_is_full(call):
    made, error = run_python(SPARING.format(call=call, spare=70, times=10**6)).split()
    assert (int(made) > 0, error) == (True, "MemoryError")


@needs_a_low_cap
@pytest.mark.parametrize("spare", [1, 2, 4, 8, 12])
def test_a_refusal_with_little_memory_to_spare_is_an_exception(spare):
    printed = run_python(SPARING.format(call="count(40, blocked=[(0, 0)])", spare=spare, times=1))
    assert printed in ("0 MemoryError\n", "0 ValueError\n")


@needs_a_low_cap
@pytest.mark.parametrize(
    ("call", "megabytes", "printed"),
    [
        ("print(count(18, threads=100))", 120, "666090624"),  # OEIS A000170
        ("count(24, threads=64, progress=lambda done, _: done and 1 / 0)", 900, "ZeroDivision"),
    ],
)
def test_a_count_under_a_cap_on_memory_starts_fewer_threads(call, megabytes, printed):
    assert run_python(CAPPED.format(call=call, cap=megabytes << 20)).startswith(printed)


@needs_a_low_cap
@pytest.mark.parametrize("megabytes", [60, 150, 200])
def test_a_record_too_large_for_memory_is_an_exception(tmp_path, megabytes):
    path = tmp_path / "many.sgf"
    path.write_text("(;PB[Black]PW[White]EV[Open]DT[2020]RO[1];B[hh])" * 200_000)
    call = f"read_games({str(path)!r})"
    assert run_python(CAPPED.format(call=call, cap=megabytes << 20)).startswith("MemoryError")


@needs_a_low_cap
def test_a_study_of_nine_megabytes_is_read_and_written_in_little_memory(tmp_path):
    path = tmp_path / "study.sgf"
    path.write_text("(;B[hh]" + "(;W[aa];B[bb]C[x])" * 500_000 + ")")
    call = f"(game,) = read_games({str(path)!r}); print(game.comments, len(game.to_sgf()) // 10**6)"
    assert run_python(CAPPED.format(call=call, cap=400 << 20)) == "{3: 'x'} 9\n"


@pytest.mark.skipif(sys.maxsize > 2**32, reason="needs a 32-bit memory, such as Pyodide's")
def test_sizes_past_32_bits_do_not_wrap_round():
    assert not has_room_for(2**32 + 1)
    for call in solve, count, solutions, Board:
        with pytest.raises(ValueError, match=str(2**32 + 8)):
            call(2**32 + 8)
    with pytest.raises(ValueError, match="characters"):
        format_board([2**16], empty="." * 2**16)
    with pytest.raises(ValueError, match="off the board"):
        solve(8, blocked=[(2**32, 0)])
    assert Game().best_move(seconds=0.01, nodes=2**32 + 1)
    assert is_solution(solve(100_000, blocked=[(99_999, 99_999), (70_000, 5)]))
