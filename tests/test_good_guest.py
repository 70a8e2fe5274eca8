"""Whatever a script calls, its process is left as the script would have it."""

import pytest

from processes import run_python

SCRIPT = """
import os, random, signal, sys, warnings
os.chdir({folder!r})
{libraries}

def state():
    handlers = [signal.getsignal(number) for number in signal.valid_signals()]
    streams = [(id(stream), stream.encoding, stream.errors, stream.line_buffering)
               for stream in (sys.stdin, sys.stdout, sys.stderr)]
    hooks = sys.excepthook, sys.displayhook, sys.getrecursionlimit(), os.getcwd(), dict(os.environ)
    return handlers, list(warnings.filters), random.getstate(), streams, hooks

class Farewell:
    def __del__(self):
        print("finalized")

def callback(*arguments):
    pass

before = state()
from queens_rs import *
{calls}
assert state() == before

farewell = Farewell()
unclosed = open("unclosed.txt", "w")
unclosed.write("precious")
"""

CALLS = {
    "import": "",
    "textbook": "conflict((1,), 0); format_board(next(queens(8))); kept = queens(9); next(kept)",
    "queens": "solve(9, seed=1); is_solution([0]); kept = attacks([0, 0]), trace(4), solutions(6)",
    "pictures": "kept = to_svg([0]), Game().to_svg(), Board()._repr_svg_()",
    "count": "count(16, threads=2, progress=callback, checkpoint='count.json')",
    "bar": "import contextlib\nwith contextlib.redirect_stderr(None): count(9, progress=True)",
    "executor": "from concurrent.futures import ThreadPoolExecutor\n"
    "with ThreadPoolExecutor() as pool: count(9, executor=pool, progress=callback)",
    "arrays": "solutions_array(6); Game().legal_mask(); Board().to_numpy()",
    "game": "game = Game(); game.play(1, 1); game.headers['x'] = callback; f'{game.turn:>20}'",
    "engine": "Game().best_move(level=2, seed=1); Game().analyse(nodes=9); Game().forced_win()",
    "errors": "try: Board().place(0, 0)\nexcept OffBoardError as error: kept = error",
    "records": "write_games('a.sgf', Game()); read_games('a.sgf', on_error=callback)",
    "compat": "from queens_rs.compat import *\ninitBorad(); sucess_failure(0, 0)",
    "compat, own board": "from queens_rs.compat import *\nboard = []; initBorad(); hengxian(0, 0)",
    "compat, by module": "from queens_rs import compat; compat.initBorad(9)",
}


@pytest.mark.parametrize("family", CALLS)
def test_files_are_flushed_finalizers_run_and_settings_stay(tmp_path, family):
    # NumPy adds warning filters of its own, whoever imports it.
    libraries = "import numpy" if family == "arrays" else ""
    script = SCRIPT.format(folder=str(tmp_path), libraries=libraries, calls=CALLS[family])
    assert run_python(script) == "finalized\n"
    assert (tmp_path / "unclosed.txt").read_text() == "precious"


def test_the_solutions_reach_a_file_that_is_never_closed(tmp_path):
    path = tmp_path / "solutions.txt"
    run_python(f"""
        from queens_rs import queens
        file = open({str(path)!r}, "w")
        for solution in queens(8):
            print(solution, file=file)
    """)
    assert len(path.read_text()) == 2300


@pytest.mark.parametrize("before", ["", "import queens_rs"])
def test_a_subinterpreter_is_refused_and_the_main_one_is_unharmed(before):
    pytest.importorskip("_testcapi")
    inside = "try: import queens_rs\nexcept ImportError: print('refused', flush=True)"
    code = f"""
        {before}
        import _testcapi
        _testcapi.run_in_subinterp({inside!r})
        from queens_rs import Game, Stone
        print(Game().turn is Stone.BLACK)
    """
    assert run_python(code) == "refused\nTrue\n"


@pytest.mark.parametrize(
    "call",
    [
        "next(queens(34)), count(17), count(15, blocked=[(0, 0)]), solve(1000, seed=1)",
        "Game.from_pos('h8a1i9a15j8o1').forced_win(quiet=True)",
        "with suppress(TimeoutError): endless().forced_win(threes=True, timeout=0.5)",
        "endless().analyse(nodes=50_000), endless().top_moves(nodes=50_000)",
        "Game.from_pos('h8i9g7', rule='renju').review(nodes=9000)",
    ],
)
def test_a_search_fits_the_small_stack_of_a_musl_thread(call):
    code = f"""
        import threading
        from contextlib import suppress
        from gomoku.games import endless
        from queens_rs import *

        def search():
            {call}
            print("done")

        threading.stack_size(128 * 1024)
        threading.Thread(target=search).start()
    """
    assert run_python(code) == "done\n"
