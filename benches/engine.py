"""The engine's matches against peers and between its levels, and its proofs against a peer's."""

import os
import re
import shlex
import subprocess
import sysconfig
from argparse import Namespace
from pathlib import Path

from harness import best_times, heading, outside_data, row, timed
from queens_rs import Game

_RULES = {"freestyle": 0, "standard": 1, "renju": 4}
_SECONDS_TO_PROVE = 5
_PATIENCE = 4 * 3600
# The rule, the size, and the seconds for a move.
_MATCHES = [
    ("freestyle", 15, 0.1),
    ("renju", 15, 0.1),
    ("freestyle", 20, 0.1),
    ("freestyle", 15, 1),
]
# What our brain holds back of each move. It gets this much more, so that both think equally long.
_SECONDS_HELD_BACK = 0.028


def _openings(name: str) -> Path:
    return Path(os.environ["QUEENS_RS_DATA"], "openings", f"{name}.pos")


def _match(options: Namespace, opponent: str, rule: str, size: int, seconds: float) -> str:
    """Wins, losses and draws, and the share of the points."""
    ours = Path(sysconfig.get_path("scripts"), "pbrain-queens-rs")
    openings = _openings(f"balanced-{rule}-{size}")
    command = [*shlex.split(options.runner), "-repeat", "-transform"]
    command += ["-engine", f"cmd={ours}", "name=ours", f"tc=0/{seconds + _SECONDS_HELD_BACK:.3f}"]
    command += ["-engine", f"cmd={opponent}", "name=theirs", f"tc=0/{seconds}"]
    command += ["-rule", str(_RULES[rule]), "-boardsize", str(size), "-games", str(options.games)]
    command += ["-openings", f"file={openings}", "type=pos", "order=random", "srand=1"]
    output = subprocess.check_output(command, text=True, timeout=_PATIENCE)
    wins, losses, draws = map(int, re.findall(r"Score of .*: (\d+) - (\d+) - (\d+)", output)[-1])
    unplayed = len(re.findall(r"Finished game .*(time|illegal|crash)", output))
    score = f"{(wins + draws / 2) / options.games:.0%} ({wins}–{losses}–{draws})"
    return score + (f", {unplayed} decided by a fault" if unplayed else "")


def _matches(options: Namespace) -> None:
    print("\n## Matches\n\n| against | game | a move | our share |\n|---|---|--:|--:|")
    for name, command in (opponent.split("=", 1) for opponent in options.opponent):
        for rule, size, seconds in _MATCHES:
            score = _match(options, command, rule, size, seconds)
            print(f"| {name} | {rule}, {size} | {seconds} s | {score} |", flush=True)


def _levels() -> None:
    print("\n## Levels\n\n| level | a move | games won against the level below |\n|--:|--:|--:|")
    starts = [(pos, rule) for rule in _RULES for pos in _openings(rule).read_text().split()]
    for level in range(2, 6):
        wins, times, some = 0, [], starts[:: 12 if level == 5 else 1]
        for seed, (pos, rule) in enumerate(some):
            for stronger in "black", "white":
                game = Game.from_pos(pos, rule=rule)
                while not game.outcome:
                    ours = game.turn == stronger
                    move, seconds = timed(game.best_move, level=level - (not ours), seed=seed)
                    game.play(*move) if move else game.pass_turn()
                    times += [seconds] * ours
                wins += game.outcome.winner == stronger
        mean = sum(times) / len(times) * 1000
        print(f"| {level} | {mean:.2f} ms | {wins} of {2 * len(some)} |", flush=True)


def _our_seconds(game: Game, threes: bool) -> float:
    try:
        return timed(game.forced_win, threes=threes, timeout=_SECONDS_TO_PROVE)[1]
    except TimeoutError:
        return _SECONDS_TO_PROVE


def _their_seconds(prover: str, pos: str, threes: bool) -> float:
    command = shlex.split(prover.format(pos=pos, threes=int(threes)))
    try:
        return float(subprocess.check_output(command, timeout=_SECONDS_TO_PROVE).split()[-1])
    except subprocess.TimeoutExpired:
        return _SECONDS_TO_PROVE


def _proofs(prover: str | None) -> None:
    heading("Forced wins")
    renju = [case for case in outside_data("forced_wins.jsonl.gz") if case["rule"] == "renju"]
    by_threes = [case for case in renju if case["threes"] and not case["fours"]]
    for kind, threes, cases in ("fours", False, renju), ("threes", True, by_threes):
        ours, theirs = [], []
        for case in cases:
            ours.append(_our_seconds(Game.from_pos(case["pos"], rule="renju"), threes))
            theirs += [_their_seconds(prover, case["pos"], threes)] if prover else []
        work = f"by {kind}, {len(cases)} renju positions"
        row(work, sum(ours), "the peer" if prover else "", sum(theirs) or None)
        row("the slowest of them", max(ours))
    scope = {"game": Game.from_pos("h8i9i8g8")}
    row("`best_move(level=1)`", *best_times("game.best_move(level=1)", scope=scope))


def run(options: Namespace) -> None:
    if "QUEENS_RS_DATA" not in os.environ:
        print("\nThe engine's benchmarks are skipped: set QUEENS_RS_DATA")
    elif options.runner:
        _matches(options)
    else:
        _proofs(options.prover)
        _levels()
