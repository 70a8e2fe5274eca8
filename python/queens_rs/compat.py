"""The Gomoku post's module-level names, spelling included, on top of `Board`.

After `from queens_rs.compat import *`, the post's main loop runs unchanged. New code is better
served by `queens_rs.Board`.
"""

from collections.abc import Iterator, Sequence
from operator import index
from typing import Any

from ._native import Board, Stone, coordinate, longest_run

__all__ = [
    "MAX_COUNT",
    "ROUND_SIZE",
    "board",
    "duijiao",
    "hengxian",
    "initBorad",
    "printBoard",
    "repeatBoad",
    "sucess_failure",
    "xiexian_down",
    "xiexian_up",
    "zongxiang",
]

ROUND_SIZE = 7
MAX_COUNT = 5

_CELLS = {None: " □  ", Stone.BLACK: " ●  ", Stone.WHITE: " ○  "}
_ROW, _COLUMN, _RISING, _FALLING = range(4)

_stones = Board(ROUND_SIZE, MAX_COUNT)


class _ListLike(Sequence[Any]):
    """A live view of the board that reads like the post's lists, except that -1 is an error."""

    def _item(self, position: int) -> Any:
        raise NotImplementedError

    def __len__(self) -> int:
        return _stones.size

    def __getitem__(self, key: Any) -> Any:
        return list(self)[key] if isinstance(key, slice) else self._item(index(key))

    def __iter__(self) -> Iterator[Any]:
        return map(self._item, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | _ListLike) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))

    def __deepcopy__(self, memo: object) -> list[Any]:
        return [item[:] for item in self]


class _Row(_ListLike):
    def __init__(self, row: int) -> None:
        self._y = row + 1

    def _item(self, position: int) -> str:
        return _CELLS[_stones[position + 1, self._y]]

    def __setitem__(self, col: int, cell: str) -> None:
        matches = [stone for stone, known in _CELLS.items() if known == cell]
        if not matches:
            raise ValueError(f"a cell must be one of {list(_CELLS.values())}, not {cell!r}")
        x = index(col) + 1
        if not _stones.repeat(x, self._y):
            _stones.remove(x, self._y)
        if matches[0]:
            _stones.place(x, self._y, matches[0])


class _Grid(_ListLike):
    def _item(self, position: int) -> _Row:
        _stones.repeat(1, position + 1)  # Raises for a row off the board.
        return _Row(position)


board: Sequence[Any] = _Grid()
"""`board[row][col]`, from 0, reads and assigns the post's cell strings."""


def initBorad(size: int | None = None, max_count: int | None = None) -> None:
    """Start afresh. `size` and `max_count` set this module's `ROUND_SIZE` and `MAX_COUNT`."""
    global _stones, ROUND_SIZE, MAX_COUNT
    _stones = Board(
        ROUND_SIZE if size is None else size, MAX_COUNT if max_count is None else max_count
    )
    ROUND_SIZE, MAX_COUNT = _stones.size, _stones.max_count


def printBoard() -> None:
    """Print the board."""
    print(_stones)


def repeatBoad(x: Any, y: Any) -> bool:
    """True if (x, y), from 1, is free; otherwise print the post's message."""
    free = _stones.repeat(x, y)
    if not free:
        print("\t 棋子重复")
    return free


def hengxian(x: Any, y: Any) -> bool:
    """Whether Black has won in the row through (x, y), from 0. A win is printed."""
    return _announce_win(x, y, _ROW)


def zongxiang(x: Any, y: Any) -> bool:
    """Like `hengxian`, for the column."""
    return _announce_win(x, y, _COLUMN)


def duijiao(x: Any, y: Any) -> bool:
    """Like `hengxian`, for the rising diagonal."""
    return _announce_win(x, y, _RISING)


def xiexian_down(x: Any, y: Any) -> bool:
    """Like `hengxian`, for the falling diagonal; False unless x >= y."""
    return coordinate("x", x) >= coordinate("y", y) and _announce_win(x, y, _FALLING)


def xiexian_up(x: Any, y: Any) -> bool:
    """Like `hengxian`, for the falling diagonal; False unless x <= y."""
    return coordinate("x", x) <= coordinate("y", y) and _announce_win(x, y, _FALLING)


def sucess_failure(x: Any, y: Any) -> bool:
    """Like `hengxian`, for all four directions. A win is printed once."""
    return _announce_win(x, y, _ROW, _COLUMN, _RISING, _FALLING)


def _announce_win(x: Any, y: Any, *directions: int) -> bool:
    lines = _stones.lines(coordinate("x", x) + 1, coordinate("y", y) + 1)
    # The post's rule: the longest run anywhere on the line, not the one through the point.
    won = any(longest_run(lines[way], Stone.BLACK) == MAX_COUNT for way in directions)
    if won:
        print("玩家胜利")
    return won
