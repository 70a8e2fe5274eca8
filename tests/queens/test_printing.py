import io
from contextlib import redirect_stdout

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
from queens_rs import format_board, prettyprint


@given(st.lists(st.integers(-5, 12), max_size=9), st.sampled_from([1, 2, 4]))
def test_byte_for_byte(solution, width):
    with redirect_stdout(io.StringIO()) as printed:
        assert prettyprint(solution, width=width) is None
    expected = reference.board_text(solution, width)
    assert printed.getvalue() == format_board(solution, width=width) == expected


def test_defaults(capsys):
    prettyprint((1, 0))
    assert capsys.readouterr().out == ".   X   \nX   .   \n"


def test_symbols_and_file():
    file = io.StringIO()
    prettyprint((0, 1), width=2, queen="♛", empty="", file=file)
    assert file.getvalue() == "♛   \n  ♛ \n"


@pytest.mark.parametrize("solution", [(0, 1.0), (0, "1"), 4, None])
def test_a_bad_solution_prints_nothing(solution, capsys):
    with pytest.raises(TypeError, match="solution"):
        prettyprint(solution)
    assert capsys.readouterr().out == ""
