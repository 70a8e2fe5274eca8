import copy
import io
from contextlib import redirect_stdout

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
from processes import run_python
from queens_rs import OffBoardError, compat

WIN, TAKEN = "玩家胜利\n", "\t 棋子重复\n"


def printed(function, *args):
    with redirect_stdout(io.StringIO()) as output:
        return function(*args), output.getvalue()


@given(st.integers(1, 8), st.integers(1, 5), st.randoms(use_true_random=True))
def test_random_games_equal_the_post(size, max_count, rng):
    compat.initBorad(size, max_count)
    post = reference.PostBoard(size, max_count)
    for _ in range(size * size):
        x, y = rng.randrange(size), rng.randrange(size)
        free = post.cells[y][x] == reference.EMPTY
        assert printed(compat.repeatBoad, str(x + 1), str(y + 1)) == (free, "" if free else TAKEN)
        cell = rng.choice([reference.BLACK] * 4 + [reference.WHITE, reference.EMPTY])
        compat.board[y][x] = post.cells[y][x] = cell
        row, column, rising, falling = map(post.wins, post.lines(x, y))
        for check, won in [
            (compat.hengxian, row),
            (compat.zongxiang, column),
            (compat.duijiao, rising),
            (compat.xiexian_down, falling and x >= y),
            (compat.xiexian_up, falling and x <= y),
            (compat.sucess_failure, post.any_line_wins(x, y)),
        ]:
            assert printed(check, x, y) == (won, WIN * won)
    assert compat.board == copy.deepcopy(compat.board) == post.cells
    assert printed(compat.printBoard) == (None, post.text())


def test_a_second_init_starts_afresh_in_the_same_object():
    board = compat.board
    compat.initBorad(size=9, max_count=4)
    board[8][8] = reference.BLACK
    compat.initBorad()
    assert board == reference.PostBoard(9).cells
    assert (compat.ROUND_SIZE, compat.MAX_COUNT) == (9, 4)


def test_bad_assignments_change_nothing():
    compat.initBorad(7, 5)
    for row, col in (-1, 0), (0, -1), (7, 0), (0, 7):
        with pytest.raises(OffBoardError):
            compat.board[row][col] = reference.BLACK
    with pytest.raises(ValueError, match="a cell must be"):
        compat.board[0][0] = "X"
    assert compat.board == reference.PostBoard().cells


def test_the_posts_own_main_loop(data):
    post = data.parent / "originals" / "gomoku-post.txt"
    if not post.exists():
        pytest.skip("the post is not beside the data")
    text = post.read_text(encoding="utf-8")
    loop = text[text.rindex("if __name__") : text.index("完整demo")]
    moves = "1,2\n2,2\n2,2\n3,2\n4,2\n5,2\n"
    output = run_python("from queens_rs.compat import *\n" + loop, moves)
    final = reference.PostBoard()
    final.cells[1][:5] = [reference.BLACK] * 5
    assert output.endswith(final.text() + WIN)
    assert output.count(TAKEN) == output.count(WIN) == 1
