import copy
import pickle
from itertools import product

import pytest
from hypothesis import given

import reference
from games import games
from queens_rs import Board, Game, IllegalMoveError, OffBoardError, Outcome, Rule, Stone


def snapshot(game):
    return game.moves, game.turn, game.outcome, game.board, game.zobrist, game.legal_moves()


def play_alone(game, stone, points):
    """Play `points` for one side while the other passes, and give the last result."""
    for point in points:
        if game.turn is not stone:
            game.pass_turn()
        result = game.play(*point)
    return result


@given(games())
def test_games_follow_the_reference_and_undo_restores_everything(finished):
    board = finished.board
    game, stones, history = Game(board.size, rule=board.rule), {}, []
    for move in finished.moves:
        history.append(snapshot(game))
        colour, expected = game.turn.value, None
        if move:
            stones[move] = colour
            if reference.winning_line(stones, move, 5, board.rule.value):
                expected = Outcome(colour, "line")
            elif len(stones) == board.size**2:
                expected = Outcome(None, "full")
        elif game.moves[-1:] == (None,):
            expected = Outcome(None, "passes")
        assert (game.play(*move) if move else game.pass_turn()) == expected == game.outcome
    while history:
        game.undo()
        assert snapshot(game) == history.pop()
    with pytest.raises(IllegalMoveError, match="no move to undo"):
        game.undo()


@given(games())
def test_legal_moves_are_those_that_play_takes(game):
    legal, before = game.legal_moves(), snapshot(game)
    for y, x in product(range(game.board.size + 2), repeat=2):
        if (x, y) in legal:
            assert legal.pop(0) == (x, y)
            game.copy().play(x, y)
        else:
            with pytest.raises(IllegalMoveError):
                game.play(x, y)
    assert snapshot(game) == before


@pytest.mark.parametrize("stone", Stone)
@pytest.mark.parametrize("rule", Rule)
def test_every_five_wins_and_none_wraps(rule, stone):
    size = 7
    for x, y, (dx, dy) in product(range(size), range(size), reference.WAYS):
        line = [(x + i * dx, y + i * dy) for i in range(5)]
        straight = all(0 <= at < size for point in line for at in point)
        on_a_torus = [(x % size + 1, y % size + 1) for x, y in line]
        flattened = [divmod((y * size + x) % size**2, size) for x, y in line]
        for points in on_a_torus, [(x + 1, y + 1) for y, x in flattened]:
            result = play_alone(Game(size, rule=rule), stone, points)
            assert result == (Outcome(stone, "line") if straight else None)


@pytest.mark.parametrize("direction", reference.WAYS)
@pytest.mark.parametrize("stone", Stone)
@pytest.mark.parametrize("rule", Rule)
def test_six_in_a_row(rule, stone, direction):
    game = Game(rule=rule)
    points = [(7 + i * direction[0], 7 + i * direction[1]) for i in (0, 1, 2, 4, 5, 3)]
    if (rule, stone) == (Rule.RENJU, Stone.BLACK):
        with pytest.raises(IllegalMoveError, match="forbidden to Black: overline"):
            play_alone(game, stone, points)
        assert game.turn is stone
    else:
        wins = rule in (Rule.FREESTYLE, Rule.RENJU)
        assert play_alone(game, stone, points) == (Outcome(stone, "line") if wins else None)


@pytest.mark.parametrize(
    ("row", "wins"),
    [("OXXXXXO", False), ("OXXXXX.", True), ("XXXXXO", True), ("O.XXXXXO", True), ("XXXXX", True)],
)
def test_caro_blocks(row, wins):
    black, white = ([(x, 1) for x, mark in enumerate(row, 1) if mark == own] for own in "XO")
    assert Board.from_stones(black, white, len(row), rule="caro").check_win(3, 1) is wins


@pytest.mark.parametrize(
    ("text", "size", "outcome", "words"),
    [
        ("a1a2b1b2c1c2d1d2e1", 15, Outcome("black", "line"), "Black wins"),
        ("o15a2b1b2c1c2d1d2h1e2", 15, Outcome("white", "line"), "White wins"),
        ("a1a2b1b2", 2, Outcome(None, "full"), "Draw"),
        ("a1passpass", 15, Outcome(None, "passes"), "Draw"),
    ],
)
def test_nothing_is_played_after_the_end(text, size, outcome, words):
    game = Game.from_pos(text, size)
    assert game.outcome
    assert (game.outcome, str(game.outcome), game.legal_moves()) == (outcome, words, [])
    for move in lambda: game.play(2, 2), game.pass_turn:
        with pytest.raises(IllegalMoveError, match=f"game is over: {words}"):
            move()
    assert game.to_pos() == text


def test_a_win_on_the_last_point_is_no_draw():
    assert Game(1, 1).play(1, 1) == Outcome("black", "line")


def test_a_refused_move_costs_no_turn():
    game = Game.from_pos("h8")
    before = snapshot(game)
    for point, error in ((8, 8), IllegalMoveError), ((0, 1), OffBoardError), ((1.5, 1), ValueError):
        with pytest.raises(error):
            game.play(*point)
    assert snapshot(game) == before


def test_changing_the_board_does_not_change_the_game():
    game = Game.from_pos("h8")
    game.board.remove(8, 8)
    assert game.board[8, 8] is Stone.BLACK
    assert str(game) == str(game.board)


def test_zobrist_depends_on_the_stones_and_the_turn_alone():
    def zobrist(text):
        return Game.from_pos(text).zobrist

    assert zobrist("a1b2c3") == zobrist("c3b2a1") == 0x594DC344516E248D
    assert zobrist("a1b2") == zobrist("passb2a1pass")
    texts = ["", "pass", "a1", "a1pass", "passa1", "a2", "b1", "a1b2", "b2a1"]
    assert len(set(map(zobrist, texts))) == len(texts)


@given(games(with_headers=True))
def test_copies_are_equal_and_independent(game):
    twins = [game.copy(), copy.copy(game), copy.deepcopy(game)]
    twins += [pickle.loads(pickle.dumps(game, protocol)) for protocol in (0, 5)]
    before = snapshot(game), dict(game.headers)
    for twin in twins:
        assert twin == game
        assert (snapshot(twin), twin.headers) == before
        twin.headers["only in the twin"] = ""
        assert twin != game
        twin.undo() if twin.moves else twin.pass_turn()
    assert (snapshot(game), game.headers) == before
    assert snapshot(eval(repr(game))) == snapshot(game)
    assert eval(repr(game.outcome)) == pickle.loads(pickle.dumps(game.outcome)) == game.outcome


def test_version_1_pickles_open():
    game = pickle.loads(
        b"cqueens_rs\nGame\n(tR(I1\nI9\nI4\nVcaro\n((I3\nI4\ntNlVwhite\n(VPB\nVx\ndtb."
    )
    assert (game.moves, game.headers) == (((3, 4), None), {"PB": "x"})
    assert game.board == Board.from_stones([(3, 4)], [], 9, 4, rule="caro")
    stored = b"cqueens_rs\nOutcome\n(Vwhite\nVforfeit\ntR(I1\ntb."
    assert game.outcome == pickle.loads(stored) == Outcome("white", "forfeit")
    assert pickle.loads(pickle.dumps(game)) == game


@pytest.mark.parametrize("state", [(2,), (1,), (1, 9, 5, "caro", [(1, 1), (1, 1)], None, {})])
def test_a_bad_pickle_is_refused(state):
    with pytest.raises(ValueError, match="upgrade" if state[0] == 2 else "damaged"):
        Game().__setstate__(state)


def test_play_takes_a_point_in_any_form():
    game = Game()
    for arguments in (8, 8), [(9, 9)], [[10, 10]], ["k11"], ["L12"], ("13", "13"):
        game.play(*arguments)
    game.play(x=14, y=14)
    assert game.moves == tuple((along, along) for along in range(8, 15))
    mistakes = {8: TypeError, (1, 2, 3): ValueError, "88": ValueError}
    for point, error in (mistakes | {"z1": OffBoardError, "h8": IllegalMoveError}).items():
        with pytest.raises(error):
            game.play(point)
    assert len(game.moves) == 7
