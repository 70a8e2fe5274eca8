"""N queens and five in a row, with the textbook's answers at native speed.

>>> from queens_rs import queens, prettyprint
>>> prettyprint(next(queens(4)), width=1)
.X..
...X
X...
..X.
"""

import sys as _sys

from . import _lazy
from ._native import __version__ as __version__

TYPE_CHECKING = False  # Importing `typing` takes longer than most scripts do to run.
if TYPE_CHECKING:
    from ._gomoku.records import read_games, write_games
    from ._native import (
        Analysis,
        Board,
        Game,
        IllegalMoveError,
        OffBoardError,
        Outcome,
        RecordError,
        Review,
        Rule,
        Stone,
        attacks,
        conflict,
        is_solution,
        longest_run,
        to_svg,
    )
    from ._queens.counting import count
    from ._queens.listing import solutions, solutions_array
    from ._queens.printing import format_board, prettyprint
    from ._queens.sequence import SolutionList
    from ._queens.solving import solve
    from ._queens.textbook import queen, queens
    from ._queens.trace import Step, trace
else:

    def __getattr__(name: str) -> object:
        globals().update(_lazy.load(name))
        return globals()[name]


del TYPE_CHECKING

__all__ = [
    "Analysis",
    "Board",
    "Game",
    "IllegalMoveError",
    "OffBoardError",
    "Outcome",
    "RecordError",
    "Review",
    "Rule",
    "SolutionList",
    "Step",
    "Stone",
    "attacks",
    "conflict",
    "count",
    "format_board",
    "is_solution",
    "longest_run",
    "prettyprint",
    "queen",
    "queens",
    "read_games",
    "solutions",
    "solutions_array",
    "solve",
    "to_svg",
    "trace",
    "write_games",
]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


# Pickles from version 0.1.0 name these modules.
for _name in "_boards", "_counting", "_printing", "_records", "_textbook", "_trace":
    _sys.modules[f"{__name__}.{_name}"] = _sys.modules[__name__]
