"""The Gomoku post's module-level names, spelling included.

After `from queens_rs.compat import *`, the post's main loop runs unchanged. If a script has
`ROUND_SIZE` or `MAX_COUNT`, or has imported a function by its own name, the functions use that
script's `ROUND_SIZE`, `MAX_COUNT` and `board`; otherwise they use this module's.

New code is better served by `queens_rs.check_win` and `queens_rs.Game`.
"""

import sys
from weakref import WeakValueDictionary

from ._native import black_run, checked_int, coordinate, empty_rows, is_free

TYPE_CHECKING = False  # Importing `typing` takes longer than most scripts do to run.
if TYPE_CHECKING:
    from typing import Any

    _Namespace = dict[str, Any]

ROUND_SIZE = 7
MAX_COUNT = 5
board = empty_rows(ROUND_SIZE)

_OURS = globals()
_VARIABLES = "ROUND_SIZE", "MAX_COUNT", "board"
_ROW, _COLUMN, _RISING, _FALLING = (1, 0), (0, 1), (1, -1), (1, 1)
_LIMIT = 1000


class _Functions:
    """The post's functions, for the one script whose globals they are given."""

    def __init__(self, script: "_Namespace") -> None:
        self._script = script
        self._variables: _Namespace = {}  # The script's globals, once it owns the variables.

    def _choose_variables(self) -> "_Namespace":
        """The name `board` proves nothing, as a script may have a `board` for something else."""
        script = self._script
        if "ROUND_SIZE" in script or "MAX_COUNT" in script or _imported_by(script) is self:
            for name in _VARIABLES:
                script.setdefault(name, _OURS[name])
            self._variables = script
        return self._variables or _OURS

    def __reduce__(self) -> tuple[object, ...]:
        """A method pickles as its object and its name. This object stands for a module."""
        variables = self._variables or self._choose_variables()
        if (module := variables.get("__name__")) in sys.modules:
            return _unpickle, (module,)
        return _unpickle, ({name: variables[name] for name in _VARIABLES},)

    def __deepcopy__(self, memo: object) -> "_Functions":
        return self

    def initBorad(self, size: int | None = None, max_count: int | None = None) -> None:
        """Start afresh. `size` and `max_count` set `ROUND_SIZE` and `MAX_COUNT`."""
        variables = self._variables or self._choose_variables()
        if size is not None:
            variables["ROUND_SIZE"] = checked_int("size", size, 1, _LIMIT)
        if max_count is not None:
            variables["MAX_COUNT"] = checked_int("max_count", max_count, 1, _LIMIT)
        size, board = variables["ROUND_SIZE"], variables["board"]
        board[:] = empty_rows(size)
        if board is _OURS["board"]:
            _OURS["ROUND_SIZE"], _OURS["MAX_COUNT"] = size, variables["MAX_COUNT"]

    def printBoard(self) -> None:
        """Print the board."""
        variables = self._variables or self._choose_variables()
        board, span = variables["board"], range(variables["ROUND_SIZE"])
        for row in span:
            print("".join([str(board[row][col]) for col in span]))

    def repeatBoad(self, x: object, y: object) -> bool:
        """True if (x, y), from 1, is free; otherwise print the post's message."""
        if is_free(self._variables or self._choose_variables(), x, y):
            return True
        print("\t 棋子重复")
        return False

    def hengxian(self, x: object, y: object) -> bool:
        """Whether Black has won in the row through (x, y), from 0. A win is printed."""
        return self._announce_win(x, y, _ROW)

    def zongxiang(self, x: object, y: object) -> bool:
        """Like `hengxian`, for the column."""
        return self._announce_win(x, y, _COLUMN)

    def duijiao(self, x: object, y: object) -> bool:
        """Like `hengxian`, for the rising diagonal."""
        return self._announce_win(x, y, _RISING)

    def xiexian_down(self, x: object, y: object) -> bool:
        """Like `hengxian`, for the falling diagonal; False unless x >= y."""
        return coordinate("x", x) >= coordinate("y", y) and self._announce_win(x, y, _FALLING)

    def xiexian_up(self, x: object, y: object) -> bool:
        """Like `hengxian`, for the falling diagonal; False unless x <= y."""
        return coordinate("x", x) <= coordinate("y", y) and self._announce_win(x, y, _FALLING)

    def sucess_failure(self, x: object, y: object) -> bool:
        """Like `hengxian`, for all four directions. A win is printed once."""
        return self._announce_win(x, y, _ROW, _COLUMN, _RISING, _FALLING)

    def _announce_win(self, x: object, y: object, *steps: tuple[int, int]) -> bool:
        variables = self._variables or self._choose_variables()
        for step in steps:
            if black_run(variables, x, y, step) == variables["MAX_COUNT"]:
                print("玩家胜利")
                return True
        return False


_FUNCTIONS = [name for name in vars(_Functions) if not name.startswith("_")]
_by_script: WeakValueDictionary[int, _Functions] = WeakValueDictionary()

if TYPE_CHECKING:
    _any = _Functions({})
    initBorad, printBoard, repeatBoad = _any.initBorad, _any.printBoard, _any.repeatBoad
    hengxian = zongxiang = duijiao = xiexian_down = xiexian_up = sucess_failure = _any.hengxian
del TYPE_CHECKING


def _functions_for(script: "_Namespace") -> _Functions:
    return _by_script.get(id(script)) or _by_script.setdefault(id(script), _Functions(script))


def _imported_by(script: "_Namespace") -> _Functions | None:
    """The functions of which the script has at least one, under that function's own name."""
    for name in script.keys() & _FUNCTIONS:
        if isinstance(functions := getattr(script[name], "__self__", None), _Functions):
            return functions
    return None


def _unpickle(source: "str | _Namespace") -> _Functions:
    """The functions for a module, or for copies of the variables. Stored pickles name this."""
    script = vars(__import__(source, fromlist=["__name__"])) if isinstance(source, str) else source
    # A spawned worker runs the script in one namespace, and makes `__main__` from a copy of it.
    return _imported_by(script) or _functions_for(script)


def __getattr__(name: str) -> object:
    script = sys._getframe(1).f_globals
    if name == "__all__":
        # The script's own lines may come before the import, which must not undo them.
        kept = script.keys() - (() if hasattr(script.get("board"), "__setitem__") else ["board"])
        return [*_FUNCTIONS, *(name for name in _VARIABLES if name not in kept)]
    if name not in _FUNCTIONS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(_functions_for(script), name)


def __dir__() -> list[str]:
    return [*globals(), *_FUNCTIONS]
