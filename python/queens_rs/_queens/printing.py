"""Queens boards as text. Short scripts wait for what this imports."""

from __future__ import annotations

from .._native import BoardText

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import hints
else:
    from . import lazy_hints as hints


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
