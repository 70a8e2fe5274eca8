"""N queens and five in a row, with the textbook's answers at native speed.

>>> from queens_rs import queens, prettyprint
>>> prettyprint(next(queens(4)), width=1)
.X..
...X
X...
..X.
"""

# Importing must stay quick. So these modules keep `typing` behind their own TYPE_CHECKING flag,
# and import their heavier helpers on first use.
from ._boards import solutions, solutions_array, solve
from ._counting import count
from ._native import (
    Board,
    Game,
    IllegalMoveError,
    OffBoardError,
    Outcome,
    RecordError,
    Rule,
    Stone,
    attacks,
    conflict,
    is_solution,
    longest_run,
    to_svg,
)
from ._native import __version__ as __version__
from ._printing import format_board, prettyprint
from ._records import read_games, write_games
from ._textbook import queen, queens
from ._trace import Step, trace

__all__ = [
    "Board",
    "Game",
    "IllegalMoveError",
    "OffBoardError",
    "Outcome",
    "RecordError",
    "Rule",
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
