"""`forced_win` on real positions. The Rust tests compare it with an exhaustive search."""

import pytest

from games import assert_wins, endless
from processes import PATIENCE
from queens_rs import Board, Game

NEEDS_A_QUIET_MOVE = "e10g11h10e9j10h9h8j9i8g8i7h7"


def puzzles(records, kind):
    for case in records("puzzles"):
        if case["kind"] == kind:
            board = Board.from_stones(case["black"], case["white"], case["size"], rule="renju")
            yield Game.from_board(board, case["turn"]), case


def test_a_quiet_move_wins_where_threes_do_not():
    game = Game.from_pos(NEEDS_A_QUIET_MOVE, rule="renju")
    assert game.forced_win(threes=True) is None
    assert_wins(game, game.forced_win(quiet=True))


@pytest.mark.parametrize("rule", ["standard", "freestyle", "renju"])
def test_the_shortest_line_shows_the_longest_defence(rule):
    game = Game.from_pos(NEEDS_A_QUIET_MOVE, rule=rule)
    line = game.forced_win(quiet=True, shortest=True)
    assert_wins(game, line)
    game.play(line[0])
    lengths = {}
    for defence in game.legal_moves():
        game.play(defence)
        lengths[defence] = len(game.forced_win(quiet=True, shortest=True))
        game.undo()
    assert max(lengths.values()) == lengths[line[1]] == len(line) - 2


def test_a_timeout_is_not_a_disproof():
    for kind in "threes", "quiet":
        with pytest.raises(TimeoutError):
            endless().forced_win(**{kind: True}, timeout=0.01)


def test_published_forced_wins(records):
    cases = records("forced_wins")
    assert len(cases) == 404
    for case in cases:
        game = Game.from_pos(case["pos"], case["size"], rule=case["rule"])
        line = game.forced_win()
        assert bool(line) == case["fours"], case
        if case["threes"]:
            assert_wins(game, line or game.forced_win(threes=True, timeout=PATIENCE))


def test_published_puzzles_have_their_stated_lengths(records):
    for game, case in puzzles(records, "fours"):
        line = game.forced_win(shortest=True)
        assert_wins(game, line)
        assert len(line) == case["shortest"], case
    for game, case in puzzles(records, "short"):
        line = game.forced_win(quiet=True, shortest=True)
        assert_wins(game, line)
        assert len(line) <= case["within"], case


def test_published_wins_by_threats(records):
    proved = [game for game, case in puzzles(records, "threats") if case["proved"]]
    for game in proved[::10]:
        assert_wins(game, game.forced_win(quiet=True, timeout=PATIENCE))
