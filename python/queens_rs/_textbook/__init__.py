"""The textbook's `conflict`, `queens` and `prettyprint`. Their loops are in `src/python/textbook`.

Every script waits for what this module imports, so it must import nothing slow.
"""

from __future__ import annotations

from .._imports import LazyHints, import_lock
from .._native import BoardText, Listing, board_size
from .._native import conflict as conflict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import _hints as hints
else:
    hints = LazyHints()


def queens(num: hints.Integer = 8, state: hints.State = ()) -> hints.Solutions:
    """Yield every way to finish a `num` by `num` board, lazily and in lexicographic order.

    `state` holds the columns of the queens already in the top rows; it is not checked against
    itself. Each result holds the columns for the remaining rows.

    >>> list(queens(4))
    [(1, 3, 0, 2), (2, 0, 3, 1)]
    >>> list(queens(4, (1,)))
    [(3, 0, 2)]
    """
    num = board_size("num", num)
    if num == 0 or len(state) >= num:
        return
    prefix = [state[row] for row in range(len(state))]
    if all(type(col) is int for col in prefix):
        batches: hints.Batches = Listing.below(num, prefix, ())
    else:
        with import_lock:
            from .non_integers import batches_below
        batches = batches_below(num, state)
    for batch in batches:
        # `yield from` would pass `send` on to the batch, which has none.
        for solution in batch:  # noqa: UP028
            yield solution


class _Default(int):
    """The default size, which differs from an 8 that was passed."""


_EIGHT = _Default(8)


def queen(
    side_length: hints.Integer = _EIGHT,
    state: hints.State = (),
    *,
    num: hints.Integer | None = None,
) -> hints.Solutions:
    """`queens`, as other copies name it and its size. `num` is another name for `side_length`."""
    if num is not None and side_length is not _EIGHT:
        raise TypeError("side_length and num are two names for the size: pass only one")
    yield from queens(board_size("side_length", side_length) if num is None else num, state)


def prettyprint(
    solution: hints.Placement,
    *,
    width: int = 4,
    queen: str = "X",
    empty: str = ".",
    file: hints.TextOutput | None = None,
    size: hints.Integer | None = None,
) -> None:
    """Print a board, with each cell padded to `width` characters. A large one goes row by row.

    `solution` is a column or None for each row, or any other form that `attacks` takes. With
    `size`, it may leave out rows. `file` defaults to whatever `sys.stdout` is at the call.

    >>> prettyprint((1, 0), width=1)
    .X
    X.
    """
    for text in BoardText(solution, width, queen, empty, size):
        print(text, end="", file=file)


def format_board(
    solution: hints.Placement,
    *,
    width: int = 4,
    queen: str = "X",
    empty: str = ".",
    size: hints.Integer | None = None,
) -> str:
    r"""Return exactly what `prettyprint` prints.

    >>> format_board((1, 0), width=2, queen="Q")
    '. Q \nQ . \n'
    """
    return BoardText(solution, width, queen, empty, size).whole()
