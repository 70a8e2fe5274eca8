"""The Gomoku post's functions, working on the variables of the script that imports them."""

from importlib import import_module
from typing import Any

from .._native import Board, coordinate, longest_run
from .._vocabulary import OffBoardError, Stone
from .grid import CELLS, Grid

Namespace = dict[str, Any]

_BLACK, _WHITE = CELLS[Stone.BLACK], CELLS[Stone.WHITE]
# In the order of `Board.lines`.
_STEPS = (1, 0), (0, 1), (1, -1), (1, 1)
_ROW, _COLUMN, _RISING, _FALLING = range(4)


class Default(int):
    """A constant as a script imports it. The type tells it from an equal one of the script's."""

    name: str

    @classmethod
    def of(cls, name: str, value: int) -> "Default":
        default = cls(value)
        default.name = name
        return default

    def __reduce__(self) -> tuple[Any, ...]:
        return int, (int(self),)


class Post:
    """The functions as one `script` has them. What it has not set comes from `compat`."""

    def __init__(self, script: Namespace, compat: Namespace, shared: Grid) -> None:
        self._script, self._compat, self._shared = script, compat, shared

    def __reduce__(self) -> tuple[Any, ...]:
        # The methods then pickle as functions do, by their module and name.
        return import_module, (self._script["__name__"],)

    def __deepcopy__(self, memo: object) -> "Post":
        # The methods then copy as functions do, which is not at all.
        return self

    def has_set(self, name: str) -> bool:
        """Whether the script has its own `ROUND_SIZE`, `MAX_COUNT` or `board`."""
        value = self._script.get(name)
        if name == "board":
            return hasattr(value, "__setitem__")
        return name in self._script and not (isinstance(value, Default) and value.name == name)

    def _constant(self, name: str) -> Any:
        is_own = self.has_set(name) or (name in self._script and self.has_set("board"))
        return (self._script if is_own else self._compat)[name]

    def initBorad(self, size: int | None = None, max_count: int | None = None) -> None:
        """Start afresh. `size` and `max_count` set `ROUND_SIZE` and `MAX_COUNT`."""
        stones = Board(
            self._constant("ROUND_SIZE") if size is None else size,
            self._constant("MAX_COUNT") if max_count is None else max_count,
        )
        constants = {"ROUND_SIZE": stones.size, "MAX_COUNT": stones.max_count}
        if self.has_set("board"):
            self._script["board"][:] = [[CELLS[None]] * stones.size for _ in range(stones.size)]
            self._script.update(constants)
            return
        self._shared.stones = stones
        self._compat.update(constants)
        for name in constants.keys() & self._script.keys():
            value = constants[name]
            self._script[name] = value if self.has_set(name) else Default.of(name, value)

    def printBoard(self) -> None:
        """Print the board."""
        if not self.has_set("board"):
            print(self._shared.stones)
            return
        board, span = self._script["board"], range(self._constant("ROUND_SIZE"))
        for row in span:
            print(*(board[row][col] for col in span), sep="")

    def repeatBoad(self, x: Any, y: Any) -> bool:
        """True if (x, y), from 1, is free; otherwise print the post's message."""
        if self.has_set("board"):
            col, row = self._on_own_board(coordinate("x", x) - 1, coordinate("y", y) - 1)
            free = self._script["board"][row][col] not in (_BLACK, _WHITE)
        else:
            free = self._shared.stones.repeat(x, y)
        if not free:
            print("\t 棋子重复")
        return free

    def hengxian(self, x: Any, y: Any) -> bool:
        """Whether Black has won in the row through (x, y), from 0. A win is printed."""
        return self._announce_win(x, y, _ROW)

    def zongxiang(self, x: Any, y: Any) -> bool:
        """Like `hengxian`, for the column."""
        return self._announce_win(x, y, _COLUMN)

    def duijiao(self, x: Any, y: Any) -> bool:
        """Like `hengxian`, for the rising diagonal."""
        return self._announce_win(x, y, _RISING)

    def xiexian_down(self, x: Any, y: Any) -> bool:
        """Like `hengxian`, for the falling diagonal; False unless x >= y."""
        return coordinate("x", x) >= coordinate("y", y) and self._announce_win(x, y, _FALLING)

    def xiexian_up(self, x: Any, y: Any) -> bool:
        """Like `hengxian`, for the falling diagonal; False unless x <= y."""
        return coordinate("x", x) <= coordinate("y", y) and self._announce_win(x, y, _FALLING)

    def sucess_failure(self, x: Any, y: Any) -> bool:
        """Like `hengxian`, for all four directions. A win is printed once."""
        return self._announce_win(x, y, _ROW, _COLUMN, _RISING, _FALLING)

    def _announce_win(self, x: Any, y: Any, *directions: int) -> bool:
        col, row = coordinate("x", x), coordinate("y", y)
        # The post's rule: the longest run anywhere on the line, not the one through the point.
        if self.has_set("board"):
            runs = [longest_run(self._own_line(col, row, way), _BLACK) for way in directions]
        else:
            lines = self._shared.stones.lines(col + 1, row + 1)
            runs = [longest_run(lines[way], Stone.BLACK) for way in directions]
        won = self._constant("MAX_COUNT") in runs
        if won:
            print("玩家胜利")
        return won

    def _own_line(self, col: int, row: int, direction: int) -> list[Any]:
        self._on_own_board(col, row)
        board, size = self._script["board"], self._constant("ROUND_SIZE")
        across, down = _STEPS[direction]
        if not across:
            return [board[y][col] for y in range(size)]
        return [board[y][x] for x in range(size) if 0 <= (y := row + (x - col) * down) < size]

    def _on_own_board(self, col: int, row: int) -> tuple[int, int]:
        size = self._constant("ROUND_SIZE")
        if not (0 <= col < size and 0 <= row < size):
            point = col + 1, row + 1
            raise OffBoardError(f"{point} is off the board: x and y must be from 1 to {size}")
        return col, row
