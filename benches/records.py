"""Reading, walking and writing records, against sgfmill."""

import io
import random
from argparse import Namespace

from sgfmill import sgf, sgf_grammar

from harness import best_times, heading, row
from queens_rs import Game, read_games

GAMES = 200


def plain_game(seed: int) -> Game:
    """A hundred random moves, none of which wins."""
    game, rng = Game(), random.Random(seed)
    while len(game.moves) < 100:
        if game.play(rng.choice(game.legal_moves())):
            game.undo()
    return game


def study(side_lines: int) -> str:
    """A game of 14 commented moves, with so many other ways to play the last."""
    main = "".join(f"(;{'BW'[n % 2]}[{'acegi'[n % 5]}{chr(97 + n)}]C[main]" for n in range(14))
    return f"(;RE[B+R]{main}){'(;W[on];B[nn]C[side])' * side_lines}{')' * 14}"


def _collection() -> None:
    text = "".join(plain_game(seed).to_sgf() for seed in range(GAMES))
    scope = {"io": io, "read_games": read_games, "text": text, "sgf": sgf, "grammar": sgf_grammar}
    reads = (
        "read_games(io.StringIO(text))",
        "[*map(sgf.Sgf_game.from_coarse_game_tree, grammar.parse_sgf_collection(text.encode()))]",
    )
    ours, theirs = best_times(*reads, scope=scope)
    row("reading a game of 100 moves", ours / GAMES, "sgfmill, which plays none", theirs / GAMES)
    scope = {"ours": eval(reads[0], scope), "theirs": eval(reads[1], scope)}
    writes = "[game.to_sgf() for game in ours]", "[game.serialise() for game in theirs]"
    ours, theirs = best_times(*writes, scope=scope)
    row("writing it", ours / GAMES, "sgfmill", theirs / GAMES)


def _steps() -> None:
    for side_lines in 10, 60_000:
        (game,) = read_games(io.StringIO(text := study(side_lines)))
        steps = "game.undo(); game.redo(); game.comments[14]"
        (seconds,) = best_times(steps, scope={"game": game})
        row(f"`undo`, `redo` and a look at the comment, in {len(text):,} bytes", seconds)


def run(_options: Namespace) -> None:
    heading("Records")
    _collection()
    _steps()
