"""The `analyse` command. Its docstring is its help."""

from argparse import Namespace
from contextlib import suppress
from typing import NamedTuple

from .. import Analysis, Game
from .drawing import draw, name_of, names_of, player_name
from .source import game_of
from .status import Status

_USUAL_SECONDS = 1


class _Choice(NamedTuple):
    """A move as it is printed, whether the search or a proof found it."""

    line: tuple[tuple[int, int], ...]
    score: str
    chance: float


def analyse(options: Namespace) -> Status:
    """print the best move, the chance of winning and any forced win"""
    if options.fours and options.nodes:
        raise ValueError("--fours is limited by --seconds, and not by --nodes")
    seconds = _USUAL_SECONDS if options.seconds is None and not options.nodes else options.seconds
    game = game_of(options)
    played = None if options.move is None else _go_back(game, options.move)
    print(draw(game), flush=True)
    if game.outcome:
        print("The game is over. Look at a position with --move N, or run: queens-rs review")
        print(game.outcome)
        return Status.OK
    if played:
        print(f"Move {options.move} was {played}")
    if options.fours:
        proved, verdict = _proof(game, seconds, quiet=False)
        choices = [proved] if proved else []
    else:
        choices, verdict = _with_verdict(game, _search(game, options, seconds), seconds)
    for rank, (line, score, chance) in enumerate(choices[: options.top or 0], 1):
        print(f"{rank:>2}. {names_of(line[:1]):<4}{chance:>5.0%}  {score:<19}{names_of(line)}")
    if choices:
        (line, score, chance), player = choices[0], player_name(game.turn)
        print(f"Chance of winning for {player}: {chance:.0%}")
        print(f"Best move for {player}: {names_of(line[:1] or [None])}")
        print(f"Score: {score}", f"Line: {names_of(line)}", sep="\n")
    print(f"Forced win: {verdict}")
    return Status.OK


def _search(game: Game, options: Namespace, seconds: float | None) -> list[Analysis]:
    if options.top is None:
        return [game.analyse(seconds, nodes=options.nodes)]
    return game.top_moves(options.top, seconds, nodes=options.nodes) or [game.analyse(0)]  # A pass.


def _go_back(game: Game, number: int) -> str:
    """Take back the moves from that `number` on, and name the first of them."""
    moves = game.moves
    if not 1 <= number <= len(moves):
        raise ValueError(f"there is no move {number}: the game has {len(moves)}")
    for _ in moves[number - 1 :]:
        game.undo()
    return name_of(moves[number - 1])


def _with_verdict(
    game: Game, found: list[Analysis], seconds: float | None
) -> tuple[list[_Choice], str]:
    """A proof is sought only if the search is undecided, and then it overrules the search."""
    choices = [_Choice(each.line, _score(each), each.chance) for each in found]
    if plies := found[0].win_in:
        return choices, _as_in_the_line(game, "for" if plies > 0 else "against")
    if seconds is None:  # Only a clock can end a proof, and the answer must not depend on one.
        return choices, "none found in these nodes"
    proved, verdict = _proof(game, seconds, quiet=True)
    if proved:
        choices = [proved, *(other for other in choices if other.line[0] != proved.line[0])]
    return choices, verdict


def _proof(game: Game, seconds: float | None, *, quiet: bool) -> tuple[_Choice | None, str]:
    """The win, if one is proved, and the verdict."""
    try:
        line = game.forced_win(quiet=quiet, timeout=seconds)
    except TimeoutError:
        return None, "none found in time"
    if not line:
        return None, "none by fours and threes" if quiet else "none by fours"
    proved = _Choice(line, "wins", 1)
    # Only the shortest line is sure to show the longest defence, and so the number of moves.
    with suppress(TimeoutError):
        if shortest := game.forced_win(quiet=quiet, shortest=True, timeout=seconds):
            proved = _Choice(shortest, f"wins in {_moves(len(shortest))}", 1)
    return proved, _as_in_the_line(game, "for")


def _as_in_the_line(game: Game, for_or_against: str) -> str:
    return f"{for_or_against} {player_name(game.turn)}, as in the line"


def _score(found: Analysis) -> str:
    if found.win_in is None:
        return f"{found.score:+} at depth {found.depth}"
    return f"{'wins' if found.win_in > 0 else 'loses'} in {_moves(abs(found.win_in))}"


def _moves(count: int) -> str:
    return "1 move" if count == 1 else f"{count} moves"
