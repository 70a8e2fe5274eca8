"""Reading and then writing gives the same tree, as an independent parser sees it."""

import copy
import io
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from queens_rs import Game, Outcome, RecordError, read_games, write_games

STUDY = "(;GM[4]RU[Soosyrv-8]RE[B+R];B[hh]C[one]BL[9];W[ii]C[two](;B[jj]C[three])(;B[kk]C[other]))"
LEFT = ";B[jj]C[edited]XRE[RE:B+R]"
ALWAYS_WRITTEN = "GM", "FF", "CA", "SZ", "RU"
TEXTS = st.text("ab :;()[]\\\n\t黑", max_size=6).map(
    lambda text: text.replace("\\", "\\\\").replace("]", "\\]").replace("[", "\\[")
)
ANYWHERE = st.sampled_from(["C", "N", "TR", "LB", "BL", "ZZ", "PB", "GC"])


def game_of(text, **options):
    (game,) = read_games(io.StringIO(text), **options)
    return game


def tree_of(text):
    """Each node as its properties and its children, without what every root is given."""
    grammar = pytest.importorskip("sgfmill.sgf_grammar")

    def nested(tree):
        children = [nested(child) for child in tree.children]
        for properties in reversed(tree.sequence):
            children = [(properties, children)]
        return children[0]

    root, children = nested(grammar.parse_sgf_game(text.encode()))
    return {name: root[name] for name in root if name not in ALWAYS_WRITTEN}, children


@st.composite
def trees(draw):
    def remarks(names=ANYWHERE):
        found = draw(st.dictionaries(names, st.lists(TEXTS, min_size=1, max_size=2), max_size=3))
        return "".join(f"{name}[{']['.join(values)}]" for name, values in found.items())

    def branches(depth):
        count = draw(st.integers(0, 2)) if depth < 5 else 0
        lines = [
            f";{'BW'[depth % 2]}[{'ace'[branch]}{'abcde'[depth]}]{remarks()}"
            + draw(st.sampled_from(["", "", "\n", ";C[an aside]"]))
            + branches(depth + 1)
            for branch in range(count)
        ]
        return "".join(lines if count < 2 else map("({})".format, lines))

    opening = draw(st.sampled_from(["", "GM[1]", "GM[4]FF[4]CA[UTF-8]SZ[9]", "AB[ii]PL[B]"]))
    result = draw(st.sampled_from(["", "RE[B+R]", "RE[W+F]", "RE[黑胜]", "RE[Void]", "XH[a:b]"]))
    root = opening + result + remarks(ANYWHERE | st.just("AP")) + draw(st.sampled_from(["", "\n"]))
    return f"(;{root}{branches(0)})"


@settings(max_examples=300)
@given(trees())
def test_what_is_read_is_written_back(text):
    game = game_of(text)
    replayed = game.copy()
    for _ in game.moves:
        replayed.undo()
        assert set(replayed.comments) <= set(range(len(replayed.moves) + 1))
        assert replayed.result is None
    replayed = pickle.loads(pickle.dumps(replayed))
    for move in game.moves:
        replayed.play(move)
    for same in game, copy.deepcopy(game), pickle.loads(pickle.dumps(game)), replayed:
        assert tree_of(same.to_sgf()) == tree_of(text)
        assert game_of(same.to_sgf()) == game
        assert same.result == game.result


@settings(max_examples=300)
@given(trees(), st.randoms(use_true_random=True))
def test_whatever_is_changed_reads_back(text, rng):
    game = game_of(text.replace("W+F", "W+T"))
    for _ in range(rng.randrange(8)):
        number, words = len(game.moves), rng.choice(["", "new", "two\nlines]", ";B[aa", "a\tb"])
        match rng.randrange(4):
            case 0 if number:
                game.undo()
            case 1 if game.is_legal(point := (rng.choice([1, 3, 5]), number + 1)):
                game.play(point)
            case 2 if number and words:
                game.comments[rng.randint(1, number)] = words
            case 3 if words:
                game.headers[rng.choice(["PB", "C", "RE", "a", "PL"])] = words
            case _:
                game.headers.pop(rng.choice(["PB", "C", "RE", "a"]), None)
    assert game_of(game.to_sgf()) == game


def test_the_collected_samples_keep_their_trees(data):
    for path in (data / "records").glob("*.sgf"):
        text = path.read_text("latin-1")
        if text.isascii() and path.stem not in ("bad_game", "digit_prop", "ru_opening"):
            assert tree_of(game_of(text).to_sgf()) == tree_of(text), path.name


def test_only_what_the_caller_changed_differs():
    game = game_of(STUDY)
    assert game.comments == {1: "one", 2: "two", 3: "three"}
    game.headers["PB"], game.comments[2] = "Ann", "zwei"
    del game.comments[3]
    expected = STUDY.replace("two", "zwei").replace("C[three]", "").replace("RE[", "PB[Ann]RE[")
    assert tree_of(game.to_sgf()) == tree_of(expected)
    assert "RU[Soosyrv-8]" in game.to_sgf()
    assert game != game_of(STUDY.replace("RE[", "PB[Ann]RE["))


@pytest.mark.parametrize(
    ("moves", "rest", "comments"),
    [
        (["k11"], f"(;B[kk]C[other])({LEFT})", {3: "other"}),
        (["a1", "a2"], f"(;B[aa];W[ab])({LEFT})(;B[kk]C[other])", {}),
    ],
)
def test_another_way_makes_a_variation_that_keeps_the_result(moves, rest, comments):
    game = game_of(STUDY)
    game.comments[3] = "edited"
    game.undo()
    for move in moves:
        game.play(move)
    assert (game.result, game.comments) == (None, {1: "one", 2: "two"} | comments)
    assert tree_of(game.to_sgf()) == tree_of(f"(;;B[hh]C[one]BL[9];W[ii]C[two]{rest})")


def test_a_result_that_the_caller_declares_later_is_kept():
    game = game_of(STUDY)
    game.play("a1")
    game.headers["RE"] = "B+R"
    assert game_of(game.to_sgf()).result == game.result == Outcome("black", "declared")


def test_moves_that_share_a_node_are_parted_for_a_comment():
    game = game_of("(;C[root]B[hh]W[ii]PB[Ann])")
    game.comments = {1: "first"}
    assert tree_of(game.to_sgf()) == tree_of("(;C[root]PB[Ann];B[hh]C[first];W[ii])")


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        ("(;;B[hh]W[ii])", "(;;B[hh];W[ii])"),
        ("(;B[hh]W[ii]C[a])", "(;C[a];B[hh];W[ii])"),
        ("(;GM[4];SZ[9]RU[Renju]CA[gbk];B[hh])", "(;;;B[hh])"),
        ("(;GM[4];AB[aa]W[hh])", "(;;AB[aa];W[hh])"),
    ],
)
def test_what_other_programs_would_misread_is_written_as_valid_sgf(text, valid):
    game = game_of(text)
    theirs = pytest.importorskip("sgfmill.sgf").Sgf_game.from_string(game.to_sgf())
    assert (tree_of(game.to_sgf()), theirs.get_size()) == (tree_of(valid), game.size)
    assert game_of(game.to_sgf()) == game


@pytest.mark.parametrize(
    ("comments", "error"),
    [({2: "x"}, RecordError), ({0: "x"}, ValueError), ({"1": "x"}, TypeError), ({1: 1}, TypeError)],
)
def test_a_comment_that_cannot_be_written_is_an_error(comments, error):
    game = Game.from_pos("h8")
    game.comments = comments
    with pytest.raises(error, match="comment"):
        game.to_sgf()


def test_psq_keeps_its_times_and_title(tmp_path):
    def written(game):
        write_games(tmp_path / "a.psq", pickle.loads(pickle.dumps(game)))
        return (tmp_path / "a.psq").read_text()

    text = "Piskvorky 15x15, 11:11, 0\n8,8,120\n9,9,3400\nA.zip\nB.zip\n-1\n2,Renju\n"
    game = game_of(text)
    game.undo()
    assert written(game) == text.replace("9,9,3400\n", "").replace("2,R", "?,R")
    game.play(1, 1)
    assert written(game) == text.replace("9,9,3400", "1,1,0").replace("2,R", "?,R")
    game.undo()
    game.play(9, 9)
    assert written(game) == text
    game.headers["Engine1"] = "C.zip"
    assert written(game) == text.replace("A.zip", "C.zip")
