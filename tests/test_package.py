"""The installed package as a whole."""

import importlib.metadata
import importlib.resources
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import queens_rs
from processes import PATIENCE, linux_only, needs_threads
from queens_rs import Board, Game, IllegalMoveError, queens


def test_version_and_types_are_shipped():
    assert queens_rs.__version__ == importlib.metadata.version("queens_rs")
    for name in "py.typed", "_native.pyi":
        assert (importlib.resources.files("queens_rs") / name).is_file()


def on_four_threads(work):
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(work, range(4)))


@needs_threads
def test_threads_sharing_a_generator_get_each_solution_once():
    shared = queens(11)

    def drain(_):
        found = []
        while True:
            try:
                found.append(next(shared))
            except ValueError as error:
                assert "already executing" in str(error)  # noqa: PT017
            except StopIteration:
                return found

    assert sorted(item for found in on_four_threads(drain) for item in found) == list(queens(11))


def net_successes(seed, add, take_back):
    """Stones added less stones taken back, where a refusal or a busy object changes nothing."""
    rng, net = random.Random(seed), 0
    for _ in range(20_000):
        action, change = rng.choice([(add, 1), (take_back, -1)])
        try:
            action(rng.randint(1, 6), rng.randint(1, 6))
        except (IllegalMoveError, RuntimeError):
            continue
        net += change
    return net


@needs_threads
def test_threads_sharing_a_board_or_a_game_corrupt_neither():
    board, game = Board(), Game()
    stones = sum(on_four_threads(lambda seed: net_successes(seed, board.place, board.remove)))
    assert stones == str(board).count("●")
    moves = sum(
        on_four_threads(lambda seed: net_successes(seed, game.play, lambda *_: game.undo()))
    )
    assert moves == len(game.moves)
    assert game == Game.from_pos(game.to_pos())


@linux_only
def test_the_match_between_two_builds_can_be_played():
    script, build = Path(__file__).parent.parent / "benches" / "sprt.py", queens_rs._native.__file__
    command = [sys.executable, script, build, build, "--max-pairs=2", "--seconds=0.001"]
    printed = subprocess.check_output(command, text=True, timeout=PATIENCE)
    assert re.fullmatch(r"undecided: .* in 2 pairs\n", printed)
