"""N queens and five in a row, with the textbook's answers at native speed.

>>> from queens_rs import queens, prettyprint
>>> prettyprint(next(queens(4)), width=1)
.X..
...X
X...
..X.
"""

import sys as _sys

from ._imports import import_lock as _import_lock
from ._native import __version__ as __version__
from ._native import attacks, check_win, conflict_counts, is_solution, longest_run
from ._textbook import conflict, format_board, prettyprint, queen, queens

# The other names are imported on first use: they need `typing` or `enum`, and importing those
# takes longer than most scripts do to run.
TYPE_CHECKING = False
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
        to_svg,
    )
    from ._queens.counting import count
    from ._queens.listing import solutions, solutions_array, solve
    from ._solution_list import SolutionList
    from ._textbook.trace import Step, trace
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        with _import_lock:
            match name:
                case "count":
                    from ._queens import counting as module
                case "solutions" | "solutions_array" | "solve":
                    from ._queens import listing as module
                case "Step" | "trace":
                    from ._textbook import trace as module
                case "SolutionList":
                    from . import _solution_list as module
                case "read_games" | "write_games":
                    from ._gomoku import records as module
                case _:
                    from . import _native as module

                    module.load_vocabulary()
            _publish(item := getattr(module, name))
            return globals().setdefault(name, item)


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
    "check_win",
    "conflict",
    "conflict_counts",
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


def _publish(*items: object) -> None:
    """A pickle names the module of a function, so that must be the one that will never move."""
    for item in items:
        if not isinstance(item, type):
            item.__module__ = __name__


_publish(attacks, check_win, conflict, conflict_counts, is_solution, longest_run)
_publish(format_board, prettyprint, queen, queens)

# Pickles from version 0.1.0 name these modules.
for _name in "_boards", "_counting", "_printing", "_records", "_trace":
    _sys.modules[f"{__name__}.{_name}"] = _sys.modules[__name__]
