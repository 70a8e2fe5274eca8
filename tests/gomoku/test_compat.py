import copy
import io
import pickle
import subprocess
import sys
from contextlib import redirect_stdout
from itertools import product
from types import ModuleType

import pytest
from hypothesis import given
from hypothesis import strategies as st

import posts
import reference
from arrays import np
from processes import ENVIRONMENT, posix_only, run_python
from queens_rs import OffBoardError, compat

WIN, TAKEN = "玩家胜利\n", "\t 棋子重复\n"


def printed(function, *args):
    with redirect_stdout(io.StringIO()) as output:
        return function(*args), output.getvalue()


def assert_plays_like_the_post(functions, post, rng):
    size = len(post.cells)
    for _ in range(size * size):
        x, y = rng.randrange(size), rng.randrange(size)
        free = post.cells[y][x] == reference.EMPTY
        assert printed(functions.repeatBoad, str(x + 1), str(y + 1)) == (
            free,
            "" if free else TAKEN,
        )
        cell = rng.choice([reference.BLACK] * 4 + [reference.WHITE, reference.EMPTY])
        functions.board[y][x] = post.cells[y][x] = cell
        row, column, rising, falling = map(post.wins, post.lines(x, y))
        for check, won in [
            (functions.hengxian, row),
            (functions.zongxiang, column),
            (functions.duijiao, rising),
            (functions.xiexian_down, falling and x >= y),
            (functions.xiexian_up, falling and x <= y),
            (functions.sucess_failure, post.any_line_wins(x, y)),
        ]:
            assert printed(check, x, y) == (won, WIN * won)
    assert functions.board == copy.deepcopy(functions.board) == post.cells
    assert printed(functions.printBoard) == (None, post.text())


@given(st.integers(1, 8), st.integers(1, 5), st.randoms(use_true_random=True))
def test_random_games_equal_the_post(size, max_count, rng):
    compat.initBorad(size, max_count)
    assert_plays_like_the_post(compat, reference.PostBoard(size, max_count), rng)


def test_a_second_init_starts_afresh_in_the_same_object():
    board = compat.board
    compat.initBorad(size=9, max_count=4)
    board[8][8] = reference.BLACK
    compat.initBorad()
    assert board == reference.PostBoard(9).cells
    assert (compat.ROUND_SIZE, compat.MAX_COUNT) == (9, 4)


IMPORT = "from queens_rs.compat import *\n"


VARIABLES = "ROUND_SIZE=7\nMAX_COUNT=5\nboard=[]\n"
# It uses the names as the post's main loop does.
LOOP = """
initBorad()
won = False
while not won:
    column, row = input().split(",")
    if not repeatBoad(column, row):
        continue
    x, y = int(column) - 1, int(row) - 1
    board[y][x] = " ●  "
    printBoard()
    won = sucess_failure(x, y)
assert {type(board), *map(type, board), type(ROUND_SIZE)} == {list, int}
"""


@pytest.fixture(params=["ours", "the post's"])
def loop(request):
    if request.param == "ours":
        return LOOP
    if not posts.are_beside(data := request.getfixturevalue("data")):
        pytest.skip("the post is not beside the data")
    return posts.gomoku_post(data)[2]


@pytest.mark.parametrize(
    ("start", "size", "max_count"),
    [
        (IMPORT, 7, 5),
        *product([IMPORT + VARIABLES, VARIABLES + IMPORT], [7, 15], [4, 5]),
    ],
)
def test_a_main_loop_without_its_functions(loop, start, size, max_count):
    start = start.replace("=7", f"={size}").replace("=5", f"={max_count}")
    moves = "".join(f"{x},{size}\n" for x in [1, *range(1, max_count + 1)])
    output = run_python(start + loop, moves)
    final = reference.PostBoard(size)
    final.cells[-1][:max_count] = [reference.BLACK] * max_count
    assert output.endswith(final.text() + WIN)
    assert output.count(TAKEN) == output.count(WIN) == 1


def script(source):
    """The variables of a script, as attributes."""
    module = ModuleType("script")
    exec(source, vars(module))
    return module


@given(st.integers(1, 8), st.integers(1, 5), st.randoms(use_true_random=True))
def test_a_scripts_own_board_equals_the_post(size, max_count, rng):
    own = script(f"{IMPORT}ROUND_SIZE = {size}; MAX_COUNT = {max_count}; board = []")
    own.initBorad()
    assert {type(own.board), *map(type, own.board)} == {list}
    assert_plays_like_the_post(own, reference.PostBoard(size, max_count), rng)


def test_a_script_that_sets_only_constants():
    own = script(IMPORT + "ROUND_SIZE = 15; MAX_COUNT = 1; initBorad(); board[14][14] = ' ●  '")
    assert printed(own.sucess_failure, 14, 14) == (True, WIN)
    own.initBorad(9)
    assert (own.ROUND_SIZE, own.MAX_COUNT, len(own.board)) == (9, 1, 9)


def test_scripts_keep_apart():
    compat.initBorad(7, 5)
    first = script("board = []\nfrom queens_rs.compat import initBorad as start, repeatBoad")
    second = script(IMPORT + "board = []; ROUND_SIZE = 3")
    first.start(9)
    second.initBorad()
    assert (len(first.board), len(second.board), len(compat.board)) == (9, 3, 7)
    assert first.repeatBoad(9, 9)
    with pytest.raises(OffBoardError):
        second.repeatBoad(0, 1)


@pytest.mark.parametrize(
    "lines",
    [
        "",
        "for check in (compat.hengxian,): pass",
        "checks = [compat.hengxian]; check = compat.initBorad",
        "def printBoard(): compat.printBoard()",
        "from queens_rs.compat import hengxian as in_a_row",
    ],
)
def test_a_board_alone_is_not_the_posts(lines):
    own = script(f"from queens_rs import compat\nboard = [0]\n{lines}\ncompat.initBorad(8)")
    assert (own.board, hasattr(own, "ROUND_SIZE"), len(compat.board)) == ([0], False, 8)


@pytest.mark.parametrize("constant", ["ROUND_SIZE = 7", "MAX_COUNT = 5"])
@pytest.mark.parametrize(
    "lines",
    [
        "from queens_rs import compat; compat.initBorad(3)",
        "from queens_rs.compat import initBorad as start; start(3)",
        "def main():\n from queens_rs.compat import initBorad; initBorad(3)\nmain()",
    ],
)
def test_a_script_with_a_constant_owns_the_variables(constant, lines):
    compat.initBorad(8)
    own = script(f"{constant}; board = []\n{lines}")
    assert (len(own.board), own.ROUND_SIZE, len(compat.board)) == (3, 3, 8)


def test_a_script_that_sets_nothing_takes_what_the_module_has():
    compat.initBorad(9, 1)
    plain = script("from queens_rs.compat import initBorad, hengxian")
    plain.initBorad()
    compat.board[8][8] = reference.BLACK
    assert printed(plain.hengxian, 8, 8) == (True, WIN)


def test_the_import_replaces_a_board_that_is_no_grid():
    assert script("board = None\n" + IMPORT).board is compat.board


POOL = """
import multiprocessing
{start}

def set_up():
    {set_up}
    board[0][:5] = [" ●  "] * 5

if __name__ == "__main__":
    with multiprocessing.get_context("{method}").Pool(1, set_up) as pool:
        print(pool.starmap_async({function}, [(0, 0), (0, 1)]).get(60))
"""


@posix_only
@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.parametrize(
    ("start", "set_up", "function"),
    [
        (IMPORT, "global board; board = []; initBorad()", "hengxian"),
        ("from queens_rs import compat", "board = compat.board", "compat.hengxian"),
        ("from queens_rs.compat import board, hengxian as row", "pass", "row"),
        (VARIABLES + "import queens_rs.compat as post", "post.initBorad()", "post.hengxian"),
    ],
)
def test_the_functions_pickle_however_they_were_imported(tmp_path, method, start, set_up, function):
    path = tmp_path / "script.py"
    path.write_text(POOL.format_map(locals()), "utf-8")
    printed = subprocess.check_output([sys.executable, path], env=ENVIRONMENT, encoding="utf-8")
    assert "[True, False]\n" in printed


def test_a_script_that_cannot_be_imported_pickles_its_variables():
    own = script(IMPORT + "board = []; initBorad(3); board[0][0] = ' ●  '")
    is_free = pickle.loads(pickle.dumps(own.repeatBoad))
    assert (printed(is_free, 1, 1), is_free(3, 3)) == ((False, TAKEN), True)


@pytest.mark.parametrize("mark", ["●", "X", 1])
def test_an_unknown_mark_is_named_where_the_post_fails(mark):
    own = script(IMPORT + "board = []; initBorad(7, 5)")
    own.board[1][:6] = ["+", *[mark] * 5]
    for check in own.sucess_failure, own.hengxian, own.zongxiang, own.xiexian_down:
        with pytest.raises(ValueError, match=f"board holds the mark {mark!r}, but"):
            check(4, 1)
    assert not own.hengxian(0, 0)
    # With a black stone on the line, the post has an answer.
    own.board[1][6] = reference.BLACK
    assert (own.hengxian(4, 1), own.repeatBoad(5, 2)) == (False, True)


def test_imported_names_copy_as_the_posts_do():
    own = script(IMPORT + "board = []; initBorad(3)")
    for duplicate in copy.copy, copy.deepcopy:
        assert duplicate(own.repeatBoad)(3, 3)
        with pytest.raises(OffBoardError):
            duplicate(own.repeatBoad)(4, 4)
    size = script(IMPORT).ROUND_SIZE
    assert pickle.dumps(size).count(b"queens_rs") == 0
    assert pickle.loads(pickle.dumps(size)) == size


def test_a_constant_set_back_to_its_first_value_is_still_the_scripts():
    compat.initBorad(7, 5)
    own = script(IMPORT + "MAX_COUNT = 4; initBorad(); MAX_COUNT = 5; initBorad()")
    assert own.MAX_COUNT == 5
    for x in range(5):
        own.board[0][x] = reference.BLACK
        assert printed(own.hengxian, x, 0)[0] == (x == 4)


@pytest.mark.parametrize("board", ["", "board = []\n"])
@pytest.mark.parametrize("import_first", [True, False])
@pytest.mark.parametrize(("size", "max_count"), [(7, 5), (8, 4)])
def test_a_scripts_constants_outlast_the_modules(size, max_count, import_first, board):
    compat.initBorad(7, 5)
    lines = f"ROUND_SIZE = {size}\nMAX_COUNT = {max_count}\n{board}"
    own = script(IMPORT + lines if import_first else lines + IMPORT)
    compat.initBorad(9, 3)
    own.initBorad()
    assert (own.ROUND_SIZE, own.MAX_COUNT, len(own.board)) == (size, max_count, size)
    assert (own.board is compat.board) == (not board)


def test_one_constant_set_to_the_other_is_the_scripts():
    compat.initBorad(7, 5)
    assert len(script(IMPORT + "ROUND_SIZE = MAX_COUNT; initBorad()").board) == 5


def test_a_function_passed_on_by_another_module_uses_that_modules_variables(monkeypatch):
    helper = script(IMPORT + "board = []; ROUND_SIZE = 4")
    monkeypatch.setitem(sys.modules, "helper", helper)
    own = script("from helper import initBorad\nboard = []; ROUND_SIZE = 3; initBorad()")
    assert (len(own.board), len(helper.board)) == (0, 4)


def test_the_variables_are_read_at_each_call():
    own = script(IMPORT + "board = []; initBorad(7, 5); board[0][:3] = [' ●  '] * 3")
    assert not own.hengxian(0, 0)
    own.MAX_COUNT = 3
    assert printed(own.hengxian, 0, 0) == (True, WIN)
    own.ROUND_SIZE = 2
    assert not own.hengxian(0, 0)
    own.board = [[1, None], ["a", reference.BLACK]]
    assert printed(own.printBoard) == (None, f"1None\na{reference.BLACK}\n")
    assert own.repeatBoad(1, 1)
    own.ROUND_SIZE = 3
    with pytest.raises(IndexError):
        own.duijiao(2, 0)


@pytest.mark.parametrize(
    "form",
    [
        lambda rows: np.array(rows),
        lambda rows: {y: dict(enumerate(row)) for y, row in enumerate(rows)},
    ],
)
def test_a_scripts_board_need_not_be_lists(form):
    own, post = script(IMPORT + "ROUND_SIZE = 4; MAX_COUNT = 2"), reference.PostBoard(4)
    post.cells[1][2] = post.cells[2][1] = reference.BLACK
    own.board = form(post.cells)
    assert printed(own.duijiao, 0, 3) == (True, WIN)
    assert printed(own.repeatBoad, 3, 2) == (False, TAKEN)
    assert printed(own.printBoard) == (None, post.text())
