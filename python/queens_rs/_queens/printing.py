"""Queens boards as text."""

from collections.abc import Collection, Iterator
from typing import SupportsIndex

from .._native import MAX_SEARCH_SIZE, checked_int
from .hints import TextOutput

_MAX_WIDTH = 1000
_MAX_CHARACTERS = 100_000_000


def prettyprint(
    solution: Collection[SupportsIndex],
    *,
    width: int = 4,
    queen: str = "X",
    empty: str = ".",
    file: TextOutput | None = None,
) -> None:
    """Print a board, a row at a time, with each cell padded to `width` characters.

    `file` defaults to whatever `sys.stdout` is at the call.

    >>> prettyprint((1, 0), width=1)
    .X
    X.
    """
    for line in _lines(solution, width, queen, empty, whole=False):
        print(line, file=file)


def format_board(
    solution: Collection[SupportsIndex], *, width: int = 4, queen: str = "X", empty: str = "."
) -> str:
    r"""Return exactly what `prettyprint` prints.

    >>> format_board((1, 0), width=2, queen="Q")
    '. Q \nQ . \n'
    """
    return "".join(line + "\n" for line in _lines(solution, width, queen, empty, whole=True))


def _lines(
    solution: Collection[SupportsIndex], width: int, queen: str, empty: str, *, whole: bool
) -> Iterator[str]:
    """Check everything before the first line. `whole` says that all lines are held at once."""
    width = checked_int("width", width, 0, _MAX_WIDTH)
    for name, text in ("queen", queen), ("empty", empty):
        if not isinstance(text, str):
            raise TypeError(f"{name} must be a string, not {type(text).__name__}")
    queen, empty = queen.ljust(width), empty.ljust(width)
    size = _length(solution)
    cols = [
        checked_int("a column of solution", col, -MAX_SEARCH_SIZE, MAX_SEARCH_SIZE)
        for col in solution
    ]
    # As in the original, a queen off the board makes its row longer.
    margins = [(max(col, 0), max(size - col - 1, 0)) for col in cols]
    lengths = [(left + right) * len(empty) + len(queen) for left, right in margins]
    if (sum(lengths) if whole else max(lengths, default=0)) > _MAX_CHARACTERS:
        raise ValueError(
            f"solution at this width needs more than {_MAX_CHARACTERS} characters"
            + ("; prettyprint writes a row at a time" if whole else " in a row")
        )
    return (empty * left + queen + empty * right for left, right in margins)


def _length(solution: Collection[SupportsIndex]) -> int:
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
