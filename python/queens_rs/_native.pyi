from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, ClassVar, Literal, SupportsIndex, SupportsInt, TypeAlias, final

from typing_extensions import Self

__all__ = [
    "MAX_SEARCH_SIZE",
    "SPLIT_VERSION",
    "Board",
    "IllegalMoveError",
    "Jobs",
    "OffBoardError",
    "Rule",
    "Search",
    "Stone",
    "__version__",
    "board_size",
    "checked_int",
    "conflict",
    "coordinate",
    "longest_run",
    "simd_names",
    "square_set",
]

_Coordinate: TypeAlias = SupportsIndex | SupportsInt | str | bytes
_Point: TypeAlias = tuple[int, int]
_Line: TypeAlias = list[Stone | None]
_StoneLike: TypeAlias = Stone | Literal["black", "white"]
_RuleLike: TypeAlias = Rule | str

__version__: str
MAX_SEARCH_SIZE: int
SPLIT_VERSION: int

def board_size(name: str, value: SupportsIndex, limit: int = ...) -> int: ...
def checked_int(name: str, value: SupportsIndex, low: int, high: int) -> int: ...
def coordinate(name: str, value: _Coordinate) -> int: ...
def conflict(state: Sequence[Any] | Mapping[int, Any], nextX: Any) -> bool: ...
def longest_run(items: Iterable[object], value: object = ...) -> int: ...
def simd_names() -> list[str]: ...
def square_set(name: str, squares: object, size: int) -> set[tuple[int, int]]: ...

@final
class Jobs:
    def __new__(cls, num: int, fixed: object, blocked: object, unique: bool) -> Self: ...
    @property
    def total(self) -> int: ...
    def run(
        self,
        start: int,
        stop: int,
        threads: int | None,
        report: Callable[[int, int], object] | None = None,
        simd: str | None = None,
    ) -> int: ...

@final
class Search:
    @staticmethod
    def below(num: int, prefix: list[int], blocked: Iterable[tuple[int, int]]) -> Search: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> list[tuple[int, ...]]: ...

class IllegalMoveError(ValueError): ...
class OffBoardError(IllegalMoveError, IndexError): ...

class Stone(Enum):
    BLACK = "black"
    WHITE = "white"

class Rule(Enum):
    STANDARD = "standard"
    FREESTYLE = "freestyle"

@final
class Board:
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(
        cls, size: SupportsIndex = 7, max_count: SupportsIndex = 5, *, rule: _RuleLike = "standard"
    ) -> Self: ...
    @staticmethod
    def from_stones(
        black: Iterable[Sequence[_Coordinate]],
        white: Iterable[Sequence[_Coordinate]],
        size: SupportsIndex = 7,
        max_count: SupportsIndex = 5,
        *,
        rule: _RuleLike = "standard",
    ) -> Board: ...
    @property
    def size(self) -> int: ...
    @property
    def max_count(self) -> int: ...
    @property
    def rule(self) -> Rule: ...
    def repeat(self, x: _Coordinate, y: _Coordinate) -> bool: ...
    def place(self, x: _Coordinate, y: _Coordinate, stone: _StoneLike = "black") -> None: ...
    def remove(self, x: _Coordinate, y: _Coordinate) -> Stone: ...
    def check_win(self, x: _Coordinate, y: _Coordinate) -> bool: ...
    def winning_line(self, x: _Coordinate, y: _Coordinate) -> tuple[_Point, ...] | None: ...
    def lines(self, x: _Coordinate, y: _Coordinate) -> tuple[_Line, _Line, _Line, _Line]: ...
    def copy(self) -> Board: ...
    def __copy__(self) -> Board: ...
    def __getitem__(self, key: tuple[_Coordinate, _Coordinate], /) -> Stone | None: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __setstate__(self, state: object) -> None: ...
