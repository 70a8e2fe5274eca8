import io
from contextlib import redirect_stdout
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import posts
import reference
from processes import run_python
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


def test_a_large_board_is_written_a_row_at_a_time():
    writes = []
    prettyprint(range(50), file=SimpleNamespace(write=writes.append))
    assert list(filter(None, writes)) == reference.board_text(range(50)).splitlines(keepends=True)


def test_the_post_without_its_functions(data):
    if not posts.are_beside(data):
        pytest.skip("the post is not beside the data")
    functions, last_line = posts.queens_post(data)
    rest = f"\nimport random\nrandom.seed(1)\n{last_line}"
    ours = run_python("from queens_rs import conflict, queens, prettyprint" + rest)
    assert ours.count("X") == 8
    assert ours == run_python(functions + rest)
