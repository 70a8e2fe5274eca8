"""The `replay` and `analyse` commands. Their docstrings are their help."""

import os
import re
from argparse import Namespace
from collections.abc import Iterable

from .. import Game
from .._files import replace_file
from .drawing import draw, name_of
from .source import Source
from .status import Status

_POS = re.compile(r"(?i)(\s*([a-z]\d+|pass|--))*\s*")


def replay(options: Namespace) -> Status:
    """show how a recorded game ends, draw it, or convert it"""
    source = _source(options, just_one=bool(options.svg))
    games = source.games
    if options.svg:
        if source.is_at(options.svg):
            raise ValueError(f"the picture would replace {options.file}: name another file")
        replace_file(options.svg, games[0].to_svg().encode())
    if options.convert:
        source.write(options.convert)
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


def analyse(options: Namespace) -> Status:
    """print the best move, the expected line and any forced win"""
    if _POS.fullmatch(options.file) and not os.path.exists(options.file):
        size = 15 if options.size is None else options.size
        game = Game.from_pos(options.file, size, rule=options.rule or "standard")
    else:
        (game,) = _source(options, just_one=True).games
    print(draw(game), flush=True)
    if game.outcome:
        print(game.outcome)
        return Status.OK
    found = game.analyse(options.seconds)
    print(f"Best move for {game.turn.value.title()}: {name_of(found.move)}")
    if found.win_in is None:
        print(f"Score: {found.score:+} at depth {found.depth}")
    else:
        print(f"Score: {'wins' if found.win_in > 0 else 'loses'} in {abs(found.win_in)} moves")
    print("Line:", _names(found.line))
    print("Forced win:", _forced_win(game, options.seconds))
    return Status.OK


def _forced_win(game: Game, seconds: float) -> str:
    try:
        for threes, kind in (False, "fours"), (True, "fours and threes"):
            if line := game.forced_win(threes=threes, timeout=seconds):
                return f"{_names(line)} (by {kind})"
    except TimeoutError:
        return "none found in time"
    return "none by fours and threes"


def _names(line: Iterable[tuple[int, int]]) -> str:
    return " ".join(map(name_of, line))


def _source(options: Namespace, *, just_one: bool) -> Source:
    source = Source(
        options.file,
        rule=options.rule,
        size=options.size,
        encoding=options.encoding,
        skips_errors=options.on_error == "skip",
    )
    if options.game is not None:
        source.choose(options.game)
    if just_one and len(source.games) > 1:
        raise ValueError(f"{options.file} holds {len(source.games)} games: choose one with --game")
    return source
