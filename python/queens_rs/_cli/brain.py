"""The `pbrain-queens-rs` command: the engine, behind Gomocup's protocol. It counts from 0."""

import io
import math
import re
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import suppress

from .. import Board, Game, IllegalMoveError, Stone, __version__
from .._native import Player, gomocup_rule
from .opponent import other, parse_level
from .status import Status, describe
from .streams import abandon_unwritable_output, prepare_output

_SIZES = range(5, 33)
_OWN, _OPPOSING = 1, 2
# The time that is kept back from each move, for the pipes and for a machine that is busy.
_SPARE_SECONDS = 0.025
# The share of the match's remaining time that a move usually gets, and the most that it may get.
_USUAL_SHARE, _GREATEST_SHARE = 1 / 15, 1 / 4
_BYTES_BESIDE_THE_TABLE = 40 << 20
_MIN_TABLE_BYTES, _MAX_TABLE_BYTES = 1 << 16, 32 << 20

_Point = tuple[int, int]
_INTEGER = re.compile(r"[-+]?[0-9]{1,18}")


def _integer(text: str) -> int:
    if not _INTEGER.fullmatch(text):
        raise ValueError(f"expected a whole number, not {text[:20]}")
    return int(text)


class _Brain:
    def __init__(self, lines: Iterator[str], level: float | None) -> None:
        self._lines, self._level = lines, level
        self._is_in_unknown_command = False
        self._size: int | None = None
        self._rule_number = 0
        self._stones: dict[_Point, int] = {}
        self._limits = {"timeout_turn": 5000, "timeout_match": 0, "max_memory": 0, "max_node": 0}
        # The last `time_left`, and what has been used since then, or since the game began.
        self._seconds_given: float | None = None
        self._seconds_used = 0.0
        self._player: Player | None = None

    def answer(self, line: str) -> str | None:
        started = time.perf_counter()
        words = line.upper().replace(",", " ").split()
        # A command such as SWAP2BOARD goes on with points, up to DONE, and gets one answer in all.
        is_its_rest = words == ["DONE"] or all(map(_INTEGER.fullmatch, words))
        if self._is_in_unknown_command and is_its_rest:
            self._is_in_unknown_command = words != ["DONE"]
            return None
        self._is_in_unknown_command = False
        match words:
            case ["ABOUT"]:
                return f'name="queens_rs", version="{__version__}"'
            case ["INFO", key, value]:
                self._note(key.lower(), value)
                return None
            case [] | ["INFO", *_]:
                return None
            case ["START", size]:
                return self._start(_integer(size))
            case ["RECTSTART", width, height] if width == height:
                return self._start(_integer(width))
            case ["RESTART"]:
                return self._start(self._board_size())
            case ["TAKEBACK", x, y]:
                if not self._stones.pop(self._point(x, y), None):
                    raise ValueError(f"{x},{y} is empty")
                return "OK"
            case ["BEGIN"]:
                return self._move(self._stones, started)
            case ["TURN", x, y]:
                return self._move(self._with(self._stones, x, y, _OPPOSING), started)
            case ["BOARD"]:
                return self._move(self._read_board(), started)
            case ["START" | "RECTSTART" | "TAKEBACK" | "TURN" as command, *_]:
                raise ValueError(f"these arguments do not suit {command}")
        self._is_in_unknown_command = words[0].isidentifier() and not is_its_rest
        return "UNKNOWN command"

    def _note(self, key: str, value: str) -> None:
        """The protocol has no answer to INFO, so a value that makes no sense is ignored."""
        if not _INTEGER.fullmatch(value):
            return
        number = int(value)
        if key == "rule":
            self._rule_number = number
        elif key == "time_left":
            # Without a limit on the match, some managers send 0. Less means that time is out.
            self._seconds_given = number / 1000 if number or self._limits["timeout_match"] else None
            self._seconds_used = 0.0
        elif key in self._limits:
            if key == "max_memory" and number != self._limits[key]:
                self._player = None
            self._limits[key] = max(number, 0)

    def _start(self, size: int) -> str:
        if size not in _SIZES:
            raise ValueError(f"the size must be from {_SIZES[0]} to {_SIZES[-1]}")
        if self._seconds_used:  # Otherwise the time was given for the game that now begins.
            self._seconds_given, self._seconds_used = None, 0.0
        self._size, self._stones, self._player = size, {}, None
        return "OK"

    def _board_size(self) -> int:
        if self._size is None:
            raise ValueError("START must come first")
        return self._size

    def _point(self, x: str, y: str) -> _Point:
        if not all(0 <= _integer(along) < self._board_size() for along in (x, y)):
            raise ValueError(f"{x},{y} is off the board")
        return int(x) + 1, int(y) + 1

    def _with(self, stones: dict[_Point, int], x: str, y: str, owner: int) -> dict[_Point, int]:
        if (point := self._point(x, y)) in stones:
            raise ValueError(f"{x},{y} is taken")
        return stones | {point: owner}

    def _read_board(self) -> dict[_Point, int]:
        # Every line is taken before any is judged, so that an error leaves none for a command.
        rows = list(iter(lambda: next(self._lines, "DONE").strip().upper(), "DONE"))
        stones: dict[_Point, int] = {}
        for row in filter(None, rows):
            match row.replace(",", " ").split():
                case [x, y, "1" | "2" as owner]:
                    stones = self._with(stones, x, y, int(owner))
                case _:
                    raise ValueError("each line of BOARD must be x,y,1 or x,y,2")
        return stones

    def _move(self, stones: dict[_Point, int], started: float) -> str:
        # A manager reads no answer to INFO, so the protocol defers this error until a move is due.
        if (rule := gomocup_rule(self._rule_number)) is None:
            played = "0 (freestyle), 1 (standard), 4 (renju) and 9 (caro)"
            hint = '. For caro, tick "exactly five" as well' if self._rule_number == 8 else ""
            raise ValueError(f"rule {self._rule_number} is not played, only {played}{hint}")
        own, opposing = ([at for at in stones if stones[at] == side] for side in (_OWN, _OPPOSING))
        # The stones come in no promised order, so only their numbers tell who is Black.
        turn = Stone.BLACK if len(own) >= len(opposing) else Stone.WHITE
        black, white = (own, opposing) if turn == Stone.BLACK else (opposing, own)
        board = Board.from_stones(black, white, self._board_size(), rule=rule)
        # With a level, each move gets a new player, as a transposition table that was kept would
        # make the level stronger than it is.
        if self._level or not self._player:
            self._player = Player(self._table_bytes(), self._level)
        left = self._seconds_left()
        most = min(self._limits["timeout_turn"] / 1000, left * _GREATEST_SHARE)
        point = self._player.best_move(
            _game_at(board, turn, list(stones)[-2:]),
            most * 0.98 - _SPARE_SECONDS - (time.perf_counter() - started),
            # With time to spare, there is no reason to save any.
            left * _USUAL_SHARE if left * _USUAL_SHARE < most else None,
            self._limits["max_node"] or None,
        )
        # The protocol has no pass, so Black may have to foul.
        x, y = point or board.forbidden_points()[0]
        self._stones = stones | {(x, y): _OWN}
        self._seconds_used += time.perf_counter() - started
        return f"{x - 1},{y - 1}"

    def _table_bytes(self) -> int:
        room = (self._limits["max_memory"] or sys.maxsize) - _BYTES_BESIDE_THE_TABLE
        return min(max(room, _MIN_TABLE_BYTES), _MAX_TABLE_BYTES)

    def _seconds_left(self) -> float:
        if self._seconds_given is not None:
            return self._seconds_given - self._seconds_used
        return (self._limits["timeout_match"] or math.inf) / 1000 - self._seconds_used


def _game_at(board: Board, turn: Stone, latest: list[_Point]) -> Game:
    """The engine looks near the last two moves, so the `latest` stones are played as moves."""
    if [board[at] for at in latest] in ([other(turn)], [turn, other(turn)]):
        start = board.copy()
        first, *_ = [start.remove(at) for at in latest]
        with suppress(IllegalMoveError):
            game = Game.from_board(start, first)
            for at in latest:
                game.play(at)
            return game
    return Game.from_board(board, turn)


def main() -> int:
    prepare_output()
    parser = ArgumentParser(
        description="Plays five in a row by Gomocup's protocol.", allow_abbrev=False
    )
    parser.add_argument("--level", type=parse_level, help="from 1 to 5 (default: full strength)")
    options, _ = parser.parse_known_args()  # A manager may add arguments of its own.
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    lines = iter(sys.stdin or ())
    brain, status = _Brain(lines, options.level), Status.OK
    try:
        for line in lines:
            if line.strip().upper() == "END":
                break
            try:
                answer = brain.answer(line)
            except (ValueError, MemoryError) as error:
                answer = f"ERROR {describe(error)}"
            if answer:
                print(answer, flush=True)
    except KeyboardInterrupt:
        status = Status.INTERRUPTED
    except OSError:
        status = Status.ERROR
    abandon_unwritable_output()
    return status
