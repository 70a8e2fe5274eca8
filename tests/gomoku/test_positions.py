"""A user's own grid, games from any position, and what an agent asks of a game."""

import copy
import gc
import pickle
import weakref
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arrays import Labelled, if_numpy, np
from games import games, set_up_games
from queens_rs import Board, Game, IllegalMoveError, Outcome, Rule, Stone

ROWS = ["●╋○", "╋●○", "╋╋●"]
BOARD = Board.from_stones([(1, 1), (2, 2), (3, 3)], [(3, 1), (3, 2)], 3, 3)


@pytest.mark.parametrize(
    ("rows", "marks"),
    [
        (ROWS, "●○"),
        (iter(ROWS), "●○"),
        (list(map(list, ROWS)), "●○"),
        (tuple(map(tuple, ROWS)), "●○"),
        *if_numpy(lambda: [(np.array(list(map(list, ROWS))), "●○")]),
        ([[1, 0, 2], [0.0, True, 2.0], [False, 0, 1]], (1, 2)),
        (
            [[cell or float("nan") for cell in row] for row in [[1, 0, 2], [0, 1, 2], [0, 0, 1]]],
            (1, 2),
        ),
        (str(BOARD).splitlines(), "●○"),
        ([["black", 0, Stone.WHITE], [0, "black", "white"], [0, 0, Stone.BLACK]], tuple(Stone)),
        *if_numpy(lambda: [(BOARD.to_numpy(), ()), (list(BOARD.to_numpy().astype(float)), ())]),
    ],
)
def test_from_rows(rows, marks):
    board = Board.from_rows(rows, *marks, max_count=3)
    assert (board, board.winner()) == (BOARD, Stone.BLACK)


@pytest.mark.parametrize(
    "rows",
    [
        [],
        ["..", "."],
        ["...", "..."],
        *if_numpy(lambda: [np.zeros((2, 3)), np.zeros((2, 2, 2))]),
        [[0]] * 1001,
    ],
)
def test_a_grid_must_be_square(rows):
    with pytest.raises(ValueError, match="must make a square"):
        Board.from_rows(rows)


def test_other_bad_grids():
    for rows in "X", [1], 7:
        with pytest.raises(TypeError, match="rows must be"):
            Board.from_rows(rows)
    with pytest.raises(ValueError, match="must differ"):
        Board.from_rows([[0]], 1, 1.0)


@given(
    st.integers(1, 7), st.integers(1, 5), st.sampled_from(Rule), st.randoms(use_true_random=True)
)
def test_winner_is_whoever_passes_check_win(size, max_count, rule, rng):
    cells = [rng.choices([0, 1, -1], [2, 3, 2], k=size) for _ in range(size)]
    board = Board.from_rows(cells, max_count=5 if rule == "renju" else max_count, rule=rule)
    winners = {board[at] for at in product(range(1, size + 1), repeat=2) if board.check_win(*at)}
    if len(winners) == 2:
        for refused in Board.winner, lambda board: Game.from_board(board, "black"):
            with pytest.raises(ValueError, match="both"):
                refused(board)
    else:
        assert {board.winner()} - {None} == winners


@given(set_up_games())
def test_a_game_from_a_position(game):
    start = game.start
    for same in game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
        assert (same, same.start, same.turn, same.zobrist) == (game, start, game.turn, game.zobrist)
    assert game.zobrist == Game.from_board(game.board, game.turn).zobrist
    assert game.to_svg().count("<circle") == np.count_nonzero(game.to_numpy())
    for _ in game.moves:
        game.undo()
    game.headers = {}
    assert game == Game.from_board(start, game.turn) == eval(repr(game))
    assert game != Game.from_board(start, "white" if game.turn == "black" else "black")
    with pytest.raises(IllegalMoveError, match="no move"):
        game.undo()


def test_a_position_that_is_over_stays_so():
    won, full = Game.from_board(BOARD, "white"), Game.from_board(Board.from_rows([[1]]), "white")
    with pytest.raises(IllegalMoveError):
        won.undo()
    assert (won.outcome, full.outcome) == (Outcome("black", "line"), Outcome(None, "full"))


def test_pos_refuses_a_position():
    assert Game.from_board(Board(15)) == Game()
    for game in Game.from_board(BOARD, "black"), Game.from_board(Board(), "white"):
        with pytest.raises(ValueError, match="starting position"):
            game.to_pos()


def test_move_numbers_contrast_with_their_stones():
    game = Game.from_board(Board(), "white")
    game.play(1, 1)
    assert 'class="move" fill="#1d1d1d"' in game.to_svg()


@given(games() | set_up_games())
def test_what_an_agent_sees(game):
    board, mask, legal = game.board, game.legal_mask(), game.legal_moves()
    assert (game.size, game.max_count, game.rule) == (board.size, board.max_count, board.rule)
    assert Board.from_rows(game.to_numpy(), rule=game.rule) == board
    assert (mask.dtype, mask.shape) == (bool, (game.size, game.size))
    assert [(x + 1, y + 1) for y, x in np.argwhere(mask)] == legal
    span = [-(10**30), *range(game.size + 2)]
    assert [(x, y) for y in span for x in span if game.is_legal(x, y)] == legal


def test_from_pos_takes_max_count():
    game = Game.from_pos("a1a2b1b2c1", 3, max_count=3)
    assert (game.outcome.winner, eval(repr(game))) == (Stone.BLACK, game)


def test_headers_that_lead_back_to_their_game():
    class Tag:
        pass

    game, tag = Game(), Tag()
    game.headers.update(self=game, tag=tag)
    clone, alive = copy.deepcopy(game), weakref.ref(tag)
    assert clone.headers["self"] is clone
    assert clone.headers["tag"] is not tag
    del game, tag
    gc.collect()
    assert alive() is None


@pytest.mark.parametrize("size", [50, 200])
def test_a_renju_pattern_without_end_is_refused(size):
    columns = [(x, y) for x in (12, 13) for y in range(1, size + 1)]
    board = Board.from_stones(columns, [], size, rule="renju")
    for ask in board.forbidden_points, board.to_svg, lambda: board.forbidden(14, 12):
        with pytest.raises(ValueError, match="past the limit"):
            ask()


@pytest.mark.parametrize(
    ("rows", "marks"),
    [
        ([[0, 1], [2, 0]], "0 and 2"),
        (["X.", "O."], "'X' and '.'"),
        ([["0", "1"], ["0", "0"]], "'0' and '1'"),
        ([[" □  ", " ●  "]] * 2, "' □  ' and ' ●  '"),
    ],
)
def test_a_mark_that_nothing_accounts_for_is_named(rows, marks):
    with pytest.raises(ValueError, match=f"{marks} besides black=1 and white=-1.* empty="):
        Board.from_rows(rows)


def test_several_empty_marks_must_all_be_named():
    rows = ["●┬○", "├●○", "└┴●"]
    assert Board.from_rows(rows, "●", "○", empty="┬├└┴", max_count=3) == BOARD
    with pytest.raises(ValueError, match="'┴'"):
        Board.from_rows(rows, "●", "○", empty={"┬", "├", "└"})
    with pytest.raises(ValueError, match="white and empty must differ"):
        Board.from_rows(rows, "●", "○", empty="┬○")
    with pytest.raises(TypeError, match="empty must be a collection"):
        Board.from_rows([[0]], empty=0)


MARKS = st.sampled_from([0, 1, -1, 2, None, "0", "1", "X", "O", ".", " ●  ", "●", ""])


@given(st.lists(MARKS, min_size=3, max_size=3, unique=True), MARKS, MARKS)
def test_a_grid_in_any_marks_is_read_rightly_or_refused(drawn, black, white):
    marks = dict(zip("●○╋", drawn, strict=True))
    rows = [[marks[cell] for cell in row] for row in ROWS]
    assert Board.from_rows(rows, *drawn[:2], max_count=3) == BOARD
    # Nothing can tell when a caller has merely given one mark the meaning of another.
    if len({black, white} & {*drawn}) < 2:
        with pytest.raises(ValueError, match=r"must differ|rows hold the marks"):
            Board.from_rows(rows, black, white)


def test_rows_must_have_an_order():
    for rows in {"X.", ".."}, [{0, 1}] * 2, [{0: 1, 1: 0}] * 2, Labelled(), [Labelled()] * 2:
        with pytest.raises(TypeError, match="tolist"):
            Board.from_rows(rows)


def test_the_turn_must_be_given_unless_the_stones_are_level():
    assert Game.from_board(Board.from_stones(["a1"], ["b2"])).turn == "black"
    for black, white in (["a1"], []), ([], ["a1"]):
        with pytest.raises(ValueError, match="pass turn="):
            Game.from_board(Board.from_stones(black, white))
