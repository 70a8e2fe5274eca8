"""The `play` and `replay` commands. Their docstrings are their help."""

import io
import re
import reprlib
import sys
import unicodedata
from argparse import Namespace

from .. import Game, read_games, write_games
from .._files import replace_file
from .._native import parse_point
from .drawing import draw, symbols
from .status import Status, describe
from .streams import complain

_HELP = "Type a point such as 3,4 or c4 (column, row), or: undo, pass, save FILE, quit."
_NUMBERS = re.compile(r"[(\[]?\s*(-?\d{1,9})(?:\s*[,、]\s*|\s+)(-?\d{1,9})\s*[)\]]?")


def replay(options: Namespace) -> Status:
    """show how a recorded game ends, draw it, or convert it"""
    games = read_games(
        options.file,
        rule=options.rule,
        size=options.size,
        encoding=options.encoding,
        on_error=(lambda error: complain(f"skipped {error}"))
        if options.on_error == "skip"
        else None,
    )
    if not games:
        raise ValueError(f"{options.file} holds no game that can be read")
    if options.game is not None:
        if not 1 <= options.game <= len(games):
            raise ValueError(f"--game must be from 1 to {len(games)} for {options.file}")
        games = [games[options.game - 1]]
    if options.svg and len(games) > 1:
        raise ValueError(f"{options.file} holds {len(games)} games: choose one with --game")
    if options.svg:
        replace_file(options.svg, games[0].to_svg().encode())
    if options.convert:
        write_games(options.convert, games)
    for number, game in enumerate(games, 1):
        if len(games) > 1:
            print(f"Game {number}")
        print(draw(game))
        print(_ending(game))
    return Status.OK


def _ending(game: Game) -> str:
    if game.result is None:
        return f"Unfinished: {game.turn.value.title()} to move"
    return str(game.outcome or f"{game.result}, as the record declares")


def play(options: Namespace) -> Status:
    """play five in a row, two people at one terminal"""
    game = _starting_game(options)
    if isinstance(sys.stdin, io.TextIOWrapper):
        # ASCII is what an unconfigured system claims, whatever its keyboard sends.
        claimed = sys.stdin.encoding
        sys.stdin.reconfigure(encoding="utf-8" if claimed == "ascii" else claimed, errors="replace")
    print(_HELP, draw(game), sep="\n")
    while not game.outcome:
        line = _read_line(game)
        if line is None or _normalised(line) in ("quit", "exit", "q"):
            return Status.OK
        try:
            print(_obey(game, line))
        except (ValueError, OSError) as error:
            print(describe(error))
    print(game.outcome)
    return Status.OK


def _starting_game(options: Namespace) -> Game:
    if options.resume is None:
        size = 15 if options.size is None else options.size
        max_count = 5 if options.max_count is None else options.max_count
        return Game(size, max_count, rule=options.rule or "standard")
    if options.max_count not in (None, 5):
        raise ValueError("--max-count cannot be used with --resume: a record is of five in a row")
    game, *others = read_games(options.resume, rule=options.rule)
    if others:
        raise ValueError(f"{options.resume} holds several games: take one out with replay --game")
    return game


def _read_line(game: Game) -> str | None:
    """None at the end of input. Only a person gets a prompt."""
    if not sys.stdin:
        return None
    interactive = sys.stdin.isatty()
    try:
        line = input(f"{game.turn.value.title()} {symbols()[game.turn]} > " if interactive else "")
    except EOFError:
        print(end="\n" if interactive else "")
        return None
    return line.lstrip("\ufeff").strip()


def _normalised(text: str) -> str:
    """Full-width characters become plain ones."""
    return unicodedata.normalize("NFKC", text).lower()


def _obey(game: Game, line: str) -> str:
    """Carry out a line of input, and give the answer. An error leaves the game as it was."""
    match _normalised(line).split(maxsplit=1):
        case [] | ["help" | "?"]:
            return _HELP
        case ["save"]:
            return "Name the file too, as in: save game.sgf"
        case ["save", _]:
            path = line.split(maxsplit=1)[-1]
            write_games(path, game)
            return f"Saved. To go on later: queens-rs play --resume {path}"
        case ["undo"]:
            game.undo()
        case ["pass"]:
            game.pass_turn()
        case _:
            game.play(*_point(line))
    return draw(game)


def _point(line: str) -> tuple[int, int]:
    text = _normalised(line)
    if match := _NUMBERS.fullmatch(text):
        return int(match[1]), int(match[2])
    if point := parse_point(text):
        return point
    raise ValueError(f"{reprlib.repr(line)} is not a point. {_HELP}")
