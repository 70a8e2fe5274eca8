"""The textbook's generators, over the native search. Short scripts wait for what this imports."""

from __future__ import annotations

from .._native import Listing, board_size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import hints
else:
    from . import lazy_hints as hints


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
        from .odd_states import batches_below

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
