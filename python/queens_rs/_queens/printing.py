"""Queens boards as text."""

from collections.abc import Collection, Iterator, Mapping
from typing import SupportsIndex

from .._native import MAX_SEARCH_SIZE, checked_int
from .hints import TextOutput

_Placement = Collection[SupportsIndex] | Mapping[int, int]

_MAX_WIDTH = 1000
_MAX_CHARACTERS = 100_000_000


def prettyprint(
    solution: _Placement,
    *,
    width: int = 4,
    queen: str = "X",
    empty: str = ".",
    file: TextOutput | None = None,
    size: SupportsIndex | None = None,
) -> None:
    """Print a board, a row at a time, with each cell padded to `width` characters.

    `solution` is a column for each row, or `{row: col}`. With `size`, it may leave rows empty.
    `file` defaults to whatever `sys.stdout` is at the call.

    >>> prettyprint((1, 0), width=1)
    .X
    X.
    """
    for line in _lines(solution, width, queen, empty, size, whole=False):
        print(line, file=file)


def format_board(
    solution: _Placement,
    *,
    width: int = 4,
    queen: str = "X",
    empty: str = ".",
    size: SupportsIndex | None = None,
) -> str:
    r"""Return exactly what `prettyprint` prints.

    >>> format_board((1, 0), width=2, queen="Q")
    '. Q \nQ . \n'
    """
    return "".join(line + "\n" for line in _lines(solution, width, queen, empty, size, whole=True))


def _lines(
    solution: _Placement,
    width: int,
    queen: str,
    empty: str,
    size: SupportsIndex | None,
    *,
    whole: bool,
) -> Iterator[str]:
    """Check everything before the first line. `whole` says that all lines are held at once."""
    width = checked_int("width", width, 0, _MAX_WIDTH)
    for name, text in ("queen", queen), ("empty", empty):
        if not isinstance(text, str):
            raise TypeError(f"{name} must be a string, not {type(text).__name__}")
    queen, empty = queen.ljust(width), empty.ljust(width)
    size, cols = _columns(solution, size)
    # As in the original, a queen off the board makes its row longer.
    rows = [
        (size, "", 0) if col is None else (max(col, 0), queen, max(size - col - 1, 0))
        for col in cols
    ]
    lengths = [(left + right) * len(empty) + len(middle) for left, middle, right in rows]
    if (sum(lengths) if whole else max(lengths, default=0)) > _MAX_CHARACTERS:
        raise ValueError(
            f"solution at this width needs more than {_MAX_CHARACTERS} characters"
            + ("; prettyprint writes a row at a time" if whole else " in a row")
        )
    return (empty * left + middle + empty * right for left, middle, right in rows)


def _columns(solution: _Placement, size: SupportsIndex | None) -> tuple[int, list[int | None]]:
    """The side of the board, and the column of the queen in each row that has one."""
    length = _length(solution)
    if size is None and not isinstance(solution, Mapping):
        limits = -MAX_SEARCH_SIZE, MAX_SEARCH_SIZE
        return length, [checked_int("a column of solution", col, *limits) for col in solution]
    side = MAX_SEARCH_SIZE if size is None else checked_int("size", size, 0, MAX_SEARCH_SIZE)
    queens = {
        checked_int("a row of solution", row, 0, side - 1): checked_int(
            "a column of solution", col, 0, side - 1
        )
        for row, col in (solution.items() if isinstance(solution, Mapping) else enumerate(solution))
    }
    if size is None:
        side = max(map(max, queens.items()), default=-1) + 1
    return side, list(map(queens.get, range(side)))


def _length(solution: _Placement) -> int:
    try:
        size = len(solution)
    except TypeError:
        kind = type(solution).__name__
        raise TypeError(f"solution must be a sequence of columns, not {kind}") from None
    except OverflowError:
        size = MAX_SEARCH_SIZE + 1
    if size > MAX_SEARCH_SIZE:
        raise ValueError(f"solution must have at most {MAX_SEARCH_SIZE} rows")
    return size
