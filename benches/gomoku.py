"""`Game` against hand-tuned Python and OpenSpiel, and renju against the `renju` package."""

import copy
import random
from argparse import Namespace
from itertools import product

import pyspiel
import renju

import reference
from harness import best_times, heading, outside_data, row, timed
from queens_rs import Board, Game

SIZE = 15

Moves = list[tuple[int, int]]


def _random_game(rng: random.Random) -> Moves:
    game = Game(SIZE, rule="freestyle")
    points = rng.sample(game.legal_moves(), SIZE * SIZE)
    return points[: next(count for count, point in enumerate(points, 1) if game.play(*point))]


def _ours(games: list[Moves]) -> int:
    finished = 0
    for moves in games:
        play = Game(SIZE, rule="freestyle").play
        for x, y in moves:
            if play(x, y):
                finished += 1
    return finished


def _inline(games: list[Moves]) -> int:
    """No calls, no checks, no history: about the fastest that Python can be, on a padded grid."""
    finished = 0
    for moves in games:
        cells, stone = [0] * (17 * 17), 1
        for x, y in moves:
            at = y * 17 + x
            cells[at] = stone
            for step in 1, 16, 17, 18:
                ahead, behind = at + step, at - step
                while cells[ahead] == stone:
                    ahead += step
                while cells[behind] == stone:
                    behind -= step
                if ahead - behind > 5 * step:
                    finished += 1
                    break
            stone = -stone
    return finished


def _open_spiel(rules: pyspiel.Game, games: list[list[int]]) -> int:
    finished = 0
    for actions in games:
        state = rules.new_initial_state()
        apply, is_terminal = state.apply_action, state.is_terminal
        for action in actions:
            apply(action)
            if is_terminal():
                finished += 1
    return finished


def _whole_games() -> None:
    rng = random.Random(0)
    games = [_random_game(rng) for _ in range(1000)]
    actions = [[(y - 1) * SIZE + x - 1 for x, y in moves] for moves in games]
    rules = pyspiel.load_game("gomoku")
    assert _ours(games) == _inline(games) == _open_spiel(rules, actions) == len(games)
    scope = {"ours": _ours, "inline": _inline, "peer": _open_spiel} | locals()
    times = best_times("ours(games)", "inline(games)", "peer(rules, actions)", scope=scope)
    ours, inline, peer = (seconds / sum(map(len, games)) for seconds in times)
    row("a move of a random game", ours, "an inline Python loop", inline)
    row("a move of a random game", ours, "OpenSpiel", peer)


def _tree_search_steps() -> None:
    game = Game(SIZE, rule="freestyle")
    *opening, (x, y) = _random_game(random.Random(0))[:41]
    for point in opening:
        game.play(*point)
    scope = {"game": game, "copy": copy, "strict": Game.from_pos(game.to_pos(), rule="renju")}
    steps = {
        "`copy`": "game.copy()",
        "`copy.deepcopy`": "copy.deepcopy(game)",
        "`legal_mask`": "game.legal_mask()",
        "`play` and `undo`": f"game.play({x}, {y}); game.undo()",
        "`legal_moves`": "game.legal_moves()",
        "`legal_moves` for Black in renju": "strict.legal_moves()",
    }
    for name, seconds in zip(steps, best_times(*steps.values(), scope=scope), strict=True):
        row(f"{name}, after 40 moves", seconds)

    grid = [["╋●○"[cell] for cell in cells] for cells in game.to_numpy().tolist()]
    scope = {"Board": Board, "grid": grid, "post": reference.PostBoard(SIZE)}
    statements = "Board.from_rows(grid, '●', '○').winner()", "post.any_line_wins(7, 7)"
    ours, post = best_times(*statements, scope=scope)
    row("`from_rows` and `winner`", ours, "the reference's four line checks", post)


def _peer_forbidden_points(cells: list[list[int]]) -> Moves:
    empty = [(x, y) for y, x in product(range(len(cells)), repeat=2) if not cells[x][y]]
    return [(x + 1, y + 1) for x, y in empty if renju.get_foul_type(cells, x, y)]


def _forbidden_points() -> None:
    boards = [
        Board.from_stones(case["black"], case["white"], case["size"], rule="renju")
        for case in outside_data("renju_forbidden.jsonl.gz")
    ]
    if boards:
        (ours,) = best_times("for b in boards: b.forbidden_points()", scope={"boards": boards})
        grids = [(board.to_numpy().T % 3).tolist() for board in boards]
        answers, peer = timed(lambda: list(map(_peer_forbidden_points, grids)))
        agreed = sum(a == b.forbidden_points() for a, b in zip(answers, boards, strict=True))
        against = f"`renju`, which agrees on {agreed} of {len(boards)}"
        row("`forbidden_points`, a position", ours / len(boards), against, peer / len(boards))


def run(_options: Namespace) -> None:
    heading("Five in a row")
    _whole_games()
    _forbidden_points()
    _tree_search_steps()
