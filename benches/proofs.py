"""Forced wins, disproofs and published puzzles, against a peer's."""

import math
import os
import shlex
import subprocess
from argparse import Namespace
from typing import NamedTuple

from harness import heading, outside_data, row, timed
from queens_rs import Board, Game

_SECONDS_TO_PROVE, _SECONDS_TO_DISPROVE = 5, 1


class _Attempt(NamedTuple):
    """The `length` is 0 for a disproof, and None if time ran out."""

    length: int | None
    seconds: float


def _ours(game: Game, kind: str, limit: float, shortest: bool = False) -> _Attempt:
    options = {"threes": kind == "threes", "quiet": kind == "quiet", "shortest": shortest}
    try:
        line, seconds = timed(game.forced_win, **options, timeout=limit)
    except TimeoutError:
        return _Attempt(None, limit)
    return _Attempt(len(line or ()), seconds)


def _theirs(prover: str, game: Game, kind: str, limit: float) -> _Attempt:
    board, span = game.board, range(1, game.size + 1)
    stones = {
        side: ",".join(f"{chr(96 + x)}{y}" for x in span for y in span if board[x, y] == side)
        for side in ("black", "white")
    }
    command = shlex.split(prover.format(**stones, turn=game.turn.value, kind=kind))
    try:
        length, seconds = subprocess.check_output(command, timeout=limit).split()
    except subprocess.TimeoutExpired:
        return _Attempt(None, limit)
    return _Attempt(int(length), float(seconds))


def _race(work: str, games: list[Game], kind: str, prover: str | None, *, wins: bool) -> None:
    """The total time on the `games` that both settle, with a win or else with a disproof."""

    def settles(attempt: _Attempt) -> bool:
        return attempt.length is not None and bool(attempt.length) == wins

    limit = _SECONDS_TO_PROVE if wins else _SECONDS_TO_DISPROVE
    pairs = [
        (_ours(game, kind, limit), _theirs(prover, game, kind, limit) if prover else None)
        for game in games
    ]
    both = [pair for pair in pairs if all(map(settles, filter(None, pair)))]
    work += f": {sum(settles(ours) for ours, _ in pairs)} of {len(games)}"
    seconds = sum(ours.seconds for ours, _ in both)
    if prover:
        peer = f"the peer: {sum(settles(theirs) for _, theirs in pairs)}, both {len(both)}"
        row(work, seconds, peer, sum(theirs.seconds for _, theirs in both))
    else:
        row(work, seconds)


def _from_games(prover: str | None) -> None:
    cases = [case for case in outside_data("forced_wins.jsonl.gz") if case["rule"] == "renju"]

    def games(fours: bool, threes: bool | None) -> list[Game]:
        chosen = [case for case in cases if (case["fours"], case["threes"]) == (fours, threes)]
        return [Game.from_pos(case["pos"], rule="renju") for case in chosen]

    by_fours, by_threes, unknown = games(True, True), games(False, True), games(False, None)
    _race("wins by fours", by_fours, "fours", prover, wins=True)
    _race("disproofs by fours", by_threes + unknown, "fours", prover, wins=False)
    _race("wins with threes", by_threes, "threes", prover, wins=True)
    _race("disproofs with threes", unknown, "threes", prover, wins=False)
    _race("disproofs with quiet moves", unknown, "quiet", prover, wins=False)


def _puzzles(prover: str | None) -> None:
    puzzles = {"fours": [], "short": [], "threats": []}
    for case in outside_data("puzzles.jsonl.gz"):
        board = Board.from_stones(case["black"], case["white"], case["size"], rule="renju")
        length = case.get("shortest") or case.get("within")
        puzzles[case["kind"]].append((Game.from_board(board, case["turn"]), length))
    for name, kind in ("fours", "fours"), ("short", "quiet"):
        attempts = [
            (_ours(game, kind, _SECONDS_TO_PROVE, shortest=True), length)
            for game, length in puzzles[name]
        ]
        solved = sum((ours.length or math.inf) <= length for ours, length in attempts)
        work = f"`{name}` puzzles within the stated length: {solved} of {len(attempts)}"
        row(work, sum(ours.seconds for ours, _ in attempts))
    _race("`threats` puzzles", [game for game, _ in puzzles["threats"]], "quiet", prover, wins=True)


def run(options: Namespace) -> None:
    if "QUEENS_RS_DATA" not in os.environ:
        print("\nThe benchmarks of proofs are skipped: set QUEENS_RS_DATA")
        return
    heading("Forced wins")
    _from_games(options.prover)
    _puzzles(options.prover)
