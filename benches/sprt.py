"""Play two builds against each other until a sequential test (SPRT) says which is stronger.

Each is named by the file of its native module, such as `_native.cpython-311-x86_64-linux-gnu.so`.
Both colours are played from each opening, and the statistics are of those pairs.
"""

import argparse
import importlib.util
import math
import os
import random
import statistics
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import product
from types import ModuleType
from typing import Any

_TABLE_BYTES = 4 << 20
_OPENING_SIDE, _MAX_OPENING_SCORE = 7, 120
_MAX_MOVES = 200
# The log-likelihood ratio at which either error has a chance of 5%.
_DECISIVE = math.log(0.95 / 0.05)
_MIN_PAIRS = 30


def load(path: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location("_native", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _opening(judge: ModuleType, seed: int, size: int, rule: str) -> list[tuple[int, int]]:
    """A few random stones that leave the game about level."""
    rng = random.Random(seed)
    while True:
        corner = [rng.randint(1, size + 1 - _OPENING_SIDE) for _ in "xy"]
        square = list(product(*(range(first, first + _OPENING_SIDE) for first in corner)))
        game = judge.Game(size, rule=rule)
        with suppress(ValueError):
            for point in rng.sample(square, rng.randint(3, 7)):
                game.play(*point)
            if all(abs(game.analyse(nodes=n).score) <= _MAX_OPENING_SCORE for n in (300, 5000)):
                return list(game.moves)


def _first_players_share(builds: list[ModuleType], opening: list[Any], options: Any) -> float:
    games = [build.Game(options.size, rule=options.rule) for build in builds]
    players = [build.Player(_TABLE_BYTES) for build in builds]
    for ply in range(_MAX_MOVES):
        side = ply % 2
        is_given = ply < len(opening)
        move = opening[ply] if is_given else players[side].best_move(games[side], options.seconds)
        for game in games:
            outcome = game.play(*move) if move else game.pass_turn()
        if outcome:
            return {"black": 1, "white": 0, None: 0.5}[outcome.winner]
    return 0.5


def pairs(old: ModuleType, new: ModuleType, options: Any) -> Iterator[float]:
    """The new build's share of each pair of games."""

    def play(seed: int) -> float:
        opening = _opening(old, seed, options.size, options.rule)
        as_black = _first_players_share([new, old], opening, options)
        return (as_black + 1 - _first_players_share([old, new], opening, options)) / 2

    pool = ThreadPoolExecutor(options.threads)
    try:
        yield from pool.map(play, range(options.seed, options.seed + options.max_pairs))
    finally:
        pool.shutdown(cancel_futures=True)


def verdict(results: Iterator[float], elo: float) -> str:
    """Tests a gain of so much `elo` against none, in the normal approximation."""
    gain, shares, ratio = 1 / (1 + 10 ** (-elo / 400)) - 0.5, [], 0.0
    for share in results:
        shares.append(share)
        if len(shares) >= _MIN_PAIRS and (variance := statistics.variance(shares)):
            ratio = len(shares) * gain * (statistics.mean(shares) - 0.5 - gain / 2) / variance
            if abs(ratio) >= _DECISIVE:
                break
    word = "undecided" if abs(ratio) < _DECISIVE else "accepted" if ratio > 0 else "rejected"
    margin = 1.96 * statistics.stdev(shares) / math.sqrt(len(shares))
    return f"{word}: {statistics.mean(shares):.1%} ± {100 * margin:.1f} in {len(shares)} pairs"


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old")
    parser.add_argument("new")
    parser.add_argument("--rule", default="freestyle")
    parser.add_argument("--size", type=int, default=15)
    parser.add_argument("--seconds", type=float, default=0.01, help="for a move")
    parser.add_argument("--elo", type=float, default=30, help="the gain to test for")
    parser.add_argument("--max-pairs", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=0, help="of the first opening")
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    return parser.parse_args()


if __name__ == "__main__":
    options = parse_options()
    print(verdict(pairs(load(options.old), load(options.new), options), options.elo))
