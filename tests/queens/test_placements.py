"""Every function that takes a placement, against every form of one."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reference
from arrays import Labelled, if_numpy, np
from queens_rs import (
    attacks,
    count,
    format_board,
    is_solution,
    prettyprint,
    solutions,
    solutions_array,
    solve,
    to_svg,
)

SIZE = 5


def grid(cols, empty, queen):
    return [[queen if col == at else empty for at in range(len(cols))] for col in cols]


def text(empty, queen):
    return lambda cols: ["".join(row) for row in grid(cols, empty, queen)]


def squares(cols):
    return [(row, col) for row, col in enumerate(cols) if col is not None]


FORMS = {
    "list": list,
    "tuple": tuple,
    "iterator": iter,
    "squares": squares,
    "an array of squares": lambda cols: np.array(squares(cols)),
    "mapping": lambda cols: dict(squares(cols)),
    "mapping with None": lambda cols: dict(enumerate(cols)),
    **{f"text with {queen}": text(".", queen) for queen in "QqXx1*♛♕Ｑｑ"},
    "digits": text("0", "1"),
    "spaces": text(" ", "Q"),
    "padded text": text(". ", "X "),
    "X for an empty square": text("X", "Q"),
    "one string": lambda cols: "\r\n".join(text(".", "Q")(cols)),
    "triple quotes": lambda cols: "\n    ".join(["", *text(". ", "Q ")(cols), ""]),
    "lists of letters": lambda cols: grid(cols, "", " ♕"),
    "lists of numerals": lambda cols: grid(cols, "0", "1"),
    "lists of numbers": lambda cols: grid(cols, 0, 1),
    "an array": lambda cols: np.array(grid(cols, 0, 1)),
    "floats": lambda cols: np.array(grid(cols, 0, 1), float),
    "a column of an array": lambda cols: np.array([cols, cols]).T[:, 0],
    "an array, columns first": lambda cols: np.asfortranarray(grid(cols, 0, 1), "u1"),
    "an array of the other byte order": lambda cols: np.array(grid(cols, 0, 1), ">i2"),
    "an array of letters": lambda cols: np.array(grid(cols, "", "♛")),
    "arrays as rows": lambda cols: list(np.array(grid(cols, 0, 1), "f4")),
    "spaced text": lambda cols: list(map(" ".join, grid(cols, "□", "♛"))),
    "bools": lambda cols: np.array(grid(cols, 0, 1), bool),
}
AS_FIXED = [
    lambda fixed: solve(SIZE, fixed=fixed),
    lambda fixed: count(SIZE, fixed=fixed),
    lambda fixed: solutions(SIZE, fixed=fixed),
    lambda fixed: solutions_array(SIZE, fixed=fixed),
    lambda fixed: is_solution((0, 2, 4, 1, 3), fixed=fixed),
]
READERS = [is_solution, attacks, to_svg, format_board, prettyprint, *AS_FIXED]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "cols", [(0, 2, 4, 1, 3), (0, None, None, None, None), (None, 3, None, 3, 1)], ids=str
)
def test_every_function_reads_every_form(form, cols, capsys):
    def placement():
        return FORMS[form](cols)

    assert sorted(attacks(placement())) == reference.attacks(squares(cols))
    assert is_solution(placement(), size=SIZE) == (None not in cols)
    assert to_svg(placement(), size=SIZE) == to_svg(squares(cols), size=SIZE)
    prettyprint(placement(), width=1, size=SIZE)
    assert capsys.readouterr().out == format_board(placement(), width=1, size=SIZE)
    assert format_board(placement(), width=1, size=SIZE).split() == text(".", "X")(cols)

    expected = reference.constrained(SIZE, squares(cols))
    assert list(solutions(SIZE, fixed=placement())) == expected
    assert list(map(tuple, solutions_array(SIZE, fixed=placement()))) == expected
    assert count(SIZE, fixed=placement()) == len(expected)
    assert solve(SIZE, fixed=placement()) in (expected or [None])
    assert [s for s in solutions(SIZE) if is_solution(s, fixed=placement())] == expected


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize(
    ("placement", "error", "message"),
    [
        (text(".", "#")((0, 2, 4, 1, 3)), ValueError, r"'#' and '\.', and none is clearly the"),
        (["***"] * 3, ValueError, "none is clearly the queen"),
        (list(solutions(5)), ValueError, "pass one board"),
        ([text(".", "Q")(cols) for cols in solutions(5)], ValueError, "pass one board"),
        ([grid(cols, 0, 1) for cols in solutions(5)], ValueError, "pass one board"),
        ([format_board(cols) for cols in solutions(5)], ValueError, "pass one board"),
        *if_numpy(
            lambda: [
                (solutions_array(5), ValueError, "pass one board"),
                (np.zeros((3, 3, 3)), ValueError, "pass one board"),
                (np.zeros((3, 4)), ValueError, "row 0 of its 3 has 4 cells"),
                (np.full((3, 3), 0.5), ValueError, "a cell is .*0.5"),
                (np.array([0.0, 2.0, 4.0]), TypeError, "a column of .* must be an integer"),
            ]
        ),
        (text(" ", "o")((1, 3, 0, 2, 4)), ValueError, "marks ' ' and 'o'"),
        (grid((1, 3, 0, 2, 4), 0, "queen"), ValueError, "marks '0' and 'queen'"),
        (["#.#", ".*.", "#.#"], ValueError, r"marks '#' and '\.' and '\*'"),
        ([("0", "1"), ("1", "3")], TypeError, r"\('1', '3'\) in .* is text: .* int\(\)"),
        ([["0", " 1"], ["1", " 0"], ["2", " 4"]], TypeError, "is text"),
        ([("row", "col"), ("0", "1"), ("1", "3")], TypeError, "is text"),
        ([("0", "1")], TypeError, "is text"),
        ({"0": 1, "1": 3}, TypeError, "a row of .* must be an integer, not str"),
        (["Q..", "..Q"], ValueError, "row 0 of its 2 has 3 cells"),
        (["Q..", "..", "..."], ValueError, "row 1 of its 3 has 2 cells"),
        ([[0, 2, 0]] * 3, ValueError, "a cell is 2"),
        (["Q..", 1, "..."], TypeError, "a row of"),
        (".Q", TypeError, "must be columns"),
        (["...", "..#", "Q.."], ValueError, "'#' and 'Q', which is one too many.* blocked"),
        (["Q..", "..q", "..."], ValueError, "one too many"),
        (["XOX", "XXX", "XXX"], ValueError, "none is clearly the queen"),
        (["xxx"] * 3, ValueError, "none is clearly the queen"),
        ({0, 4, 2}, TypeError, "is a set"),
        ({"Q.", ".."}, TypeError, "is a set"),
        (Labelled([0, 2, 4]), TypeError, r"tolist\(\).*to_dict\(\)"),
        ([Labelled([0, 1, 0])] * 3, TypeError, "tolist"),
        ([Labelled([0, 1])], TypeError, "tolist"),
    ],
)
def test_every_function_refuses_the_same(read, placement, error, message):
    with pytest.raises(error, match=message):
        read(placement)


@pytest.mark.parametrize("read", AS_FIXED)
@pytest.mark.parametrize("form", [tuple, list, *if_numpy(lambda: [np.array])])
def test_two_bare_numbers_are_ambiguous_as_fixed(read, form):
    with pytest.raises(TypeError, match=r"\[\(0, 9\)\] for the square, or \{0: 0, 1: 9\}"):
        read(form((0, 9)))


def test_fixed_columns_may_stop_short():
    assert solve(8, fixed=[0, 4, None]) == solve(8, fixed={0: 0, 1: 4})
    assert count(8, fixed=[0]) == count(8, fixed=[0, None]) == 4


@pytest.mark.parametrize("read", AS_FIXED)
@pytest.mark.parametrize("size", [SIZE - 1, SIZE + 1])
def test_a_fixed_grid_has_the_size_of_the_board(read, size):
    if read is AS_FIXED[-1] and size > SIZE:
        assert read(["." * size] * size) is False
        return
    with pytest.raises(ValueError, match=f"grid of {size} rows, but the board has {SIZE}"):
        read(["." * size] * size)


@pytest.mark.parametrize("fixed", [[None] * 9, [0, 8, None], [-1], {8: 0}])
def test_fixed_queens_stand_on_the_board(fixed):
    with pytest.raises(ValueError, match=r"fixed .* 8"):
        count(8, fixed=fixed)


@pytest.mark.parametrize("read", [attacks, to_svg, *AS_FIXED])
def test_minus_one_is_pointed_to_none(read):
    with pytest.raises(ValueError, match=r"column -1 .* without a queen, write None"):
        read([0, -1, -1])


@pytest.mark.parametrize("function", [solve, count, solutions, solutions_array])
def test_none_is_no_constraint(function):
    def answer(**options):
        found = function(6, **options)
        return found if function in (solve, count) else list(map(tuple, found))

    assert answer(fixed=None, blocked=None) == answer()
    assert is_solution([0], fixed=None, blocked=None)
    assert to_svg([0], blocked=None, marked=None) == to_svg([0])


def test_an_array_of_squares_may_be_blocked():
    blocked = [(0, 1), (0, 2), (5, 5)]
    assert list(solutions(6, blocked=np.uint8(blocked))) == list(solutions(6, blocked=blocked))
    with pytest.raises(ValueError, match=r"blocked square \(5, 5\) is off the board"):
        count(5, blocked=np.array(blocked))


def test_a_masked_array_is_not_read_through_its_mask():
    with pytest.raises(TypeError, match="must be an integer"):
        is_solution(np.ma.array([1, 3, 0, 2], mask=[0, 1, 0, 0]))


def test_a_grid_gives_its_size_and_may_be_empty_or_crowded():
    assert to_svg(["..."] * 3) == to_svg([], size=3)
    assert format_board(["Q.Q", "...", "..Q"], width=1) == "X.X\n...\n..X\n"


def test_squares_may_be_a_set():
    assert is_solution(set(squares((1, 3, 0, 2))))


def test_rows_of_two():
    assert list(attacks([[1, 0], [0, 0]])) == [((0, 0), (1, 0))]
    assert format_board([[1, 0], [0, 0]], width=1) == "X.\nX.\n"
    for drawn in ["Q.", ".."], [["1", "0"], ["0", "0"]]:
        assert format_board(drawn, width=1) == "X.\n..\n"
    assert all(map(is_solution, [["Q"], [[1]]]))


def test_none_is_a_row_without_a_queen():
    assert format_board([1, None, 0, None], width=1) == ".X..\n....\nX...\n....\n"
    assert format_board([None, 1], width=1, size=3) == "...\n.X.\n...\n"
    assert to_svg([None, 1, None]) == to_svg({1: 1}, size=3)
    assert not any(map(is_solution, [[None], [0, None], [1, 3, 0, 2, None], {0: 0, 1: None}]))


MARKS = "QqXx1♛♕0.-_ #*Oo+8□"


@settings(max_examples=1000)
@given(st.sampled_from([1, 4, 5, 8]), st.sampled_from(MARKS), st.sampled_from(MARKS), st.data())
def test_a_solution_in_any_marks_is_read_rightly_or_refused(size, queen, empty, data):
    cols = solve(size, seed=data.draw(st.integers(0, 9)))
    if queen == empty or queen in "0.-_ □":  # Nobody draws a queen as a blank.
        return
    width = data.draw(st.integers(1, 4))
    drawn = format_board(cols, queen=queen, empty=empty, width=width)
    form = data.draw(st.sampled_from([drawn, drawn.splitlines(), grid(cols, empty, queen)]))
    try:
        found = is_solution(form), list(solutions(size, fixed=form))
    except ValueError as error:
        found = "is a grid of the marks" in str(error)
    is_clear = queen in "QqXx1*♛♕" and (size == 1 or empty not in "Qq♛♕")
    assert found == ((True, [cols]) if is_clear else True)
