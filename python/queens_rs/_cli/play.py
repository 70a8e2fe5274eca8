"""The `play` command: it reads what the players type. Its docstring is its help."""

import io
import re
import reprlib
import sys
import unicodedata
from argparse import ArgumentTypeError, Namespace
from contextlib import suppress

from .._native import parse_point
from .drawing import declared_result, draw, names_of, player_name, symbols
from .opponent import parse_level
from .session import Session
from .status import Status, describe
from .streams import is_interactive

_HELP = """\
Type a point as its column and its row, such as 3,4 or c4, or a command:
  hint       suggest a move
  undo       take back your last move
  pass       give up your turn
  resign     give up the game
  new        begin another game
  level N    set the computer's strength, from 1 to 5, such as 2.5
  save FILE  write the game to a .sgf, .psq or .pos file
  review     mark the mistakes so far
  help       show this list
  quit       leave"""
_REMINDER = "Type a point such as 3,4 or c4, or help."
_COMMANDS = "Commands: hint, undo, pass, resign, new, level N, save FILE, review, quit."
_REMINDER_AT_THE_END = "The game is over. Type: new, level N, undo, save FILE, review or quit."
_QUOTED = re.compile(r"""(["'])(.+)\1""")


def play(options: Namespace) -> Status:
    """play five in a row, against the computer or another person"""
    session = Session(options)
    _prepare_input()
    try:
        print(_REMINDER, _COMMANDS, draw(session.game), sep="\n")
        if declared := declared_result(session.game):
            print(f"{declared}. You may play on from there.")
        _take_turns(session)
    except KeyboardInterrupt:
        if how_to_resume := session.how_to_resume():
            print(f"\n{how_to_resume}", end="", flush=True)
        raise
    # Only a person is told how to resume. A script knows its own moves, and may rely on the board
    # being printed last.
    if (is_interactive() or sys.stdout.isatty()) and (how_to_resume := session.how_to_resume()):
        print(how_to_resume)
    return Status.OK


def _take_turns(session: Session) -> None:
    while True:
        while session.is_computers_turn():
            print(session.computers_turn())
        if ending := session.ending():
            print(ending)
            if not is_interactive():
                return
            print(f"Moves: {names_of(session.game.moves)}", _REMINDER_AT_THE_END, sep="\n")
        if not _persons_turn(session):
            return


def _persons_turn(session: Session) -> bool:
    """Obey lines until one changes the game. Gives False if the person leaves."""
    before = session.game.moves, session.ending()
    while (session.game.moves, session.ending()) == before and not session.is_computers_turn():
        line = _read_line(session)
        if line is None or _normalised(line) in ("quit", "exit", "q"):
            return False
        try:
            print(_obey(session, line))
        except (ValueError, OSError, ArgumentTypeError) as error:
            print(describe(error))
    return True


def _prepare_input() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        # ASCII is what an unconfigured system claims, whatever its keyboard sends.
        claimed = sys.stdin.encoding
        sys.stdin.reconfigure(encoding="utf-8" if claimed == "ascii" else claimed, errors="replace")
    if is_interactive():
        with suppress(ImportError):
            import readline  # noqa: F401 (it makes `input` edit the line)


def _read_line(session: Session) -> str | None:
    """None at the end of input. Only a person gets a prompt."""
    if not sys.stdin:
        return None
    turn = session.game.turn
    prompt = "> " if session.ending() else f"{player_name(turn)} {symbols()[turn]} > "
    try:
        line = input(prompt if is_interactive() else "")
    except EOFError:
        print(end="\n" if is_interactive() else "")
        return None
    return line.lstrip("\ufeff").strip()


def _normalised(text: str) -> str:
    """Full-width characters become plain ones."""
    return unicodedata.normalize("NFKC", text).lower()


def _obey(session: Session, line: str) -> str:
    """Carry out a line of input, and give the answer. An error leaves the game as it was."""
    match _normalised(line).split(maxsplit=1):
        case ["help" | "?"]:
            return _HELP
        case ["save"]:
            return "Name the file too, as in: save game.sgf"
        case ["save", _]:
            name = line.split(maxsplit=1)[-1]
            return session.save(quoted[2] if (quoted := _QUOTED.fullmatch(name)) else name)
        case ["level"]:
            return session.set_level(None)
        case ["level", number]:
            return session.set_level(parse_level(number))
        case ["review"]:
            return session.review()
        case ["new"]:
            return session.new_game()
        case ["undo"]:
            return session.undo()
        case _ if session.ending():
            return _REMINDER_AT_THE_END
        case []:
            return _REMINDER
        case ["hint"]:
            return session.hint()
        case ["resign"]:
            return session.resign()
        case ["pass"]:
            return session.move(None)
        case _:
            return session.move(_point(line))


def _point(line: str) -> tuple[int, int]:
    if point := parse_point(_normalised(line)):
        return point
    raise ValueError(f"{reprlib.repr(line)} is not a point. {_REMINDER}")
