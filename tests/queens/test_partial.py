"""Drawing boards that are not full, and checking a solution against its puzzle."""

from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given

import reference
from boards import puzzles
from queens_rs import attacks, format_board, is_solution, prettyprint, queens, to_svg, trace


def test_every_step_of_a_trace_is_drawn_on_the_whole_board():
    for step in trace(6):
        root = ElementTree.fromstring(to_svg(step.state, size=6, marked=[(step.row, step.col)]))
        (marked,) = root.findall("*[@class='marked']")
        assert root.get("viewBox") == "0 0 6 6"
        assert (marked.get("y"), marked.get("x")) == (str(step.row), str(step.col))
        assert len(root.findall("*[@class='queen']")) == len(step.state)


def test_a_mapping_is_rows_and_columns(capsys):
    assert format_board({0: 1, 1: 0}) == format_board((1, 0))
    assert format_board({2: 0}, width=1) == "...\n...\nX..\n"
    assert format_board({1: 2}, width=1, size=3) == "...\n..X\n...\n"
    assert 'viewBox="0 0 8 8"' in to_svg({1: 3, 4: 5}, size=8)
    prettyprint((1,), width=2, size=2)
    assert capsys.readouterr().out == ". X \n. . \n"


@pytest.mark.parametrize("draw", [to_svg, format_board, prettyprint])
@pytest.mark.parametrize("placement", [(3,), (-1,), (0, 0, 0, 0), {3: 0}, {0: 3}, {-1: 0}])
def test_a_queen_off_the_board_is_refused(draw, placement):
    with pytest.raises(ValueError, match=r"placement|solution"):
        draw(placement, size=3)


def test_a_marked_square_off_the_board_is_refused():
    with pytest.raises(ValueError, match="marked square"):
        to_svg((), size=3, marked=[(0, 3)])


@given(puzzles())
def test_is_solution_obeys_the_constraints(puzzle):
    num, fixed, blocked = puzzle
    accepted = [s for s in queens(num) if is_solution(s, size=num, fixed=fixed, blocked=blocked)]
    assert accepted == reference.constrained(num, fixed, blocked)


def test_is_solution_of_another_size():
    assert not is_solution((1, 3, 0, 2), size=5)
    assert not is_solution((1, 3, 0, 2), size=3)
    assert not is_solution((1, 3, 0, 2), fixed={7: 7})
    with pytest.raises(ValueError, match="off the board"):
        is_solution((1, 3, 0, 2), size=4, fixed={7: 7})


GRIDS = {
    "strings": lambda rows: ["".join(".Q"[cell] for cell in row) for row in rows],
    "other letters": lambda rows: tuple("".join("-x"[cell] for cell in row) for row in rows),
    "spaces": lambda rows: ["".join(" q"[cell] for cell in row) for row in rows],
    "padded": lambda rows: ["".join([". ", "X "][cell] for cell in row) for row in rows],
    "digits": lambda rows: ["".join(map(str, row)) for row in rows],
    "lists of letters": lambda rows: [[".Q"[cell] for cell in row] for row in rows],
    "lists": list,
    "array": np.array,
    "floats": lambda rows: np.array(rows, float),
    "bools": lambda rows: np.array(rows, bool),
}


@pytest.mark.parametrize("form", GRIDS)
@pytest.mark.parametrize(
    "squares", [[], [(0, 1), (1, 3), (2, 0), (3, 2)], [(0, 0)], [(0, 0), (0, 2), (2, 2)]]
)
def test_a_grid_gives_the_queens_and_the_size(form, squares):
    rows = [[int((row, col) in squares) for col in range(4)] for row in range(4)]
    grid = GRIDS[form](rows)
    assert is_solution(grid) == (len(squares) == 4)
    assert list(attacks(grid)) == reference.attacks(squares)
    assert to_svg(grid) == to_svg(squares, size=4)
    assert format_board(grid, width=1, queen="Q").split() == GRIDS["strings"](rows)


def test_none_is_a_row_without_a_queen():
    assert format_board([1, None, 0, None], width=1) == ".X..\n....\nX...\n....\n"
    assert format_board([None, 1], width=1, size=3) == "...\n.X.\n...\n"
    assert to_svg([None, 1, None]) == to_svg({1: 1}, size=3)
    assert list(attacks([None, 1, None, 1])) == [((1, 1), (3, 1))]
    assert not any(map(is_solution, [[None], [0, None], [1, 3, 0, 2, None]]))


def test_two_numbers_are_still_a_square():
    assert list(attacks([[1, 0], [0, 0]])) == [((0, 0), (1, 0))]
    assert format_board([[1, 0], [0, 0]], width=1) == "X.\nX.\n"
    assert format_board(["Q.", ".."], width=1) == "X.\n..\n"
    assert all(map(is_solution, [["Q"], [[1]]]))


@pytest.mark.parametrize("function", [is_solution, attacks, to_svg, format_board])
@pytest.mark.parametrize(
    ("grid", "error", "message"),
    [
        (["Q..", "..Q"], ValueError, "row 0 of its 2 has 3 cells"),
        (["Q..", "..", "..."], ValueError, "row 1 of its 3 has 2 cells"),
        ([[0, 2, 0]] * 3, ValueError, "a cell is 2"),
        (["Q..", 1, "..."], TypeError, "a row of placement"),
        (".Q\nQ.", TypeError, "placement|solution"),
    ],
)
def test_a_bad_grid(function, grid, error, message):
    with pytest.raises(error, match=message):
        function(grid)
