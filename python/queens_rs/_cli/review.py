"""The `review` command. Its docstring is its help."""

import sys
from argparse import Namespace

from .. import Game, Review, Stone
from .drawing import bar, ending, name_of, player_name
from .source import game_of
from .status import Status

# A limit in nodes gives the same review on every run.
USUAL_NODES = 200_000
# A move that gives away this much of its player's chance is a mistake.
_MISTAKE = 0.15
# A player whose chance is under this has lost.
_LOST = 0.1


def review(options: Namespace) -> Status:
    """mark the mistakes of a game, and name the move that lost it"""
    print(report(game_of(options), options.seconds, options.nodes))
    return Status.OK


def report(game: Game, seconds: float | None = None, nodes: int | None = None) -> str:
    if not game.moves:
        return "There is no move to review"
    if seconds is None and nodes is None:
        nodes = USUAL_NODES
    rows = game.review(seconds, nodes=nodes, progress=sys.stderr.isatty())
    blamed, conclusions = _conclusions(game, rows)
    table = [_row(row, row in blamed or row.before - row.after >= _MISTAKE) for row in rows]
    heading = f"{'move':<16}Black's chance"
    return "\n".join([heading, *table, ending(game), *conclusions])


def _chance(row: Review, player: Stone) -> float:
    return row.after if row.player == player else 1 - row.after


def _row(row: Review, is_mistake: bool) -> str:
    black = _chance(row, Stone.BLACK)
    move = f"{row.number:>4} {player_name(row.player)} {name_of(row.move)}"
    text = f"{move:<15} {bar(black)} {black:>4.0%}"
    if not is_mistake:
        return text
    with_best = row.before if row.player == Stone.BLACK else 1 - row.before
    return f"{text}  mistake: {name_of(row.best)} was better ({with_best:.0%})"


def _conclusions(game: Game, rows: list[Review]) -> tuple[list[Review], list[str]]:
    """The moves to blame for the result, and the sentences that do so."""
    loser = min(Stone, key=lambda player: _chance(rows[-1], player))
    winner = game.result.winner if game.result else None
    if _chance(rows[-1], loser) >= _LOST or winner == loser:
        return [], ["No move lost the game on the board."] if winner else []
    own = [row for row in rows if row.player == loser]

    def lasting_damage(row: Review) -> float:
        """What the opponent gave back later did not lose the game."""
        later = [other.before for other in own if other.number > row.number]
        return row.before - max([row.after, *later])

    worst = max(own, key=lasting_damage, default=None)
    if worst is None or lasting_damage(worst) <= 0:
        return [], [f"{player_name(loser)} was lost from the start."]
    lines = [f"{_named(worst)} lost the game: {name_of(worst.best)} was better."]
    last_chance = next(row for row in reversed(own) if row.before > 0)
    if last_chance != worst and last_chance.after == 0:
        return [worst, last_chance], [*lines, f"{_named(last_chance)} then allowed a forced win."]
    return [worst], lines


def _named(row: Review) -> str:
    return f"Move {row.number}, {player_name(row.player)}'s {name_of(row.move)},"
