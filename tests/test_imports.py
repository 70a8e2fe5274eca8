"""What is imported when, and that no moment of it is unsafe."""

import ast
import inspect
import subprocess
import sys
from pathlib import Path

import pytest

import queens_rs
from processes import ENVIRONMENT, PATIENCE, posix_only, run_python


@pytest.mark.skipif(sys.version_info < (3, 15), reason="needs lazy imports")
def test_with_every_import_lazy():
    code = """if True:
        import pickle, queens_rs as q
        from queens_rs import compat, prettyprint, queens
        assert all(pickle.loads(pickle.dumps(getattr(q, name))) for name in q.__all__)
        assert next(queens(1, [])) and compat.repeatBoad(1, 1)
        assert prettyprint.__module__ == "queens_rs" and q.__version__[0].isdigit()
        print(q.count(8, progress=lambda *_: None), q.count.__module__, q.Game().turn)
    """
    command = [sys.executable, "-X", "lazy_imports=all", "-c", code]
    printed = subprocess.check_output(command, text=True, env=ENVIRONMENT, timeout=PATIENCE)
    assert printed == "92 queens_rs black\n"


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


def test_the_textbooks_names_and_compat_load_nothing_slow():
    code = """
        import sys
        before = set(sys.modules)
        from queens_rs import check_win, conflict, prettyprint, queens
        from queens_rs.compat import *
        prettyprint(next(queens(1, [])), width=1), initBorad(), sucess_failure(0, 0)
        check_win([[1]], 0, 0, 1, rule="freestyle")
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


def test_a_name_that_a_script_has_assigned_stays_so():
    code = """
        import queens_rs
        queens_rs.prettyprint = queens_rs.solve = queens_rs.Board = queens_rs.Step = None
        from queens_rs import *
        print(prettyprint, solve, Board, Step, callable(solutions))
    """
    assert run_python(code) == "None None None None True\n"


@pytest.mark.parametrize("name", ["SolutionList", "count", "prettyprint", "queens", "solve"])
def test_the_source_can_be_shown(name):
    assert f" {name}(" in inspect.getsource(getattr(queens_rs, name)).partition("\n")[0]


def test_a_bundler_can_see_every_module():
    """Each is named by an `import` statement, in a module that is itself found that way."""
    root, found = Path(queens_rs.__file__).parent, set()

    def follow(path):
        found.add(path)
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
                names = [base, *base.parents, *(base / alias.name for alias in node.names)]
                files = {n / "__init__.py" for n in names} | {Path(f"{n}.py") for n in names}
                for file in files:
                    if file.is_relative_to(root) and file.is_file() and file not in found:
                        follow(file)

    for script in "__init__.py", "__main__.py", "compat.py", "_cli/brain.py":
        follow(root / script)
    assert found == set(root.rglob("*.py"))


FIRST_CALLS = [
    "Game().turn",
    "count(9, checkpoint='count.json')",
    "with redirect_stderr(io.StringIO()): count(9, progress=True)",
    "with redirect_stderr(io.StringIO()): Game.from_pos('h8').review(nodes=9, progress=True)",
    "count(9, executor=pool)",
    "list(queens(4, [1.0]))",
    "with suppress(IndexError): check_win([[1]], 1, 1, 1)",
    "with suppress(ImportError): solutions_array(4), Board().to_numpy()",
    "SolutionList(13)[5], next(trace(4)), solve(4), to_svg([0])",
    "write_games('a.sgf', Game()), read_games('a.sgf', encoding='gbk')",
    r"read_games(io.BytesIO(b'(;CA[shift_jis]PB[\x8d\x95];B[aa])'))",
    "read_games(io.BytesIO(bytes.fromhex('fffe 2800 3b00 2900')))",
]


@posix_only
@pytest.mark.parametrize("call", FIRST_CALLS)
def test_every_import_in_a_call_holds_off_a_fork(call, tmp_path):
    code = f"""
        import io, os, sys
        from contextlib import redirect_stderr, suppress
        import queens_rs
        os.chdir({str(tmp_path)!r})
        if "pool" in {call!r}:
            from concurrent.futures import ThreadPoolExecutor
            pool = ThreadPoolExecutor()

        class Spy:
            def find_spec(name, *_):
                print(queens_rs._import_lock._is_owned() or name)

        class Names(dict):
            def __missing__(self, name):
                return getattr(queens_rs, name) if name in queens_rs.__all__ else {{}}[name]

        sys.meta_path.insert(0, Spy)
        exec({call!r}, globals(), Names())
    """
    assert set(run_python(code).split()) == {"True"}


@posix_only
@pytest.mark.parametrize(
    ("module", "call"),
    [
        ("_vocabulary.py", "queens_rs.Game().turn"),
        ("checkpoint.py", "queens_rs.count(8, checkpoint=f'{os.getpid()}.json')"),
        ("_progress_bar.py", "queens_rs.count(8, progress=True)"),
    ],
)
def test_a_fork_during_a_first_use_leaves_the_child_able_to_do_the_same(module, call, tmp_path):
    code = f"""
        import io, os, signal, sys, threading, time, warnings
        import queens_rs
        warnings.simplefilter("ignore", DeprecationWarning)
        os.chdir({str(tmp_path)!r})
        sys.stderr, under_way = io.StringIO(), threading.Event()

        def slow_down(frame, *_):
            if frame.f_code.co_filename.endswith({module!r}) and not under_way.is_set():
                under_way.set()
                time.sleep(0.2)

        threading.settrace(slow_down)
        threading.Thread(target=lambda: {call}).start()
        assert under_way.wait(20)
        if os.fork() == 0:
            signal.alarm(20)
            print(bool({call}), flush=True)
            os._exit(0)
        os.wait()
    """
    assert run_python(code) == "True\n"
