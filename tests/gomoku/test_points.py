"""Every method that takes a point, against every form of one."""

import pytest

from arrays import np
from queens_rs import Board, Game, OffBoardError

FORMS = {
    "x, y": lambda x, y: (x, y),
    "x, y as text": lambda x, y: (str(x), f" {y}"),
    "tuple": lambda x, y: ((x, y),),
    "list of text": lambda x, y: ([str(x), str(y)],),
    "array": lambda x, y: (np.array([x, y]),),
    "notation": lambda x, y: (f"{chr(96 + x)}{y}",),
    "typed": lambda x, y: (f"{x},{y}",),
    "typed with a space": lambda x, y: (f" {x} {y}\n",),
    "typed in full width": lambda x, y: (f"（{x}，{y}）".replace("1", "１"),),
    "NumPy's integers": lambda x, y: (np.int64(x), np.uint8(y)),
    "capitals": lambda x, y: (f"{chr(64 + x)}{y}",),
}
BOARD_METHODS = "repeat", "remove", "check_win", "winning_line", "lines", "forbidden", "place"


def position():
    """Black has five on row 2, and may not play h8."""
    black = [*((x, 2) for x in range(1, 6)), (9, 8), (10, 8), (8, 9), (8, 10)]
    return Board.from_stones(black, [], 15, rule="renju")


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_boards_methods(form):
    board, in_the_five, foul = position(), form(4, 2), form(8, 8)
    assert (board.repeat(*in_the_five), board.repeat(*foul)) == (False, True)
    assert (board.check_win(*in_the_five), board.check_win(*foul)) == (True, False)
    assert board.winning_line(*in_the_five) == tuple((x, 2) for x in range(1, 6))
    assert board.lines(*in_the_five)[0] == ["black"] * 5 + [None] * 10
    assert board.forbidden(*foul) == "double-three"
    assert board.remove(*in_the_five) == "black"
    board.place(*in_the_five)
    assert board == position()
    board.place(*form(1, 7), "white")
    board.place(*form(2, 7), stone="white")
    assert (board[1, 7], board[2, 7]) == ("white", "white")
    for name in BOARD_METHODS:
        with pytest.raises(OffBoardError, match=r"\(16, 3\) is off the board"):
            getattr(board, name)(*form(16, 3))


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_games_methods(form):
    game = Game()
    assert (game.is_legal(*form(3, 12)), game.is_legal(*form(16, 3))) == (True, False)
    game.play(*form(3, 12))
    assert (game.moves, game.is_legal(*form(3, 12))) == (((3, 12),), False)


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_point_as_one_item(form):
    arguments = form(3, 12)
    point, game = arguments if len(arguments) == 2 else arguments[0], Game()
    board = Board.from_stones([], [point], 15)
    assert board[point] == board[3, 12] == "white"
    assert board.to_svg(marked=[point]) == board.to_svg(marked=[(3, 12)])
    assert game.to_svg(line=[point], marked=[point]) == game.to_svg(line=["c12"], marked=["c12"])
    assert game.top_moves(nodes=50, among=[point])[0].move == (3, 12)


@pytest.mark.parametrize(
    "method", [*(getattr(Board(), name) for name in BOARD_METHODS), Game().play, Game().is_legal]
)
@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (("8h",), ValueError, "not a point such as 'h8'"),
        ((3,), TypeError, "a point must be a pair"),
        (((1, 2, 3),), ValueError, "a point must be a pair"),
        (("a1", 2), ValueError, "x must be a whole number"),
        ((1, "white"), ValueError, "y must be a whole number"),
    ],
)
def test_what_is_no_point(method, arguments, error, message):
    with pytest.raises(error, match=message):
        method(*arguments)


def test_a_wrong_stone_after_a_point():
    with pytest.raises(ValueError, match="stone must be"):
        Board().place("a1", "red")


def test_a_point_on_no_board_at_all():
    assert not Game().is_legal((2**70, 1))
    with pytest.raises(OffBoardError):
        Board()[2**70, 1]
