"""Every game's opening and every move ends up in a game, in a variation or in an error."""

import os
import random
import re

import pytest

from queens_rs import Game, RecordError

NEXT = "(;GM[4]SZ[15];B[aa];W[bb])"
REMARKS = ["", "good :)", "(or ;W[aa\\])", "a\\\\", "two\nlines", "Ann [1d\\]", "sad :-[", "张三"]
# Set it higher for a long run.
TRIALS = int(os.environ.get("QUEENS_RS_TRIALS", "1500"))


def read_on(read, content, **options):
    """The moves of the games that can be read, and the errors."""
    errors = []
    games = read(content, on_error=errors.append, **options)
    moves = ["".join(f"{chr(96 + x)}{y}" for x, y in filter(None, game.moves)) for game in games]
    return moves, [str(error).split(", ", 1)[1] for error in errors]


@pytest.mark.parametrize(
    ("damaged", "error"),
    [
        ("(;GM[4]SZ[15];B[hh];W[ii]C[White must de", "column 27: this value lacks its closing"),
        ("(;GM[4]SZ[15]C[About th", "column 15: this value lacks"),
        ("(;GM[4]SZ[15];B[hh];W[ii]C[hmm;B[jj])", "column 27: this value lacks"),
        ("(;gm[4];b[hh]c[hmm; w [jj])", "column 15: this value lacks"),
        ("(;GM[4];C[hmmB[jj])", "column 10: this value lacks"),
        ("(;GM[4];B[hh](;W[aa])(;W[bb]C[end))", "column 30: this value lacks"),
        ("(;GM[4];B[hh]C[a\\", "column 15: this value lacks"),
        ("(;GM[4];B[hh]", "column 1: this game lacks its closing parenthesis"),
        ("(", "column 1: this game lacks"),
        ("(;GM[4];B[hh];GM[4];W[ii])", "column 15: GM opens a game, so two have run together"),
        ("(;SZ[15];SZ[15];B[hh])", "column 10: SZ opens a game"),
        (";GM[4]SZ[15])", "column 1: unexpected move or opening"),
        ("see (B[hh])", "column 6: unexpected move or opening"),
        ("see ;c[good]b[hh]", "column 13: unexpected move"),
        ("h8 i9 g7\n", "column 1: unexpected move"),
    ],
)
def test_damage_is_an_error_and_the_next_game_is_read(read, damaged, error):
    games, (said,) = read_on(read, damaged + NEXT)
    assert (games, said.startswith("line 1, " + error)) == (["a1b2"], True), said
    with pytest.raises(RecordError):
        read(damaged + NEXT)


def test_parentheses_that_balance_by_chance(read):
    games, errors = read_on(read, "(;GM[4];B[hh];W[ii]" + NEXT + ")")
    assert (games, len(errors)) == (["a1b2"], 1)


@pytest.mark.parametrize("joint", ["", "\n"])
@pytest.mark.parametrize("start", ["GM[4]SZ[15]", "GM[4]FF[4]CA[UTF-8]SZ[15]RU[Standard]"])
def test_a_cut_at_any_byte(read, start, joint):
    game = f"(;{start}C[About (this) game]\n;B[hh]C[see ;W[ii\\]](;W[ii]C[好])(;W[jj]))"
    for cut in range(1, len(game)):
        games, errors = read_on(read, game[:cut] + joint + NEXT)
        assert (games, bool(errors)) == (["a1b2"], True), game[:cut]


def test_a_name_that_was_escaped_byte_by_byte(read):
    content = "(;GM[4]PB[山本能\\];B[hh];W[ii])".encode("shift_jis") + NEXT.encode()
    games, (error,) = read_on(read, content, encoding="shift_jis")
    assert (games, error.startswith("line 1, column 10: this value lacks")) == (["a1b2"], True)


def test_a_game_of_another_format_is_not_skipped(read):
    psq = "Piskvorky 15x15, 0:0, 0\n8,8,0\n"
    assert len(read_on(read, f"{NEXT}\n{psq}")[1]) == 1
    assert read_on(read, f"{psq}(;GM[4]\n;B[hh])")[0] == []


@pytest.mark.parametrize(
    "comment",
    [
        "try ;B[jj\\]",
        "(;GM[4\\];B[aa\\])",
        "sad :-[",
        "see [1",
        "x[i",
        "see FIG[2",
        "WEB[ok",
        "a;b[i",
        "grade B[^_",
    ],
)
def test_a_comment_may_quote(read, comment):
    assert read_on(read, f"(;GM[4]C[{comment}];B[hh]C[{comment}])") == (["h8"], [])


@pytest.mark.parametrize("text", ["x;B[jj", "(;GM[4", "a\\;W[", "PB[;B[x]", "A[1\n"])
@pytest.mark.parametrize("name", ["C", "PB", "Event"])
def test_what_we_write_never_looks_damaged(tmp_path, read, round_trip, name, text):
    game = Game.from_pos("h8")
    game.headers[name] = text
    assert round_trip("sgf", [game, game]) == [game, game]
    # Nor does it once another program has laid it out in its own way.
    rearranged = (tmp_path / "games.sgf").read_text().replace("GM[4]FF[4]", "FF[4]GM[4]")
    assert [game.to_pos() for game in read(rearranged)] == ["h8", "h8"]


def random_game(rng, number):
    """Its text and its moves. The first move is at its `number`, so no two games are alike."""
    points = [(number, 0), *rng.sample([(x, y) for x in range(9) for y in (2, 4, 7)], 3)]
    points = points[: rng.randint(1, 4)]

    def remark(name):
        return rng.choice(["", f"{name}[{rng.choice(REMARKS)}]"])

    root = ["GM[4]", "SZ[15]", rng.choice(["", "CA[UTF-8]"]), remark("PB"), remark("C")]
    rng.shuffle(root)
    nodes = []
    for colour, (x, y) in zip("BWBW", points, strict=False):
        parts = [f"{colour}[{chr(97 + x)}{chr(97 + y)}]", remark("C")]
        nodes.append(rng.choice(["", "\n"]) + ";" + "".join(rng.sample(parts, 2)))
    if len(nodes) > 1 and rng.random() < 0.3:
        nodes[-1] = f"({nodes[-1]})(;{'WB'[len(nodes) % 2]}[oo])"
    return f"(;{''.join(root)}{''.join(nodes)})", "".join(
        f"{chr(97 + x)}{y + 1}" for x, y in points
    )


def random_file(rng, first_number):
    """Its text, and for each game its moves and the range of its text."""
    content, games = "", []
    for number in range(first_number, first_number + rng.randint(2, 4)):
        text, moves = random_game(rng, number)
        games.append((moves, range(len(content), len(content + text))))
        content += text + rng.choice(["", "\n", "\r\n"])
    return content, games


def damaged_file(rng):
    """Its text, and the moves of the games that the damage did not touch."""
    content, games = random_file(rng, 0)
    start = rng.randrange(1, len(content))
    stop = min(start + rng.choice([1, 1, 2, 5, 40]), len(content))
    kind, appended = rng.choice(["cut", "delete", "double", "join"]), []
    if kind == "delete":
        content = content[:start] + content[stop:]
    elif kind == "double":
        content = content[:stop] + content[start:]
    else:
        other, appended = random_file(rng, 5) if kind == "join" else ("", [])
        content, stop = content[:start] + other, len(content)
    whole = [moves for moves, span in games if span.stop <= start or stop <= span.start]
    return content, whole + [moves for moves, _ in appended]


def test_an_untouched_game_comes_back_whole_or_is_covered_by_an_error(read):
    rng, untouched, returned = random.Random(1), 0, 0
    for _ in range(TRIALS):
        content, expected = damaged_file(rng)
        try:
            games, errors = read_on(read, content)
        except RecordError as error:
            games, errors = [], [str(error).split(", ", 1)[1]]
        assert errors or set(expected) <= set(games), content
        assert all(re.match(r"line \d+, column \d+: ", error) for error in errors)
        untouched += len(expected)
        returned += len(set(expected) & set(games))
    # An error seldom costs more than its own game.
    assert returned > 0.9 * untouched, (returned, untouched)
