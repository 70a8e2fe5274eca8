"""The annotations, at run time and under a type checker."""

import inspect
import subprocess
import sys
from typing import get_type_hints

import pytest

import queens_rs
from queens_rs import compat

PUBLIC = [getattr(module, name) for module in (queens_rs, compat) for name in module.__all__]

USER_SCRIPT = """
import threading
import numpy as np
from queens_rs import *

state = np.array([1, 3])
rows: list[tuple[int, ...]] = [*queens(4, state), *queen(4, state), *queens(4, [1, 3])]
clash: bool = conflict(state, 0) or conflict({0: 1}, 0)
column: int = next(trace(4, state)).col
prettyprint(state)
count(4, blocked=np.array([[0, 0]]))
solutions_array(4).astype(int)
fitness: int = len(attacks(state)) + len(list(queen(num=4)))
black: str = Stone.BLACK
solve(4, fixed=[1, None, None]), count(2, fixed=["Q.", ".."])
Board().place("a1", "white")
Game().play("h8") or Game().play((8, 8)) or Game().play(8, 8)
Game().to_svg(line=Game().forced_win(stop=threading.Event()), marked=Game().legal_moves())
count(4, fixed=None, blocked=None), solutions_array(4, dtype=np.int8)
won: bool = check_win([[1]], 0, 0, 1) or check_win(np.ones((1, 1)), 0, 0, 1, rule=Rule.FREESTYLE)
least: int = min(conflict_counts([0, None], 1))
Game(rule="freestile")  # type: ignore[arg-type]
read_games("a.sgf", rule="freestile")  # type: ignore[arg-type]
check_win(["X"], 0, 0, "X", rule="renju")  # type: ignore[arg-type]
queens(4, 5)  # type: ignore[arg-type]
"""


@pytest.mark.parametrize("function", list(filter(inspect.isfunction, PUBLIC)))
def test_hints_resolve(function):
    assert set(get_type_hints(function)) == {*inspect.signature(function).parameters, "return"}


@pytest.mark.parametrize("function", [*filter(inspect.isfunction, PUBLIC), queens_rs.SolutionList])
def test_help_opens_with_a_short_signature(function):
    assert len(str(inspect.signature(function))) < 280


def test_a_step_has_hints():
    assert tuple(get_type_hints(queens_rs.Step)) == queens_rs.Step._fields


def test_a_script_with_numpy_states_passes_mypy(tmp_path):
    pytest.importorskip("mypy")
    command = [sys.executable, "-m", "mypy", "--strict", "-c", USER_SCRIPT]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
