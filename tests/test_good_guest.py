"""Whatever a script calls, its process is left as the script would have it."""

import subprocess
import sys

import pytest

from processes import ENVIRONMENT, PATIENCE, posix_only, run_python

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


@pytest.mark.skipif(sys.version_info < (3, 15), reason="needs lazy imports")
def test_with_every_import_lazy():
    code = "import queens_rs as q; print(q.count(8), q.count.__module__, q.Game().turn)"
    command = [sys.executable, "-X", "lazy_imports=all", "-c", code]
    printed = subprocess.check_output(command, text=True, env=ENVIRONMENT, timeout=PATIENCE)
    assert printed == "92 queens_rs Stone.BLACK\n"


@pytest.mark.parametrize("spared", ["nothing", "queens_rs._native"])
def test_the_classes_are_the_same_after_a_second_import(spared):
    code = f"""
        import pickle, sys
        import queens_rs as old
        for name in [name for name in sys.modules if name.startswith("queens_rs")]:
            if name != {spared!r}:
                del sys.modules[name]
        import queens_rs as new
        from queens_rs.compat import *

        game = new.Game.from_pos("h8i9")
        assert new is not old and game.turn is new.Stone.BLACK is old.Stone.BLACK
        assert game.rule is new.Rule.STANDARD and pickle.loads(pickle.dumps(game.turn)) is game.turn
        assert type(game.analyse(nodes=9)) is new.Analysis
        assert type(game.review(nodes=9)[0]) is new.Review
        for error, call in [
            (new.OffBoardError, lambda: game.play(0, 0)),
            (new.OffBoardError, lambda: repeatBoad(0, 0)),
            (new.IllegalMoveError, lambda: game.play(8, 8)),
            (new.RecordError, lambda: new.Game.from_pos("?")),
            (new.RecordError, lambda: new.write_games("game.txt", game)),
        ]:
            try:
                call()
            except error:
                print("caught")
    """
    assert run_python(code) == "caught\n" * 5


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


def test_the_textbooks_names_and_compat_load_nothing_slow():
    code = """
        import sys
        before = set(sys.modules)
        from queens_rs import conflict, prettyprint, queens
        from queens_rs.compat import *
        prettyprint(next(queens(1, [])), width=1), initBorad(), sucess_failure(0, 0)
        slow = "collections concurrent dask distributed enum hashlib json numpy re tqdm typing"
        print(set(slow.split()) & (sys.modules.keys() - before))
    """
    assert run_python(code) == "X\nset()\n"


def test_a_name_is_there_before_its_first_use():
    code = """
        import pickle, pydoc, queens_rs
        assert set(queens_rs.__all__) < set(dir(queens_rs)) and not hasattr(queens_rs, "nothing")
        assert pickle.loads(b"cqueens_rs._native\\nSvg\\n.") is type(queens_rs.to_svg([0]))
        print("SolutionList(" in pydoc.render_doc(queens_rs, renderer=pydoc.plaintext))
    """
    assert run_python(code) == "True\n"


@posix_only
def test_a_fork_during_a_first_use_leaves_the_child_able_to_import():
    code = """
        import os, sys, threading, time, warnings
        import queens_rs
        warnings.simplefilter("ignore", DeprecationWarning)
        under_way = threading.Event()

        def slow_down(frame, *_):
            if frame.f_code.co_filename.endswith("enums.py") and not under_way.is_set():
                under_way.set()
                time.sleep(0.2)

        threading.settrace(slow_down)
        threading.Thread(target=lambda: queens_rs.Game).start()
        under_way.wait()
        if os.fork() == 0:
            print(queens_rs.Game().turn, queens_rs.count(8), flush=True)
            os._exit(0)
        os.wait()
    """
    assert run_python(code) == "Stone.BLACK 92\n"
