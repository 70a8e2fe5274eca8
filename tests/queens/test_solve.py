import random
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
from arrays import np
from boards import intractable, puzzles
from queens_rs import count, queens, solutions, solutions_array, solve

seeds = st.none() | st.integers()


def solved(num, fixed=(), blocked=(), **options):
    """Whether `solve` finds a board, which is then checked independently."""
    board = solve(num, fixed=fixed, blocked=blocked, **options)
    if board is not None:
        assert len(board) == num
        assert reference.is_solution(board)
        assert all(board[row] == col for row, col in fixed)
        assert all(board[row] != col for row, col in blocked)
    return board is not None


def squares_where(num, condition):
    return [square for square in product(range(num), repeat=2) if condition(*square)]


@pytest.mark.parametrize("seed", [None, 0, 7])
def test_every_size(seed):
    for num in [*range(-1, 200), *range(30_000, 30_006)]:
        assert solved(num, seed=seed) == (num == 1 or num > 3)


def test_seeds_reach_every_solution():
    assert {solve(8, seed=seed) for seed in range(3000)} == set(queens(8))


def test_seeds_give_the_same_boards_everywhere():
    assert solve(8, seed=1) == (2, 5, 1, 4, 7, 0, 6, 3)
    assert solve(100_000, seed=-(10**30))[-3:] == (40948, 3236, 59141)
    assert solve(50, seed=np.int8(5)) == solve(50, seed=5) != solve(50, seed=5 + 2**64)


@given(puzzles(), seeds)
def test_none_exactly_when_the_count_is_zero(puzzle, seed):
    num, fixed, blocked = puzzle
    assert solved(num, fixed, blocked, seed=seed) == (count(num, fixed=fixed, blocked=blocked) > 0)


@pytest.mark.parametrize("num", [12, 16, 20])
def test_agrees_with_count_where_half_the_boards_are_solvable(num):
    rng, answers = random.Random(num), []
    for _ in range(60):
        blocked = squares_where(num, lambda *_: rng.random() > 6.5 / num)
        answers.append(solved(num, blocked=blocked))
        assert answers[-1] == (count(num, blocked=blocked) > 0)
    assert 5 < sum(answers) < 55


@pytest.mark.parametrize("source_seed", [None, 1])
@pytest.mark.parametrize("seed", [None, 2])
def test_completes_parts_of_a_large_solution(source_seed, seed):
    squares = list(enumerate(solve(5000, seed=source_seed)))
    rng = random.Random(0)
    for fixed in squares[:2500], squares[::2], rng.sample(squares, 2500), rng.sample(squares, 4990):
        assert solved(5000, fixed, seed=seed)


@pytest.mark.parametrize(("num", "solvable"), [(200, True), (602, True), (139, False)])
def test_packs_a_board_that_leaves_no_room(num, solvable):
    # Half a staircase forces nearly every diagonal. The blocked square rules out its other half.
    staircases = solve(num)
    for image in staircases, staircases[::-1], [num - 1 - col for col in staircases]:
        fixed = list(enumerate(image))[: num // 2]
        blocked = [(3 * num // 4, image[3 * num // 4])]
        assert solved(num, fixed, blocked, timeout=60) == solvable


def test_a_few_crowded_lines_on_a_roomy_board():
    num = 20_000
    one_way = [(row, col) for row in range(10) for col in range(num) if col != 2 * row]
    assert solved(num, blocked=one_way)
    assert not solved(num, blocked=[*one_way, (4, 8)])
    assert not solved(num, blocked=[(row, 77) for row in range(num)])
    assert not solved(num, blocked=[(row, col) for col in (3, 4) for row in range(2, num)])


@pytest.mark.parametrize(
    ("num", "is_blocked"),
    [
        (60, lambda row, col: row < 30 and col >= 29),  # Too few columns.
        (200, lambda row, col: col < 100 and row >= 99),  # Too few rows.
        (60, lambda row, col: (row + col) % 2),  # Too few diagonals.
        # Only the weights refute these.
        *[(num, lambda row, col: (row + col) % 2) for num in (29, 45, 63)],
        (30, lambda row, col: abs(row - col) < 8),
        (60, lambda row, col: abs(row - col) < 15),
    ],
)
def test_proves_what_no_search_could(num, is_blocked):
    assert not solved(num, blocked=squares_where(num, is_blocked), timeout=60)


def test_a_timeout_is_not_a_proof():
    with pytest.raises(TimeoutError):
        solve(**intractable(), timeout=0.05)
    for seed in None, 1:
        with pytest.raises(TimeoutError):
            solve(10**7, seed=seed, timeout=0)
    assert solve(8, timeout=float("inf")) == solve(8, timeout=10**400) == solve(8)


def test_published_blocked_instances(records):
    cases = records("blocked_queens")
    for case in [case for case in cases if case["n"] == 28] + cases[::20]:
        assert solved(case["n"], blocked=case["blocked"]) == case["solvable"], case["name"]


def test_published_excluded_diagonals(records):
    cases = records("excluded_diagonals")
    for case in [case for case in cases if case["n"] <= 14] + cases[::30]:
        num, diagonals = case["n"], list(map(tuple, case["diags"]))
        for excluded, solvable in case["solvable"].items():
            lines = set(diagonals[: int(excluded)])
            squares = product(range(num), repeat=2)
            blocked = [(r, c) for r, c in squares if {(r + c, 1), (r - c + num - 1, 0)} & lines]
            assert solved(num, blocked=blocked) == solvable


@pytest.mark.parametrize("function", [solve, count, solutions, solutions_array])
@pytest.mark.parametrize("name", ["fixed", "blocked"])
@pytest.mark.parametrize(
    ("squares", "error"),
    [([square], ValueError) for square in [(8, 0), (0, 8), (-1, 0), (0, 10**30), (1,), (1, 2, 3)]]
    + [([square], TypeError) for square in [1.5, (1.0, 2), ("1", 2), {1, 2}, {0: 1, 1: 2}]]
    + [(3, TypeError), ((1, 2), TypeError), ({0: 8}, ValueError)],
)
def test_bad_squares_are_named(function, name, squares, error):
    with pytest.raises(error, match=name):
        function(8, **{name: squares})
