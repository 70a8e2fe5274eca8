"""Queens boards as text."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, SupportsIndex

from .._native import MAX_SEARCH_SIZE, checked_int, read_placement
from .hints import TextOutput

_Placement = Collection[SupportsIndex | None] | Collection[Sequence[SupportsIndex | str]]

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

    `solution` is a column or None for each row, or any other form that `attacks` takes. With
    `size`, it may leave out rows. `file` defaults to whatever `sys.stdout` is at the call.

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
    gaps = _gaps(solution, size)
    lengths = [sum(row) * len(empty) + (len(row) - 1) * len(queen) for row in gaps]
    if (sum(lengths) if whole else max(lengths, default=0)) > _MAX_CHARACTERS:
        raise ValueError(
            f"solution at this width needs more than {_MAX_CHARACTERS} characters"
            + ("; prettyprint writes a row at a time" if whole else " in a row")
        )
    return (queen.join([empty * gap for gap in row]) for row in gaps)


def _gaps(solution: _Placement, size: SupportsIndex | None) -> Sequence[Sequence[int]]:
    """For each row, the numbers of empty cells before, between and after its queens."""
    length = _length(solution)
    if isinstance(solution, Mapping):
        return _gaps_round(solution.items(), None, size)
    items: list[Any] = list(solution)
    if items and not isinstance(solution, str) and _has_a_length(items[0]):
        side, squares = read_placement(items)
        return _gaps_round(sorted(squares), side, size)
    if size is not None or any(col is None for col in items):
        return _gaps_round(enumerate(items), length, size)
    cols = [
        checked_int("a column of solution", col, -MAX_SEARCH_SIZE, MAX_SEARCH_SIZE) for col in items
    ]
    # As in the original, a queen off the board makes her row longer.
    return [(max(col, 0), max(length - col - 1, 0)) for col in cols]


def _gaps_round(
    squares: Iterable[tuple[Any, Any]], side: int | None, size: SupportsIndex | None
) -> list[list[int]]:
    """The board has the `size` asked for, or else its own `side`, or else just holds the queens."""
    if size is not None:
        side = checked_int("size", size, 0, MAX_SEARCH_SIZE)
    last = (MAX_SEARCH_SIZE if side is None else side) - 1
    queens = [
        (
            checked_int("a row of solution", row, 0, last),
            checked_int("a column of solution", col, 0, last),
        )
        for row, col in squares
        if col is not None
    ]
    if side is None:
        side = max(map(max, queens), default=-1) + 1
    rows = [[-1] for _ in range(side)]
    for row, col in queens:
        rows[row].append(col)
    return [[right - left - 1 for left, right in pairwise([*row, side])] for row in rows]


def _has_a_length(item: Any) -> bool:
    # A tensor of one number has `__len__` too, but it raises.
    try:
        return len(item) >= 0
    except TypeError:
        return False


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
