"""Random games and checks, for several test files."""

from hypothesis import strategies as st

from queens_rs import Board, Game, Outcome, Rule, Stone

_names = st.text(max_size=4) | st.sampled_from(
    ["PB", "C", "RE", "SZ", "B", "RU", "XH", "PL", "Event"]
)
_values = (
    st.text()
    | st.text("]\\\n\r\t:, %();[黑")
    | st.sampled_from(["B+F", "W+R", "CA[gbk]", "B+", "0", "aa, bb:c, d"])
)


@st.composite
def games(draw, sizes=(1, 2, 5, 6, 7, 9), rules=tuple(Rule), passes=True, with_headers=False):
    size, rng = draw(st.sampled_from(sizes)), draw(st.randoms(use_true_random=True))
    game = Game(size, rule=draw(st.sampled_from(rules)))
    _play_at_random(game, rng.randint(1, 120), rng, passes)
    if with_headers:
        game.headers.update(draw(st.dictionaries(_names, _values, max_size=4)))
    return game


@st.composite
def set_up_games(draw):
    size, rng = draw(st.sampled_from([2, 6, 9])), draw(st.randoms(use_true_random=True))
    board = Board(size, rule=draw(st.sampled_from(Rule)))
    for x, y in rng.sample(Game(size).legal_moves(), rng.randint(0, size + 2)):
        board.place(x, y, rng.choice(list(Stone)))
    game = Game.from_board(board, draw(st.sampled_from(Stone)))
    _play_at_random(game, rng.randint(0, 40), rng, passes=True)
    game.headers.update(draw(st.dictionaries(_names, _values, max_size=2)))
    return game


@st.composite
def skirmishes(draw):
    """Games between weak players, which are full of threats that go unanswered."""
    game, seed = (
        Game(draw(st.sampled_from([9, 15])), rule=draw(st.sampled_from(Rule))),
        draw(st.integers()),
    )
    level = draw(st.floats(1, 2.5))
    while not game.outcome and len(game.moves) < 40:
        game.play(game.best_move(level=level, seed=seed))
    return game


def _play_at_random(game, moves, rng, passes):
    for _ in range(moves):
        if legal := game.legal_moves():
            game.pass_turn() if passes and rng.random() < 0.08 else game.play(*rng.choice(legal))


def endless():
    """Black has dozens of threes to make, in any order, and none of them leads anywhere."""
    starts = [(x, y) for x in (3, 13, 23) for y in range(1, 33, 6)]
    return Game.from_board(
        Board.from_stones([(x + k, y) for x, y in starts for k in (0, 1)], [], 32), "black"
    )


def assert_wins(game, line):
    game, attacker = game.copy(), game.turn
    assert [game.play(point) for point in line][-1] == Outcome(attacker, "line")
