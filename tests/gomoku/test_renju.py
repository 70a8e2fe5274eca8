"""Forbidden points. Each drawing is tried in all eight orientations."""

import random
from collections import Counter
from itertools import product

import pytest

import reference
from queens_rs import Board, Game, IllegalMoveError, Outcome


def orientations(drawing, rule="renju", margin=3):
    """The board, and the point marked `?`."""
    marks = [
        (mark, x + margin, y + margin)
        for y, row in enumerate(drawing.split(), 1)
        for x, mark in enumerate(row, 1)
    ]
    for swap, flip_x, flip_y in product([False, True], repeat=3):
        points = {mark: [] for mark in "XO?."}
        for mark, x, y in marks:
            x, y = (16 - x if flip_x else x), (16 - y if flip_y else y)
            points[mark].append((y, x) if swap else (x, y))
        yield Board.from_stones(points["X"], points["O"], 15, rule=rule), points["?"][0]


@pytest.mark.parametrize(
    ("drawing", "reason"),
    [
        ("XXX?XX", "overline"),
        ("XX?XX", None),
        ("X?XX", None),
        ("?XX X X", "double-three"),
        ("?.XX . X X", "double-three"),
        ("?XXO X X", None),
        ("..O ... O.?XX.O ..X ..X", None),
        ("X..?XX..X ...X ...X", None),
        ("?XXX X X X", "double-four"),
        ("?XXXO X X X O", "double-four"),
        ("X.X?X.X", "double-four"),
        ("XX.?X.XX", "double-four"),
        ("XXX.?.XXX", "double-four"),
        ("?XXX X X", None),
        ("?XXXX XX X.X", None),
        ("XXX?XX ...X ...X ...X ...X", None),
    ],
)
def test_patterns(drawing, reason):
    for board, point in orientations(drawing):
        assert board.forbidden(*point) == reason
        assert (point in board.forbidden_points()) == bool(reason)


@pytest.mark.parametrize(
    ("drawing", "reason"),
    [
        # The row can become a straight four at one point only, where the column is at stake.
        ("?X.X X X", "double-three"),
        ("..X ..X ..X ?X.X X.X X.X", None),
        ("..X ..X ?X.X X.X X.X", None),
    ],
    ids=["legal", "an overline", "a five"],
)
def test_a_three_needs_a_legal_way_to_a_straight_four(drawing, reason):
    for board, point in orientations(drawing):
        assert board.forbidden(*point) == reason


def test_the_edge_blocks_a_three():
    for board, point in orientations("?XX X X", margin=7):
        assert board.forbidden(*point) == "double-three"
    for board, point in orientations("?XX X X", margin=0):
        assert board.forbidden(*point) is None


def test_only_black_under_renju_is_restricted():
    for board, point in orientations("?XX X X", rule="standard"):
        assert (board.forbidden(*point), board.forbidden_points()) == (None, [])
    game = Game.from_pos("i8a1j8a3h9a5h10a7", rule="renju")
    with pytest.raises(IllegalMoveError, match=r"\(8, 8\) is forbidden to Black: double-three"):
        game.play(8, 8)
    assert (8, 8) not in game.legal_moves()
    game.pass_turn()
    assert (8, 8) in game.legal_moves()
    assert game.play(8, 8) is None
    assert game.board.forbidden(8, 8) is None


def test_a_five_wins_despite_a_foul():
    game = Game.from_pos("i8a1j8a3k8a5l8a7h9a9h10a11i9a13j10a15", rule="renju")
    assert game.play(8, 8) == Outcome("black", "line")


def test_random_positions_equal_the_reference():
    rng, reasons = random.Random(0), Counter()
    for _ in range(120):
        size, density = rng.randint(8, 14), rng.uniform(0.15, 0.45)
        points = list(product(range(1, size + 1), repeat=2))
        black = [point for point in points if rng.random() < density]
        white = [point for point in points if point not in black and rng.random() < 0.05]
        stones = dict.fromkeys(black, "black") | dict.fromkeys(white, "white")
        board = Board.from_stones(black, white, size, rule="renju")
        for point in set(points) - set(stones):
            expected = reference.renju_foul(stones, point, size)
            assert board.forbidden(*point) == expected, (board, point)
            reasons[expected] += 1
    assert len(reasons) == 4
    assert min(reasons.values()) > 100


def test_published_positions(records):
    positions = records("renju_forbidden")
    assert len(positions) == 2100
    for case in positions:
        board = Board.from_stones(case["black"], case["white"], case["size"], rule="renju")
        assert sorted(board.forbidden_points()) == sorted(map(tuple, case["forbidden"])), case
