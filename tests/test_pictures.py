import pickle
from collections import Counter
from xml.etree import ElementTree

import pytest

from queens_rs import Board, Game, IllegalMoveError, solve, to_svg


def marked(svg, name):
    return [part for part in ElementTree.fromstring(svg).iter() if part.get("class") == name]


def classes(svg):
    return Counter(filter(None, (part.get("class") for part in ElementTree.fromstring(svg).iter())))


def ends(line):
    return tuple(float(line.get(name)) for name in ("x1", "y1", "x2", "y2"))


def test_queens():
    svg = to_svg((0, 2, 2, 3), blocked=[(0, 1), (3, 0), (0, 1)])
    assert classes(svg) == {"queen": 4, "blocked": 2, "attack": 3}
    assert {ends(line) for line in marked(svg, "attack")} == {
        (0.5, 0.5, 2.5, 2.5),
        (2.5, 2.5, 3.5, 3.5),
        (2.5, 1.5, 2.5, 2.5),
    }
    assert classes(to_svg(solve(256))) == {"queen": 256}


@pytest.mark.parametrize(("size", "step"), [(2, 1), (8, 1), (30, 1), (64, 5), (256, 10)])
def test_the_rows_and_columns_are_numbered(size, step):
    texts = ElementTree.fromstring(to_svg((), size=size)).findall(".//{*}text")
    numbered = {int(text.text) for text in texts}
    assert (numbered, len(texts)) == (set(range(0, size, step)), 2 * len(numbered) - 1)
    for text in texts[1:]:
        along = max(int(text.get("x")), int(text.get("y")) - int(texts[0].get("y")))
        assert along // 100 == int(text.text)


@pytest.mark.parametrize(
    ("placement", "blocked", "size"),
    [((), (), 0), ([0, 0, 0], (), 3), ({1: 4}, (), 5), ([(1, 1)], [(6, 0)], 7), ((), [(0, 2)], 3)],
)
def test_the_size_of_a_queens_board(placement, blocked, size):
    root = ElementTree.fromstring(to_svg(placement, blocked=blocked))
    assert root.get("viewBox") == f"0 0 {size} {size}"


@pytest.mark.parametrize(("placement", "blocked"), [((0, 2), ()), ((-1,), ()), ((0,), [(1, 0)])])
def test_a_square_off_the_board(placement, blocked):
    with pytest.raises(ValueError, match=r"off (the|a) board"):
        to_svg(placement, blocked=blocked)


def test_a_game():
    game = Game.from_pos("a5passb4a1c3a2d2a3e1")
    svg = game.to_svg()
    assert classes(svg) == {"black": 5, "white": 3, "move": 8, "win": 1}
    assert [part.text for part in marked(svg, "move")] == list("13456789")
    assert ends(*marked(svg, "win")) == (1, 5, 5, 1)
    assert classes(game.board.to_svg()) == {"black": 5, "white": 3, "win": 1}


def test_forbidden_points_and_crossing_lines():
    board = Board.from_stones([(9, 8), (10, 8), (8, 9), (8, 10)], [], 15, rule="renju")
    assert classes(board.to_svg())["forbidden"] == len(board.forbidden_points()) == 1
    cross = Board.from_stones([(2, 1), (1, 2), (2, 2), (3, 2), (2, 3)], [], 3, 3)
    assert classes(cross.to_svg())["win"] == 2


def test_a_line_and_marked_points():
    game = Game.from_pos("h8")
    svg = game.to_svg(line=["i9", (7, 7), None, "a1"], marked=[(8, 8), "b2"])
    assert [text.text for text in marked(svg, "line")] == ["1", "2", "4"]
    assert [stone.get("cx") for stone in marked(svg, "line white")] == ["9"]
    assert [float(stone.get("opacity")) < 1 for stone in marked(svg, "line black")] == [True] * 2
    assert [ring.get("cy") for ring in marked(svg, "marked")] == ["8", "2"]
    assert classes(game.board.to_svg(marked=["b2"])) == {"black": 1, "marked": 1}
    assert game.to_svg(line=game.forced_win()) == game.to_svg()
    for options in {"line": ["h8"]}, {"line": ["a1", "a1"]}, {"line": ["z1"]}, {"marked": ["z1"]}:
        with pytest.raises(IllegalMoveError):
            game.to_svg(**options)


def test_user_text_stays_text():
    game = Game()
    game.headers["<b>"] = "</title><script>&amp;]]>\0\uffff\ud800黑"
    title = ElementTree.fromstring(game.to_svg())[0]
    assert len(title) == 0
    assert title.text.startswith("Five in a row; <b>: </title><script>&amp;]]>  ")
    assert title.text.endswith("黑")


def test_notebooks_get_a_picture():
    for svg, shown in [(to_svg([0]),) * 2, (Board().to_svg(), Board()), (Game().to_svg(), Game())]:
        assert isinstance(svg, str)
        assert svg._repr_svg_() == shown._repr_svg_() == svg == pickle.loads(pickle.dumps(svg))


def test_too_large_to_draw():
    for draw in Board(257).to_svg, Game(257).to_svg, lambda: to_svg(range(257)):
        with pytest.raises(ValueError, match="257 is too large to draw: the limit is 256"):
            draw()
    assert Board(257)._repr_svg_() is Game(257)._repr_svg_() is None
