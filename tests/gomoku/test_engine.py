import math
import pickle
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given

from games import assert_wins, games, set_up_games
from processes import PATIENCE, needs_threads
from queens_rs import Analysis, Board, Game, IllegalMoveError, Outcome, Rule

OPENINGS = ["c12f10d13", "h8i7k4", "n7g6l3m4i6", "b2c4e3", "m13k12k10", "h14h12j13", "a8c8c10"]


def position(*rows, turn="black", **options):
    """The rows are the top left of a 15 by 15 board."""
    grid = [row.ljust(15, ".") for row in (*rows, *[""] * (15 - len(rows)))]
    return Game.from_board(Board.from_rows(grid, "X", "O", **options), turn)


@given(games(sizes=(1, 5, 9, 15)) | set_up_games())
def test_a_move_is_legal_and_changes_nothing(game):
    before = game.copy()
    if game.outcome:
        for method in game.best_move, game.analyse, game.forced_win:
            with pytest.raises(IllegalMoveError, match="over"):
                method()
        return
    analysis = game.analyse(nodes=300)
    moves = [game.best_move(level=level, seed=level) for level in (1, 2, 3)]
    for move in analysis.move, game.best_move(0), *moves:
        assert move in (game.legal_moves() or [None])
    if line := game.forced_win():
        assert_wins(game, line)
    assert game == before


@pytest.mark.parametrize("rule", ["standard", "freestyle", "caro"])
@pytest.mark.parametrize("seed", [None, 1, 2])
def test_it_draws_three_in_a_row_against_itself(rule, seed):
    game = Game(3, 3, rule=rule)
    while not game.play(*game.best_move(level=5, seed=seed)):
        pass
    assert game.outcome == Outcome(None, "full")


@pytest.mark.parametrize(("size", "max_count"), [(4, 3), (6, 4), (8, 4)])
def test_it_finds_the_wins_of_small_boards(size, max_count):
    game = Game(size, max_count, rule="freestyle")
    promised = game.analyse(nodes=300_000).win_in
    while not game.play(*game.best_move(nodes=300_000)):
        pass
    assert game.outcome.winner == "black"
    assert len(game.moves) <= promised


def test_an_analysis():
    game = position("", "..XXX", "", "O.O.O")
    found = game.analyse(nodes=1000)
    assert (found.win_in, found.move, len(found.line)) == (3, found.line[0], 3)
    assert_wins(game, found.line)
    assert type(pickle.loads(pickle.dumps(found))) is Analysis
    game.play(*found.move)
    reply = game.analyse(nodes=1000)
    assert (reply.win_in, reply.score < 0 < found.score) == (-2, True)


def test_limits_in_nodes_give_the_same_answer_and_seeds_vary_it():
    game = Game.from_pos("h8i9")
    assert game.analyse(nodes=5000) == game.analyse(nodes=5000)
    assert game.analyse(nodes=5000).nodes == 5000
    for level in 1, 1.5, 2, 3, 3.1, 4:
        moves = [game.best_move(level=level, seed=seed) for seed in [*range(12)] * 2]
        assert moves[:12] == moves[12:]
        assert len(set(moves)) > 1


def test_level_one_makes_and_blocks_fives_but_misses_threes():
    assert position("XXXX", "OOOO").best_move(level=1) == (5, 1)
    assert position("XXX", "OOOO").best_move(level=1) == (5, 2)
    game = position("", "", "...OOO", *[""] * 6, "........XX")
    assert game.best_move(level=1) not in [(3, 3), (7, 3)]
    assert game.best_move(level=2) in [(3, 3), (7, 3)]


@pytest.mark.parametrize("level", [2, 3, 4])
def test_each_level_beats_the_one_below(level):
    wins = 0
    for seed, opening in enumerate(OPENINGS * 2):
        game, stronger = Game.from_pos(opening), ["black", "white"][seed % 2]
        while not game.play(*game.best_move(level=level - (game.turn != stronger), seed=seed)):
            pass
        wins += game.outcome.winner == stronger
    assert wins >= 10


def test_a_level_between_two_plays_between_them():
    game = position("", "", "...OOO", *[""] * 6, "........XX")
    blocks = [
        sum(game.best_move(level=level, seed=seed) in [(3, 3), (7, 3)] for seed in range(200))
        for level in (1, 1.2, 1.4, 1.6, 1.8, 2)
    ]
    assert blocks == sorted(set(blocks))


@pytest.mark.parametrize("level", [1, 1.3, 1.7, 2, 2.5, 3.1])
def test_a_weak_level_plays_near_the_stones(level):
    for seed in range(20):
        game = Game.from_pos("h8")
        while not game.outcome and len(game.moves) < 30:
            x, y = game.best_move(level=level, seed=seed)
            assert min(max(abs(x - a), abs(y - b)) for a, b in game.moves) <= 4
            game.play(x, y)


def test_a_level_is_any_real_number():
    game = Game.from_pos("h8i9")
    assert {game.best_move(level=each) for each in (2.5, Fraction(5, 2), Decimal("2.5"))} == {
        game.best_move(level=2.5)
    }
    for level in 0.99, 5.01, math.nan, 10**400:
        with pytest.raises(ValueError, match="level must be from 1 to 5"):
            game.best_move(level=level)
    with pytest.raises(TypeError, match="level must be a number"):
        game.best_move(level="2")


def test_white_wins_by_forcing_black_onto_a_foul():
    rows = "", "", "", ".XXX.XX", "", "....O", "....O", "....O", "....X"
    game = position(*rows, turn="white", rule="renju")
    line = game.forced_win()
    assert (line[0], line[2], game.best_move(level=3)) == ((5, 5), (5, 4), (5, 5))
    assert_wins(game, line)


def test_black_passes_only_when_every_point_is_forbidden():
    rows = ["XXX.XX", "OOXOOX", "XXOOXO", "OOXXOO", "XXOOXX", "OOXXOO"]
    game = Game.from_board(Board.from_rows(rows, "X", "O", rule="renju"), "black")
    assert [game.best_move(level=level) for level in (1, 3)] == [None, None]
    assert (game.analyse(nodes=10).move, game.forced_win(threes=True)) == (None, None)
    assert game.is_legal(None)
    game.play(game.best_move(level=1))
    assert game.moves == (None,)


def test_a_caro_five_can_be_spoilt_from_beside_it():
    rows = "", "", "O.XXX.O"
    assert position(*rows, rule="caro").forced_win(threes=True) is None
    rows = "", "", "O.XXX"
    assert position(*rows, rule="standard").forced_win()
    assert position(*rows, rule="caro").forced_win() is None


@needs_threads
def test_the_game_is_free_while_the_engine_thinks():
    """With so long a switch interval, this thread runs only if the thinker gives way itself."""
    game, events = Game.from_pos("h8i9"), []

    def think():
        move = game.best_move(0.01)
        while not events and time.monotonic() < deadline:
            move = game.best_move(0.01)
        events.append("thought")
        return move

    interval, deadline = sys.getswitchinterval(), time.monotonic() + PATIENCE / 10
    sys.setswitchinterval(PATIENCE)
    try:
        with ThreadPoolExecutor(1) as pool:
            thinker = pool.submit(think)
            game.play(1, 1)
            game.undo()
            events.append("played")
    finally:
        sys.setswitchinterval(interval)
    assert events == ["played", "thought"]
    assert thinker.result() in game.legal_moves()
    assert game == Game.from_pos("h8i9")


def test_a_search_that_is_cut_short_neither_claims_a_loss_nor_plays_into_one():
    game = Game.from_pos("h8g10i8f9h7e10h6h9j8g8g6j9i9i10f7")
    assert game.analyse(nodes=100_000).win_in > 0
    for nodes in range(1, 300):
        assert (game.analyse(nodes=nodes).win_in or 0) >= 0
    game = Game.from_pos("n7i11n6m7m5m9i10n8l4k3l5")
    refuted = game.analyse(nodes=1).move
    assert game.top_moves(among=[refuted], nodes=100)[0].win_in < 0
    assert game.analyse(nodes=10).move != refuted


def test_no_limit_makes_a_won_position_look_lost():
    won = 0
    for seed, opening in enumerate(OPENINGS * 2):
        game = Game.from_pos(opening)
        while not game.play(*game.best_move(level=2, seed=seed)):
            if game.forced_win():
                won += 1
                assert all((game.analyse(nodes=2**k).win_in or 0) >= 0 for k in range(10))
    assert won > 30


@pytest.mark.parametrize("rule", Rule)
def test_the_largest_board(rule):
    game = Game(32, rule=rule)
    for point in (32, 32), (1, 1), (31, 31), (1, 32), (30, 30), (32, 1), (29, 29):
        game.play(*point)
    assert game.best_move(level=3) == (28, 28)
