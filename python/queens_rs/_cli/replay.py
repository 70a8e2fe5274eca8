"""The `replay` command. Its docstring is its help."""

from argparse import Namespace
from collections.abc import Iterator

from .. import Game
from .drawing import draw, ending, name_of
from .saving import save_games, save_picture
from .source import game_of, games_of
from .status import Status
from .streams import complain


def replay(options: Namespace) -> Status:
    """show how a recorded game ends, draw it, or convert it"""
    games = [game_of(options)] if options.svg else games_of(options)
    if options.svg:
        save_picture(options.svg, games[0].to_svg())
    if options.convert:
        for remark in save_games(options.convert, games)[1]:
            complain(remark)
    for number, game in enumerate(games, 1):
        if len(games) > 1:
            print(f"Game {number}")
        print(draw(game))
        for line in _comment_lines(game):
            print(line)
        print(ending(game))
    return Status.OK


def _comment_lines(game: Game) -> Iterator[str]:
    moves = game.moves
    labelled = [("Game", game.headers[name]) for name in ("GC", "C") if game.headers.get(name)]
    for number, text in sorted(game.comments.items()):
        labelled.append((f"{number}. {name_of(moves[number - 1])}", text))
    for label, text in labelled:
        for line in f"{label}: {text}".replace("\n", "\n    ").split("\n"):
            # A comment must not be able to steer the terminal.
            yield "".join(c if c.isprintable() or c in "\t\u3000" else ascii(c)[1:-1] for c in line)
