"""Walking and editing a record loses nothing, as a plain model and an independent parser see it."""

import copy
import io
import json
import pickle

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from queens_rs import Game, IllegalMoveError, Outcome, RecordError, read_games

STUDY = "(;RE[B+R];B[hh]C[a](;W[ii]C[b];B[ih])(;W[hi]C[d];B[jj]))"
WORDS = st.sampled_from(["a", "b\tc", "two\nlines]", ";B[aa", "\r\0", "黑\\"])


def game_of(text, **options):
    (game,) = read_games(io.StringIO(text), **options)
    return game


class Model:
    """A record as the lines of moves that it holds, each with its comment and its result."""

    def __init__(self, lines, comments, result):
        self.lines, self.comments = list(lines), dict(comments)
        self.line = self.main = ()
        while self.variations():
            self.line = self.main = (*self.line, self.variations()[0])
        self.results = {self.main: result}

    def variations(self):
        return tuple(line[-1] for line in self.lines if line[:-1] == self.line)

    def shown(self):
        prefixes = {number: self.line[:number] for number in range(1, len(self.line) + 1)}
        return {n: self.comments[line] for n, line in prefixes.items() if line in self.comments}

    def leave(self, also_its_comment):
        if self.line in self.results or (also_its_comment and self.line in self.comments):
            prefixes = (self.line[: end + 1] for end in range(len(self.line)))
            self.lines += [line for line in prefixes if line not in self.lines]


@st.composite
def records(draw):
    """The SGF of a random tree, its lines, and their comments. Move n is in row n."""
    lines, comments = [], {}

    def below(line):
        texts = []
        for x in draw(st.lists(st.sampled_from([1, 3, 5]), unique=True, max_size=4 - len(line))):
            lines.append(child := (*line, (x, len(line) + 1)))
            node = f";{'BW'[len(line) % 2]}[{chr(96 + x)}{chr(97 + len(line))}]"
            if draw(st.booleans()):
                comments[child] = f"on {len(lines)}"
                node += f"C[{comments[child]}]"
            texts.append(draw(st.sampled_from(["", "", ";N[an aside]"])) + node + below(child))
        return "".join(texts if len(texts) < 2 else map("({})".format, texts))

    return f"(;RE[B+R]{below(())})", lines, comments


def as_sgfmill_reads(text):
    """The comment on each line of moves, and the main line, and the result."""
    root = pytest.importorskip("sgfmill.sgf").Sgf_game.from_string(text).get_root()
    comments, pending, main = {}, [(root, (), True)], ()
    for node, line, is_main in pending:
        colour, point = node.get_move()
        if colour:
            line = (*line, (point[1] + 1, 15 - point[0]))
            comments[line] = node.get("C") if node.has_property("C") else None
            main = line if is_main else main
        pending += [(child, line, is_main and child is node[0]) for child in node]
    return comments, main, root.get("RE") if root.has_property("RE") else None


class Reader(RuleBasedStateMachine):
    @initialize(record=records())
    def read(self, record):
        text, lines, comments = record
        self.game, self.model, self.others = game_of(text), Model(lines, comments, "B+R"), []
        self.held = None

    @rule()
    def hold(self):
        self.held = self.game.headers, self.game.comments

    @precondition(lambda self: len(self.model.line) < 7)
    @rule(x=st.sampled_from([1, 3, 5]))
    def play(self, x):
        self.model.leave(also_its_comment=False)
        self.model.line += ((x, len(self.model.line) + 1),)
        self.game.play(self.model.line[-1])

    @precondition(lambda self: self.model.variations())
    @rule()
    def redo(self):
        self.model.line += self.model.variations()[:1]
        assert self.game.redo() is None

    @precondition(lambda self: self.model.line)
    @rule()
    def undo(self):
        self.model.leave(also_its_comment=True)
        self.model.line = self.model.line[:-1]
        self.game.undo()

    @precondition(lambda self: self.model.line)
    @rule(text=st.none() | WORDS, data=st.data())
    def comment(self, text, data):
        comments = self.held[1] if self.held else self.game.comments
        number = data.draw(st.integers(1, len(self.model.line)))
        for place, key in (comments, number), (self.model.comments, self.model.line[:number]):
            place.update({key: text}) if text else place.pop(key, None)

    @rule(text=st.sampled_from(["W+T", "Void"]))
    def declare(self, text):
        headers = self.held[0] if self.held else self.game.headers
        headers["RE"] = self.model.results[self.model.line] = text

    @rule(duplicate=st.sampled_from([Game.copy, copy.deepcopy, pickle.dumps]))
    def go_on_with_a_copy(self, duplicate):
        self.others.append((self.game, self.game.to_sgf()))
        twin = duplicate(self.game)
        self.game, self.held = pickle.loads(twin) if isinstance(twin, bytes) else twin, None

    @rule()
    def write_and_read(self):
        game, model = self.game, self.model
        comments, main, result = as_sgfmill_reads(text := game.to_sgf())
        played = [model.line[: end + 1] for end in range(len(model.line))]
        assert set(comments) == {*model.lines, *played}
        for line, comment in comments.items():
            assert (comment or "").split() == model.comments.get(line, "").replace("\0", "").split()
        if model.variations():
            assert main[: len(model.main)] == model.main
        assert result == model.results.get(main)
        back = game_of(text)
        assert back == game
        for line in {*model.comments, *model.results}:
            while back.moves:
                back.undo()
            for point in line:
                back.play(point)
            assert back.comments.get(len(line)) == model.comments.get(line)
            assert back.headers.get("RE") == model.results.get(line)

    @invariant()
    def the_game_is_as_the_model(self):
        game, model = self.game, self.model
        # A copy is asked, so that the game's own dictionaries may stay unmade.
        headers, comments = self.held or (game.copy().headers, game.copy().comments)
        assert (game.moves, set(game.variations)) == (model.line, set(model.variations()))
        assert (comments, headers.get("RE")) == (model.shown(), model.results.get(model.line))

    def teardown(self):
        assert all(game.to_sgf() == text for game, text in getattr(self, "others", ()))


TestReader = Reader.TestCase
TestReader.settings = settings(max_examples=120, stateful_step_count=30)


def test_a_game_that_stands_short_is_written_whole():
    game = game_of(STUDY)
    game.undo()
    game.undo()
    game.comments[1] = "new"
    moves = ";B[hh]C[new]XSTOP[](;W[ii]C[b];B[ih])(;W[hi]C[d];B[jj]))\n"
    assert game.to_sgf() == "(;RE[B+R]GM[4]FF[4]CA[UTF-8]SZ[15]RU[Standard]" + moves
    game.play("h9")
    assert game.to_sgf().endswith(";B[hh]C[new](;W[ii]C[b];B[ih])(;W[hi]C[d]XSTOP[];B[jj]))\n")
    assert game_of(game.to_sgf()) == game


def test_variations_and_redo():
    game = game_of("(;B[hh](;C[?](;W[])(;W[ii]))(;W[hh])(;B[aa])(;W[zz])(;AB[aa];W[bb])(;W[jj]))")
    assert game.variations == ()
    game.undo()
    assert game.variations == (None, (9, 9), (10, 10))
    assert (game.redo(), game.moves) == (None, ((8, 8), None))
    for at_the_end in game, Game():
        with pytest.raises(IllegalMoveError, match="no recorded move"):
            at_the_end.redo()
    assert "(;W[hh])(;B[aa])(;W[zz])(;AB[aa];W[bb])" in game.to_sgf()


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("a1a2b1b2c1c2d1d2e1", Outcome("black", "line")),
        ("(;RE[W+F];B[aa])", Outcome("white", "forfeit")),
        ("(;RE[W+F];B[aa]C[late])", Outcome("white", "forfeit")),
        ("i8a1j8a3h9a5h10a7h8", Outcome("white", "forfeit")),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n9,9,0\n9,9,0\n", Outcome("white", "forfeit")),
    ],
)
def test_a_game_ends_again_as_it_did(text, outcome):
    game = game_of(text, rule="renju")
    whole = game.copy()
    for _ in whole.moves:
        game.undo()
    for same in game.copy(), pickle.loads(pickle.dumps(game)), game_of(game.to_sgf()):
        assert (same, same.result) == (game, None)
        assert [same.redo() for _ in whole.moves][-1] == outcome
        assert (same, same.variations) == (whole, ())


def test_a_game_without_a_record_keeps_only_the_lines_that_have_comments():
    game = Game(100)
    game.play(70, 70)
    game.undo()
    assert game.variations == ()
    game.play(99, 99)
    game.comments[1], game.headers["RE"] = "far", "B+R"
    game.undo()
    game = pickle.loads(pickle.dumps(game))
    assert (game.comments, game.variations, game.headers) == ({}, ((99, 99),), {"RE": "B+R"})
    game.redo()
    assert json.dumps([game.comments, game.headers]) == '[{"1": "far"}, {"RE": "B+R"}]'


def test_a_variation_with_headers_of_its_own_never_becomes_the_main_line():
    game = game_of("(;B[hh](;W[ii]PB[Ann])(;W[jj]PB[Bo]))")
    game.undo()
    game.play("j10")
    assert game.to_sgf().endswith("(;W[ii]PB[Ann])(;W[jj]PB[Bo]XSTOP[]))\n")
    assert game_of(game.to_sgf()) == game


def test_a_comment_that_another_program_has_changed_is_read_as_it_is():
    game = Game.from_pos("h8")
    game.comments[1] = "a\tb"
    assert game_of(game.to_sgf().replace("C[a b]", "C[new]")).comments == {1: "new"}


def test_a_stop_that_cannot_be_reached_is_an_error():
    with pytest.raises(RecordError, match=r"column 23: \(8, 8\) is taken"):
        game_of("(;B[hh](;W[ii])(;W[hh]XSTOP[]))")


def test_a_study_with_thousands_of_side_lines():
    points = [(x, y) for x in range(1, 53) for y in range(1, 53)][1:]
    game = game_of("(;SZ[52];B[aa])")
    for point in points:
        game.play(point)
        game.comments[2] = str(point)
        game.undo()
    game = game_of(game.to_sgf())
    assert game.variations == tuple(points)
    game.play(points[-1])
    assert game.comments == {2: "(52, 52)"}


@pytest.mark.parametrize(
    "damage",
    [
        lambda nodes, endings, origin: ([*nodes, (9, None, "")], endings, origin),
        lambda nodes, endings, origin: ([*nodes, (0, ("black", (0, 99)), "")], endings, origin),
        lambda nodes, endings, origin: (nodes, [(99, *endings[0][1:])], origin),
        lambda nodes, endings, origin: (nodes, endings, (99, *origin[1:])),
    ],
)
def test_a_damaged_tree_in_a_pickle_is_refused(damage):
    version, state = game_of(STUDY).__reduce__()[2]
    state["record"] = damage(*state["record"][0]), False
    with pytest.raises(ValueError, match="damaged"):
        Game().__setstate__((version, state))
