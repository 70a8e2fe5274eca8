"""What the engine tells a student: lines, rankings, reviews, and how it is stopped."""

import pickle
import threading
from itertools import count, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import assert_wins, endless, games, set_up_games, skirmishes
from processes import PATIENCE, needs_threads
from queens_rs import Game, IllegalMoveError, OffBoardError, Outcome, Review, Stone, read_games

# White ignores a three with its third move.
BLUNDER = "h8h9i8i9j8a1k8g8l8"


def assert_is_playable(game, found):
    game, mover = game.copy(), game.turn
    for point in found.line:
        game.play(point) if point else game.pass_turn()
    assert found.line[:1] == (found.move,)
    if found.win_in:
        assert (len(found.line), game.outcome.reason) == (abs(found.win_in), "line")
        assert (game.outcome.winner == mover) == (found.win_in > 0)
        assert found.chance == (found.win_in > 0)


def test_a_decided_line_runs_to_the_five_at_any_limit():
    decided = 0
    for seed, rule in enumerate(["renju", "standard", "freestyle", "caro"] * 2):
        game = Game.from_pos("h8i9", rule=rule)
        while not game.play(game.best_move(level=2, seed=seed)):
            for nodes in 30, 300, 3000:
                for found in game.analyse(nodes=nodes), *game.top_moves(nodes=nodes):
                    assert_is_playable(game, found)
                    decided += bool(found.win_in)
    assert decided > 200


@given(skirmishes(), st.sampled_from([1, 10, 100, 1000]))
def test_every_line_replays_and_a_claimed_win_ends_in_one(game, nodes):
    rows = game.review(nodes=nodes)
    for row in reversed(rows):
        game.undo()
        assert game.is_legal(row.best)
        ranking = game.top_moves(nodes=nodes)
        assert min(found.depth for found in ranking) > 0
        for found in game.analyse(nodes=nodes), *ranking:
            assert_is_playable(game, found)
        for shortest in False, True:
            if line := game.forced_win(shortest=shortest):
                assert_wins(game, line)


def test_a_line_ends_where_black_may_not_block():
    game = Game.from_pos("h8g8j10e10l12h7i9k11f6g7", rule="renju")
    for nodes in 1000, 100_000, 1_000_000:
        assert_is_playable(game, game.analyse(nodes=nodes))


@pytest.mark.parametrize("limit", [{"seconds": 0}, {"nodes": 1}])
def test_there_is_a_top_move_at_any_limit(limit):
    game = Game.from_pos("h8h9i8i9j8")
    assert game.is_legal(game.top_moves(**limit)[0].move)


def test_each_of_the_top_moves_was_searched():
    game = Game.from_pos("h8g8i8a3j8a5k8")
    for nodes in 1, 2, 10, 100:
        ranking = game.top_moves(3, nodes=nodes)
        assert 1 <= len(ranking) <= nodes
        assert all(found.depth > 0 for found in ranking)
        assert all((found.win_in == -2) == (found.move != (12, 8)) for found in ranking)
    assert len(ranking) == 3


def test_a_win_is_shortened():
    game = Game.from_pos("f11i10i9j10h8e7f7l7g7m7h7e6h6h5", rule="renju")
    found = game.analyse(nodes=1_000_000)
    assert (found.move, found.win_in) == ((6, 10), 7)
    assert_wins(game, found.line)


def test_the_chance_follows_the_score():
    found = Game().analyse(nodes=100)
    chances = [found._replace(score=score).chance for score in (-200, 0, 200)]
    assert chances == pytest.approx([0.27, 0.5, 0.73], abs=0.005)
    assert len(found) == 6


@pytest.mark.parametrize("size", [9, 15, 19])
def test_renju_begins_at_the_centre(size):
    game, centre = Game(size, rule="renju"), (size // 2 + 1,) * 2
    moves = {game.best_move(level=level, seed=seed) for level in range(1, 6) for seed in range(5)}
    assert moves == {centre, game.analyse(nodes=1000).move}
    assert [found.move for found in game.top_moves(nodes=1000)] == [centre]


@given(games(sizes=(1, 5, 9, 15)) | set_up_games())
def test_top_moves_are_different_legal_and_in_order(game):
    if game.outcome:
        with pytest.raises(IllegalMoveError, match="over"):
            game.top_moves()
        return
    ranking, legal = game.top_moves(4, nodes=500), game.legal_moves()
    assert len({found.move for found in ranking}) == len(ranking) <= min(4, len(legal))
    if any(found.depth > 1 for found in ranking) and len(legal) < game.size**2:
        assert len(ranking) == min(4, len(legal))
    assert all(first.score >= second.score for first, second in pairwise(ranking))
    assert len({found.depth for found in ranking}) <= 1
    for found in ranking:
        assert_is_playable(game, found)


def test_each_of_the_top_moves_has_its_own_exact_score():
    game = Game.from_pos("a1a2b1b2", 3, max_count=3)
    ranking = [(found.move, found.win_in) for found in game.top_moves(9, nodes=100_000)]
    assert ranking[:2] == [((3, 1), 1), ((3, 2), None)]
    assert sorted(ranking[2:]) == [((1, 3), -2), ((2, 3), -2), ((3, 3), -2)]


def test_among():
    game = Game.from_pos("h8a1i8a3j8")
    ranking = game.top_moves(nodes=5000, among=iter(["o15", (7, 8), [7, 8]]))
    assert [(found.move, found.win_in) for found in ranking][1:] == [((15, 15), -4)]
    assert game.top_moves(among=[]) == []
    forked = Game.from_pos("i8a1j8a3h9a5h10a7", rule="renju")
    for point, error in ("a1", "taken"), ("h8", "double-three"), ((0, 1), "off the board"):
        with pytest.raises(IllegalMoveError, match=error):
            forked.top_moves(among=[point])


@pytest.mark.parametrize(
    ("method", "arguments", "error", "message"),
    [
        ("top_moves", {"count": 0}, ValueError, "count must be from 1"),
        ("top_moves", {"among": "h8"}, TypeError, "among must be a list of points"),
        ("top_moves", {"among": (8, 8)}, TypeError, "a point must be a pair"),
        ("top_moves", {"among": ["8h"]}, ValueError, "'8h' is not a point"),
        ("top_moves", {"among": count()}, ValueError, "among may hold at most"),
        ("top_moves", {"among": [(2**70, 1)]}, OffBoardError, "off the board"),
        ("best_move", {"stop": True}, TypeError, "stop must be a threading.Event"),
        ("analyse", {"progress": True}, TypeError, "progress must be a callable"),
        ("review", {"progress": 1}, TypeError, "progress must be a bool or a callable"),
        ("review", {"seconds": -1}, ValueError, "seconds must be 0 or more"),
    ],
)
def test_bad_arguments(method, arguments, error, message):
    with pytest.raises(error, match=message):
        getattr(Game(), method)(**arguments)


@needs_threads
def test_another_thread_stops_a_search():
    game, stop = Game.from_pos("h8i9"), threading.Event()
    threading.Timer(0.05, stop.set).start()
    for_ever = {"nodes": 10**15, "stop": stop}
    for found in game.analyse(**for_ever), *game.top_moves(**for_ever):
        assert_is_playable(game, found)
    assert game.is_legal(*game.best_move(**for_ever))
    with pytest.raises(TimeoutError, match="stopped"):
        endless().forced_win(quiet=True, stop=stop, timeout=PATIENCE)


def test_progress_is_told_of_each_depth_in_the_calling_thread():
    game, seen = Game.from_pos("h8i9"), []
    found = game.analyse(nodes=5000, progress=lambda at: seen.append((at, threading.get_ident())))
    expected = [(depth, threading.get_ident()) for depth in range(1, found.depth + 1)]
    assert [(at.depth, thread) for at, thread in seen] == expected
    assert found == game.analyse(nodes=5000)


def test_an_error_in_a_callback_ends_the_search():
    class Broken:
        def is_set(self, *_):
            raise ZeroDivisionError

    game = Game.from_pos("h8i9")
    for search in game.analyse, game.review:
        with pytest.raises(ZeroDivisionError):
            search(nodes=10**15, progress=Broken().is_set)
    with pytest.raises(ZeroDivisionError):
        game.best_move(nodes=10**15, stop=Broken())


def test_a_review_finds_the_blunder():
    game = Game.from_pos(BLUNDER)
    rows = game.review(nodes=3000)
    assert rows == game.review(nodes=3000) == pickle.loads(pickle.dumps(rows))
    assert rows[-1] == Review(9, Stone.BLACK, (12, 8), (12, 8), 1, 1)
    assert rows[5].best in [(7, 8), (11, 8)]
    assert rows[5].before > rows[5].after == 0


@given(games(sizes=(1, 5, 9)) | set_up_games())
def test_a_review_has_a_row_for_each_move(game):
    before, told = game.copy(), []
    rows = game.review(nodes=30, progress=lambda *done: told.append(done))
    assert [(row.number, row.move) for row in rows] == list(enumerate(game.moves, 1))
    assert told == [(done, len(rows)) for done in range(len(rows) + 1)]
    assert all(row.after == pytest.approx(1 - then.before) for row, then in pairwise(rows))
    assert game == before
    for row in reversed(rows):
        game.undo()
        assert row.player == game.turn
        assert 0 <= row.after <= row.before <= 1
        assert row.best == row.move or game.is_legal(*row.best)


def test_a_late_proof_informs_the_moves_before_it():
    game = Game.from_pos("g12i10i6g6i12h12f11g10h13e10j11k10h10f7g14f15i14j15h14f14i11e8")
    assert game.analyse(nodes=5).win_in is None
    for point in game.forced_win():
        game.play(point)
    assert game.review(nodes=5)[22].after == 1


def test_a_forfeit_is_reviewed_as_the_position_stands(tmp_path):
    (tmp_path / "a.sgf").write_text("(;GM[4]RE[W+F];B[hh];W[aa];B[ih];W[ac];B[jh];W[ae])")
    (game,) = read_games(tmp_path / "a.sgf")
    assert game.outcome == Outcome("white", "forfeit")
    assert [row.after for row in game.review(nodes=100)][5:] == [0]


def test_a_review_shows_a_bar_only_when_asked(capsys):
    game = Game.from_pos(BLUNDER)
    game.review(nodes=10)
    assert capsys.readouterr() == ("", "")
    game.review(nodes=10, progress=True)
    assert "9/9" in capsys.readouterr().err


def test_a_review_refuses_a_board_beyond_the_engine():
    with pytest.raises(ValueError, match="size of at most 32"):
        Game.from_pos(BLUNDER, 33).review()
