"""A game as labelled text, in characters that the terminal can show."""

import locale
import os
import sys
from collections.abc import Iterable

from .. import Game, Stone
from .._native import column_letter

_STONES, _PLAIN_STONES = "·●○×", ".XO#"
_BAR, _PLAIN_BAR, _BAR_WIDTH = "█░", "#-", 10
# Colours, as ANSI codes. The board has its own background, so that stones look the same in any
# theme.
_INK = {None: 30, Stone.BLACK: 30, Stone.WHITE: 97, "forbidden": 31}
_WOOD, _UNDER_THE_LAST, _UNDER_THE_FIVE = 43, 41, 42


def symbols() -> dict[str | None, str]:
    marks = _STONES if _can_show(_STONES) else _PLAIN_STONES
    return dict(zip([None, Stone.BLACK, Stone.WHITE, "forbidden"], marks, strict=True))


def _can_show(text: str) -> bool:
    # Python writes UTF-8 even in the C locale, whose terminal promises only ASCII.
    chosen = "PYTHONIOENCODING" in os.environ or "PYTHONUTF8" in os.environ
    if os.name == "posix" and not chosen and locale.setlocale(locale.LC_CTYPE) in ("C", "POSIX"):
        return False
    encoding = sys.stdout.encoding or "ascii"
    return text.encode(encoding, "replace").decode(encoding) == text


def _can_colour() -> bool:
    # Windows' older console would print the codes as text.
    knows_codes = os.name == "posix" or "WT_SESSION" in os.environ
    is_wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return knows_codes and is_wanted and sys.stdout.isatty()


def name_of(move: tuple[int, int] | None) -> str:
    """A move as a player would type it."""
    if move is None:
        return "pass"
    x, y = move
    return f"{column_letter(x) or f'{x},'}{y}"


def names_of(moves: Iterable[tuple[int, int] | None]) -> str:
    return " ".join(map(name_of, moves))


def player_name(stone: Stone) -> str:
    return stone.value.title()


def bar(share: float) -> str:
    blocks = _BAR if _can_show(_BAR) else _PLAIN_BAR
    return (blocks[0] * round(share * _BAR_WIDTH)).ljust(_BAR_WIDTH, blocks[1])


def ending(game: Game) -> str:
    unfinished = f"Unfinished: {player_name(game.turn)} to move"
    return str(game.outcome or declared_result(game) or unfinished)


def declared_result(game: Game) -> str | None:
    """What the record says of a game that the rules have not ended."""
    text = game.headers.get("RE", "").strip()
    if game.outcome or not (game.result or text):
        return None
    if not game.result:
        # Its `repr` keeps control characters from the terminal.
        return f"The record gives the result as {text!r}"
    is_resigned = game.result.winner and text.upper().endswith(("+R", "+RESIGN"))
    loser = "White" if game.result.winner == "black" else "Black"
    return f"{loser} resigned. " * bool(is_resigned) + f"{game.result}, as the record declares"


def draw(game: Game) -> str:
    """Numbers above and beside, letters below, the last stone in brackets, and fouls marked.

    Only a terminal gets the winning line in parentheses, and colour.
    """
    board, marks, is_coloured = game.board, symbols(), _can_colour()
    span = range(1, board.size + 1)
    width = max(3, len(str(board.size)) + 1)
    last = next(filter(None, reversed(game.moves)), None)
    five = (last and sys.stdout.isatty() and board.winning_line(last)) or ()
    forbidden = set(board.forbidden_points()) if not game.outcome else set()

    def line(label: object, cells: list[str]) -> str:
        return f"{label:>{width}} " + "".join(cell.rjust(width) for cell in cells).rstrip()

    def cell(x: int, y: int) -> str:
        content = "forbidden" if (x, y) in forbidden else board[x, y]
        is_last, is_in_five = (x, y) == last, (x, y) in five
        left, right = "[]" if is_last else "()" if is_in_five else "  "
        text = f"{left}{marks[content]}{right}".rjust(width)
        ground = _UNDER_THE_FIVE if is_in_five else _UNDER_THE_LAST if is_last else _WOOD
        return f"\x1b[{_INK[content]};{ground}m{text}\x1b[0m" if is_coloured else text

    return "\n".join(
        [
            line("", [f"{x} " for x in span]),
            *(line(y, [cell(x, y) for x in span]) for y in span),
            line("", [f"{letter} " for x in span if (letter := column_letter(x))]),
        ]
    )
