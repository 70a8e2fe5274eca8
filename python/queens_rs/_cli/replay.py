"""The `replay` command. Its docstring is its help."""

from argparse import Namespace

from .drawing import draw, ending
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
        print(ending(game))
    return Status.OK
