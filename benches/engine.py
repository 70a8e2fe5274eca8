"""The engine's matches against peers and between its levels, and the cost of `top_moves`."""

import math
import os
import random
import re
import shlex
import statistics
import subprocess
import sysconfig
from argparse import Namespace
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise, permutations
from pathlib import Path

from harness import best_times, heading, row, timed
from queens_rs import Analysis, Game

_RULES = {"freestyle": 0, "standard": 1, "renju": 4}
_DEPTH = 14
_PATIENCE = 4 * 3600
# The rule, the size, the seconds for a move, and the games.
_MATCHES = [
    ("freestyle", 15, 0.1, 200),
    ("renju", 15, 0.1, 200),
    ("freestyle", 20, 0.1, 100),
    ("freestyle", 15, 1, 40),
]
_PAIRS_UP_TO_LEVEL = {3.6: 780, 4: 390, 4.2: 156, 4.4: 78, 4.8: 39, 5: 24}
_FIRST_PLAYERS_SHARE = {"1-0": 1, "0-1": 0, "1/2-1/2": 0.5}
# What our brain holds back of each move. It gets this much more, so that both think equally long.
_SECONDS_HELD_BACK = 0.028


def _openings(name: str) -> Path:
    return Path(os.environ["QUEENS_RS_DATA"], "openings", f"{name}.pos")


def _with_interval(pairs: list[float]) -> str:
    """A share of the points, with a 95% interval over the pairs of games from one opening."""
    margin = 1.96 * statistics.stdev(pairs) / math.sqrt(len(pairs))
    return f"{statistics.mean(pairs):.0%} ± {100 * margin:.0f}"


def _match(
    options: Namespace, opponent: str, rule: str, size: int, seconds: float, games: int
) -> str:
    ours = Path(sysconfig.get_path("scripts"), "pbrain-queens-rs")
    openings = _openings(f"balanced-{rule}-{size}")
    command = [*shlex.split(options.runner), "-repeat", "-transform"]
    command += ["-engine", f"cmd={ours}", "name=ours", f"tc=0/{seconds + _SECONDS_HELD_BACK:.3f}"]
    command += ["-engine", f"cmd={opponent}", "name=theirs", f"tc=0/{seconds}"]
    command += ["-rule", str(_RULES[rule]), "-boardsize", str(size), "-games", str(games)]
    command += ["-openings", f"file={openings}", "type=pos", "order=random", "srand=1"]
    output = subprocess.check_output(command, text=True, timeout=_PATIENCE)
    shares = [0.0] * games
    for number, first, result in re.findall(r"Finished game (\d+) \((\w+) vs \w+\): (\S+)", output):
        share = _FIRST_PLAYERS_SHARE[result]
        shares[int(number) - 1] = share if first == "ours" else 1 - share
    pairs = [statistics.mean(pair) for pair in zip(shares[::2], shares[1::2], strict=True)]
    tally = "–".join(str(shares.count(share)) for share in (1, 0, 0.5))
    unplayed = len(re.findall(r"Finished game .*(time|illegal|crash)", output))
    score = f"{_with_interval(pairs)} ({tally})"
    return score + (f", {unplayed} decided by a fault" if unplayed else "")


def _matches(options: Namespace) -> None:
    print("\n## Matches\n\n| against | game | a move | games | our share (won–lost–drawn) |")
    print("|---|---|--:|--:|--:|")
    for name, command in (opponent.split("=", 1) for opponent in options.opponent):
        for rule, size, seconds, games in _MATCHES:
            games = options.games or games
            score = _match(options, command, rule, size, seconds, games)
            print(f"| {name} | {rule}, {size} | {seconds} s | {games} | {score} |", flush=True)


def _play_out(game: Game, levels: dict[str, float], seed: int) -> str | None:
    while not game.outcome:
        game.play(game.best_move(level=levels[game.turn], seed=seed))
    return game.outcome.winner


def _levels() -> None:
    print("\n## Levels\n\n| level | games | its share against 0.2 less |\n|--:|--:|--:|")
    starts = [
        (pos, rule)
        for rule in ("freestyle", "renju")
        for pos in _openings(f"balanced-{rule}-15").read_text().split()
    ]
    random.Random(0).shuffle(starts)

    def share(high: float, low: float, seed: int) -> float:
        """Of a pair of games from one opening."""
        (pos, rule), points = starts[seed % len(starts)], 0.0
        for ours, theirs in permutations(["black", "white"]):
            winner = _play_out(Game.from_pos(pos, rule=rule), {ours: high, theirs: low}, seed)
            points += {ours: 1, None: 0.5, theirs: 0}[winner]
        return points / 2

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for low, high in pairwise(fifths / 5 for fifths in range(5, 26)):
            count = next(count for top, count in _PAIRS_UP_TO_LEVEL.items() if high <= top)
            pairs = list(pool.map(partial(share, high, low), range(count)))
            print(f"| {high} | {2 * count} | {_with_interval(pairs)} |", flush=True)


def _nodes_to(depth: int, search: Callable[[int], Analysis]) -> int:
    """About the least limit with which a search finishes that depth."""
    nodes = 1000
    while (found := search(nodes)).depth < depth and found.nodes == nodes:
        nodes += nodes // 10
    return found.nodes


def _searches() -> None:
    heading("Searches")
    ranking, analysis = 0.0, 0.0
    for pos in _openings("renju").read_text().split():
        game = Game.from_pos(pos, rule="renju")
        nodes = _nodes_to(_DEPTH, lambda nodes, game=game: game.top_moves(nodes=nodes)[0])
        ranking += timed(game.top_moves, nodes=nodes)[1]
        nodes = _nodes_to(_DEPTH, lambda nodes, game=game: game.analyse(nodes=nodes))
        analysis += timed(game.analyse, nodes=nodes)[1]
    row(f"`analyse` to depth {_DEPTH}", analysis, "`top_moves(3)`", ranking)
    scope = {"game": Game.from_pos("h8i9i8g8")}
    for level in range(1, 6):
        call = f"best_move(level={level})"
        row(f"`{call}`", *best_times(f"game.{call}", scope=scope))


def run(options: Namespace) -> None:
    if "QUEENS_RS_DATA" not in os.environ:
        print("\nThe engine's benchmarks are skipped: set QUEENS_RS_DATA")
    elif options.runner:
        _matches(options)
    else:
        _searches()
        _levels()
