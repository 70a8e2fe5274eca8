import copy
import pickle
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
from arrays import if_numpy, np
from queens_rs import Board, IllegalMoveError, OffBoardError, Rule, Stone

CELLS = {None: reference.EMPTY, Stone.BLACK: reference.BLACK, Stone.WHITE: reference.WHITE}
METHODS = ["repeat", "place", "remove", "check_win", "winning_line", "lines", "forbidden"]


@st.composite
def positions(draw):
    """A board, and its stones as `{(x, y): colour}`."""
    size, rng = draw(st.integers(1, 9)), draw(st.randoms(use_true_random=True))
    rule = draw(st.sampled_from(Rule))
    board = Board(size, 5 if rule is Rule.RENJU else draw(st.integers(1, 6)), rule=rule)
    stones = {}
    for point in all_points(board):
        if colour := rng.choice(["black", "black", "black", "white", None]):
            board.place(*point, colour)
            stones[point] = colour
    return board, stones


def all_points(board):
    return [(x, y) for y in range(1, board.size + 1) for x in range(1, board.size + 1)]


@given(positions())
def test_wins_equal_the_reference(position):
    board, stones = position
    for point in all_points(board):
        line = reference.winning_line(stones, point, board.max_count, board.rule.value)
        assert board.winning_line(*point) == line
        assert board.check_win(*point) is (line is not None)


@given(positions())
def test_drawing_lines_and_free_points_equal_the_post(position):
    board, stones = position
    post = reference.PostBoard(board.size)
    for (x, y), colour in stones.items():
        post.cells[y - 1][x - 1] = CELLS[Stone(colour)]
    assert f"{board}\n" == post.text()
    for x, y in all_points(board):
        lines = tuple([CELLS[stone] for stone in line] for line in board.lines(x, y))
        assert lines == post.lines(x - 1, y - 1)
        assert board.repeat(x, y) is post.is_free(x - 1, y - 1)


@given(positions())
def test_copies_are_equal_and_independent(position):
    board, _ = position
    twins = [board.copy(), copy.copy(board), copy.deepcopy(board), eval(repr(board))]
    twins += [pickle.loads(pickle.dumps(board, protocol)) for protocol in (0, 2, 5)]
    for twin in twins:
        assert twin == board
        (twin.place if twin.repeat(1, 1) else twin.remove)(1, 1)
        assert twin != board


@given(positions())
def test_to_numpy(position):
    board, stones = position
    array = board.to_numpy()
    assert (array.dtype, array.shape) == (np.int8, (board.size, board.size))
    for x, y in all_points(board):
        assert array[y - 1, x - 1] == {"black": 1, "white": -1, None: 0}[stones.get((x, y))]
    array[:] = 9
    assert board.to_numpy().max() <= 1


def test_a_version_1_pickle_opens():
    stored = b"cqueens_rs\nBoard\n(tR(I1\nI2\nI3\nVfreestyle\nVX..O\ntb."
    assert pickle.loads(stored) == Board.from_stones([(1, 1)], [(2, 2)], 2, 3, rule="freestyle")


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ((2, "anything"), "upgrade"),
        ((1, 2, 5, "standard", "X"), "damaged"),
        ((1, 2, 5, "standard", "X..?"), "damaged"),
        ((1, 1, 5, "go", "."), "damaged"),
        ((1, 10**9, 5, "standard", ""), "size"),
        (None, "damaged"),
    ],
)
def test_a_bad_pickle_is_refused(state, message):
    with pytest.raises(ValueError, match=message):
        Board().__setstate__(state)


def test_a_five_wins_on_the_same_line_as_a_six():
    board = Board.from_stones([(x, 1) for x in range(1, 13) if x != 7], [], 15)
    assert [board.check_win(x, 1) for x in (1, 7, 8)] == [False, False, True]


def test_a_line_of_two_on_a_rising_diagonal():
    assert Board.from_stones([(1, 2), (2, 1)], [], 3, 2).check_win(1, 2)


def test_defaults_and_equality():
    board = Board()
    assert (board.size, board.max_count, board.rule) == (7, 5, Rule.STANDARD)
    assert board not in (Board(8), Board(7, 4), Board(rule="freestyle"), None)
    assert all(Stone)
    with pytest.raises(TypeError):
        hash(board)


def test_the_largest_board():
    board = Board.from_stones([(n, n) for n in range(1, 1001)], [], 1000, 1000)
    assert len(board.winning_line(500, 500)) == 1000


@pytest.mark.parametrize(
    "three",
    [
        "3",
        " 3\n",
        "３",
        b"3",
        3.0,
        *if_numpy(lambda: [np.uint8(3), np.str_("3")]),
        Fraction(3),
        Decimal(3),
    ],
)
def test_coordinates_are_whatever_int_takes(three):
    board = Board()
    board.place(three, three, Stone.WHITE)
    assert board[3, 3] is board[three, three] is board.remove(three, 3) is Stone.WHITE


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("bad", "error"),
    [(n, OffBoardError) for n in (0, -1, 8, 2**32 + 1, -(10**30), "0")]
    + [(n, ValueError) for n in ("a", "", 1.9, Fraction(3, 2), float("nan"), float("inf"))]
    + [(n, TypeError) for n in (None, [1], 1j)],
)
def test_a_refused_point_changes_nothing(method, bad, error):
    board = Board.from_stones([(7, 1), (1, 7)], [])
    before = board.copy()
    for point in (bad, 1), (1, bad):
        with pytest.raises(error, match=r"\b[xy] must be"):
            getattr(board, method)(*point)
        with pytest.raises(error):
            board[point]
    assert board == before


def test_refused_moves_say_why():
    board = Board.from_stones([(1, 2)], [])
    with pytest.raises(IllegalMoveError, match=r"\(1, 2\) is taken"):
        board.place(1, 2, "white")
    with pytest.raises(IllegalMoveError, match=r"\(2, 1\) is empty"):
        board.remove(2, 1)
    with pytest.raises(ValueError, match=r"stone must be .* 'black', 'white', not 'red'"):
        board.place(3, 3, "red")
    with pytest.raises(TypeError, match="stone must be"):
        board.place(3, 3, None)
    with pytest.raises(ValueError, match="not a point"):
        board["12"]
    assert board == Board.from_stones([(1, 2)], [])


def test_errors_and_enums_pickle():
    error = pickle.loads(pickle.dumps(OffBoardError("where")))
    assert isinstance(error, IllegalMoveError)
    assert isinstance(error, IndexError)
    assert isinstance(error, ValueError)
    assert pickle.loads(pickle.dumps((Stone.WHITE, Rule.FREESTYLE))) == (
        Stone.WHITE,
        Rule.FREESTYLE,
    )


@pytest.mark.parametrize("member", [*Stone, *Rule])
def test_stones_and_rules_are_their_names_wherever_they_become_text(member):
    name = member.name.lower()
    assert member == name
    assert {name: 1}[member] == 1
    assert str(member) == f"{member}" == "%s" % member == name  # noqa: UP031
    assert (type(str(member)), f"{member:>20}") == (str, name.rjust(20))
    assert repr(member) == f"<{type(member).__name__}.{member.name}: '{name}'>"


def test_an_array_of_stones_tells_them_apart():
    assert (np.array([Stone.BLACK, Stone.WHITE]) == Stone.BLACK).tolist() == [True, False]
