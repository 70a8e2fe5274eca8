"""The `analyse` command. Its docstring is its help."""

from argparse import Namespace
from contextlib import suppress
from typing import NamedTuple

from .. import Analysis, Game
from .drawing import draw, name_of, names_of, player_name
from .source import game_of
from .status import Status


class _Choice(NamedTuple):
    """A move as it is printed, whether the search or a proof found it."""

    line: tuple[tuple[int, int], ...]
    score: str
    chance: float


def analyse(options: Namespace) -> Status:
    """print the best move, the chance of winning and any forced win"""
    game = game_of(options)
    played = None if options.move is None else _go_back(game, options.move)
    print(draw(game), flush=True)
    if game.outcome:
        print("The game is over. Look at a position with --move N, or run: queens-rs review")
        print(game.outcome)
        return Status.OK
    if played:
        print(f"Move {options.move} was {played}")
    if options.top is None:
        found = [game.analyse(options.seconds)]
    else:
        found = game.top_moves(options.top, options.seconds) or [game.analyse(0)]
    choices, verdict = _with_verdict(game, found, options.seconds)
    if options.top is not None:
        for rank, (line, score, chance) in enumerate(choices[: options.top], 1):
            print(f"{rank:>2}. {names_of(line[:1]):<4}{chance:>5.0%}  {score:<19}{names_of(line)}")
    (line, score, chance), player = choices[0], player_name(game.turn)
    print(f"Chance of winning for {player}: {chance:.0%}")
    print(f"Best move for {player}: {names_of(line[:1] or [None])}")
    print(f"Score: {score}", f"Line: {names_of(line)}", f"Forced win: {verdict}", sep="\n")
    return Status.OK


def _go_back(game: Game, number: int) -> str:
    """Take back the moves from that `number` on, and name the first of them."""
    moves = game.moves
    if not 1 <= number <= len(moves):
        raise ValueError(f"there is no move {number}: the game has {len(moves)}")
    for _ in moves[number - 1 :]:
        game.undo()
    return name_of(moves[number - 1])


def _with_verdict(game: Game, found: list[Analysis], seconds: float) -> tuple[list[_Choice], str]:
    """A proof is sought only if the search is undecided, and then it overrules the search."""
    choices = [_Choice(each.line, _score(each), each.chance) for each in found]
    wins = f"for {player_name(game.turn)}, as in the line"
    if plies := found[0].win_in:
        return choices, wins if plies > 0 else f"against {player_name(game.turn)}, as in the line"
    try:
        proved = _proved_win(game, seconds)
    except TimeoutError:
        return choices, "none found in time"
    if proved is None:
        return choices, "none by fours and threes"
    return [proved, *(other for other in choices if other.line[0] != proved.line[0])], wins


def _proved_win(game: Game, seconds: float) -> _Choice | None:
    if not (line := game.forced_win(quiet=True, timeout=seconds)):
        return None
    # Only the shortest line is sure to show the longest defence, and so the number of moves.
    with suppress(TimeoutError):
        if shortest := game.forced_win(quiet=True, shortest=True, timeout=seconds):
            return _Choice(shortest, f"wins in {len(shortest)} moves", 1)
    return _Choice(line, "wins", 1)


def _score(found: Analysis) -> str:
    if found.win_in is None:
        return f"{found.score:+} at depth {found.depth}"
    moves = "1 move" if found.win_in == 1 else f"{abs(found.win_in)} moves"
    return f"{'wins' if found.win_in > 0 else 'loses'} in {moves}"
