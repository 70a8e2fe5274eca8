"""Random games, for several test files."""

from hypothesis import strategies as st

from queens_rs import Game, Rule

_names = st.text(max_size=4) | st.sampled_from(["PB", "C", "RE", "SZ", "B", "RU", "XH", "Event"])
_values = st.text() | st.text("]\\\n\r\t:, %();[黑") | st.sampled_from(["B+F", "W+R", "CA[gbk]"])


@st.composite
def games(draw, sizes=(1, 2, 5, 6, 7, 9), rules=tuple(Rule), passes=True, with_headers=False):
    size, rng = draw(st.sampled_from(sizes)), draw(st.randoms(use_true_random=True))
    game = Game(size, rule=draw(st.sampled_from(rules)))
    for _ in range(rng.randint(1, 120)):
        if legal := game.legal_moves():
            game.pass_turn() if passes and rng.random() < 0.08 else game.play(*rng.choice(legal))
    if with_headers:
        game.headers.update(draw(st.dictionaries(_names, _values, max_size=4)))
    return game
