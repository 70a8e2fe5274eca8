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
_PATIENCE = 3600


def _openings(rule: str) -> Path:
    return Path(os.environ["QUEENS_RS_DATA"], "openings", f"{rule}.pos")


def _match(options: Namespace, opponent: str, rule: str) -> str:
    """Wins, losses and draws, and the share of the points."""
    ours = Path(sysconfig.get_path("scripts"), "pbrain-queens-rs")
    command = [*shlex.split(options.runner), "-each", "tc=0/0.2", "-repeat", "-transform"]
    command += ["-engine", f"cmd={ours}", "name=ours", "-engine", f"cmd={opponent}", "name=theirs"]
    command += ["-rule", str(_RULES[rule]), "-boardsize", "15", "-games", str(options.games)]
    command += ["-openings", f"file={_openings(rule)}", "type=pos", "order=random", "srand=1"]
    output = subprocess.check_output(command, text=True, timeout=_PATIENCE)
    wins, losses, draws = map(int, re.findall(r"Score of .*: (\d+) - (\d+) - (\d+)", output)[-1])
    unplayed = len(re.findall(r"Finished game .*(time|illegal|crash)", output))
    score = f"{(wins + draws / 2) / options.games:.0%} ({wins}–{losses}–{draws})"
    return score + (f", {unplayed} decided by a fault" if unplayed else "")


def _matches(options: Namespace) -> None:
    print(f"\n## Matches\n\n| against | {' | '.join(_RULES)} |\n|---|--:|--:|--:|")
    for name, command in (opponent.split("=", 1) for opponent in options.opponent):
        scores = (_match(options, command, rule) for rule in _RULES)
        print(f"| {name} | {' | '.join(scores)} |", flush=True)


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
