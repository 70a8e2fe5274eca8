"""The Gomoku post's functions, working on the variables of the script that imports them."""

from types import MethodType

from .._native import black_run, checked_int, coordinate, empty_rows, is_free

VARIABLES = "ROUND_SIZE", "MAX_COUNT", "board"
_ROW, _COLUMN, _RISING, _FALLING = (1, 0), (0, 1), (1, -1), (1, 1)
_LIMIT = 1000

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Post:
    """The functions as one script has them."""

    def __init__(self, script: "dict[str, Any]", compat: "dict[str, Any]") -> None:
        self._script, self._compat = script, compat
        self._variables: dict[str, Any] = {}

    def _choose_variables(self) -> "dict[str, Any]":
        """A script that only writes `compat.initBorad()` may have a `board` for something else."""
        items = list(self._script.values())
        if not any(type(item) is MethodType and item.__self__ is self for item in items):
            return self._compat
        for name in VARIABLES:
            self._script.setdefault(name, self._compat[name])
        self._variables = self._script
        return self._script

    # The methods pickle and copy as functions do: by their module and name, and not at all.
    def __reduce__(self) -> tuple[object, ...]:
        return __import__, (self._script["__name__"], None, None, ["__name__"])

    def __deepcopy__(self, memo: object) -> "Post":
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
        if board is self._compat["board"]:
            self._compat["ROUND_SIZE"], self._compat["MAX_COUNT"] = size, variables["MAX_COUNT"]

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
