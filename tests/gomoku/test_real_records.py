"""Records as other programs write them, and ours as other programs read them."""

import json
import pickle
import re

import pytest

from queens_rs import Board, Game, Outcome, RecordError, read_games, write_games

MOVES = ";B[hh];W[ii];B[jj])"
POINTS = ((8, 8), (9, 9), (10, 10))
JUDGED = "Piskvorky 15x15, 11:11, 0\n8,8,0\nA.zip\nB.zip\n-1\n{},Renju\n"


@pytest.fixture
def written(tmp_path):
    def written(extension, game):
        write_games(tmp_path / f"game.{extension}", game)
        return (tmp_path / f"game.{extension}").read_text(encoding="utf-8")

    return written


def with_only_its_headers(game):
    fresh = Game()
    fresh.headers = game.headers
    return fresh


def test_the_collected_samples(data, round_trip):
    def pair(outcome):
        return outcome and [outcome.winner, outcome.reason]

    for name, case in json.loads((data / "records" / "expected.json").read_bytes()).items():
        errors = []
        games = read_games(data / "records" / name, **case.get("call", {}), on_error=errors.append)
        assert len(errors) == case.get("skipped", 0), name
        for game, expected in zip(games, case["games"], strict=True):
            stones = expected.get("set_up_black", []), expected.get("set_up_white", [])
            start = Board.from_stones(*stones, expected["size"], rule=expected["rule"])
            replayed = Game.from_board(start, expected.get("first", "black"))
            for point in expected["moves"]:
                replayed.play(*point)
            assert (game.start, game.board, game.moves) == (start, replayed.board, replayed.moves)
            assert game.turn == replayed.turn
            assert [pair(game.outcome), pair(game.result)] == [
                expected["outcome"],
                expected["result"],
            ]
            assert game.headers.items() >= expected.get("headers", {}).items()
        assert round_trip("sgf", games) == games


@pytest.mark.parametrize(
    ("text", "black", "white", "turn"),
    [
        ("(;AB[aa][ba]AW[ca]PL[W])", [(1, 1), (2, 1)], [(3, 1)], "white"),
        ("(;GM[4];AB[aa:bb];AE[aa][ab])", [(2, 1), (2, 2)], [], "black"),
        ("(;AB[aa];W[hh])", [(1, 1)], [], "white"),
        ("(;PL[W])", [], [], "white"),
        ("(;W[hh];B[ii])", [], [], "white"),
    ],
)
def test_positions(read, text, black, white, turn):
    (game,) = read(text)
    for _ in game.moves:
        game.undo()
    assert game == Game.from_board(Board.from_stones(black, white, 15), turn)


@pytest.mark.parametrize(
    ("text", "winner"),
    [
        *[
            (f"(;RE[{text}]{MOVES}", "black")
            for text in ("B+R", "b+", "Black+Time", "黑胜", "黑勝")
        ],
        (f"(;B[aa]RE[W+1];W[bb]{MOVES}", "white"),
        *[(f"(;RE[{text}]{MOVES}", None) for text in ("0", "Draw", "和棋")],
        *[(f"(;RE[{text}]{MOVES}", "white") for text in ("白胜", "白勝")],
        (JUDGED.format(0), None),
        (JUDGED.format(1), "black"),
        (JUDGED.format(2), "black"),
    ],
)
def test_a_declared_result(read, round_trip, text, winner):
    (game,) = read(text)
    result = Outcome(winner, "declared")
    assert (game.outcome, game.result) == (None, result)
    for same in game.copy(), pickle.loads(pickle.dumps(game)):
        assert same.result == result
    assert round_trip("psq", game)[0].result in (result, None)
    game.play(1, 15)
    assert game.result is round_trip("sgf", game)[0].result is None
    game.undo()
    assert game.result == result
    game.undo()
    assert game.result is round_trip("psq", game)[0].result is None


@pytest.mark.parametrize(
    "text", ["(;RE[?])", "(;RE[Void])", "Piskvorky 15x15, 8:8, 0\n8,8,0\n0,Standard\n"]
)
def test_no_result(read, text):
    assert read(text)[0].result is None


def test_engines_without_a_result_gain_none(round_trip):
    game = Game.from_pos("h8", rule="renju")
    game.headers = {"Engine1": "A", "Engine2": "B", "Tournament": "Renju"}
    assert round_trip("psq", game) == [game]


def test_an_unfinished_game_gains_no_result_with_its_engines(round_trip):
    (game,) = round_trip("psq", Game.from_pos("h8"))
    game.headers.update(Engine1="A", Engine2="B")
    assert game.result is round_trip("psq", game)[0].result is None


def test_other_programs_see_the_result(read, written):
    won = Game.from_pos("a1a2b1b2c1c2d1d2e1")
    assert "RE[B+]" in written("sgf", won)
    assert "RE[0]" in written("sgf", Game.from_pos("passpass"))
    assert "RE[B+]" in written("sgf", read(JUDGED.format(2)))
    assert "RE[" not in written("sgf", Game.from_pos("h8"))


@pytest.mark.parametrize(
    "text",
    [
        "i8a1j8a3h9a5h10a7h8",
        "(;RE[W+F];B[ih];W[aa];B[jh];W[ac];B[hi];W[ae];B[hj];W[ag];B[hh])",
        "Piskvorky 15x15, 0:0, 0\n9,8\n1,1\n10,8\n1,3\n8,9\n1,5\n8,10\n1,7\n8,8\n",
    ],
)
def test_a_last_forbidden_move_is_a_forfeit(read, round_trip, text):
    (game,) = read(text, rule="renju")
    assert (len(game.moves), game.outcome, game.headers) == (8, Outcome("white", "forfeit"), {})
    assert round_trip("psq", game)[0].outcome == round_trip("sgf", game)[0].outcome == game.outcome


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        *[
            (f"(;RU[{name}]{MOVES}", "renju")
            for name in ("Soosyrv-8", "Taraguchi-10", "RIF opening", "连珠", "五子棋连珠规则")
        ],
        (f"(;RU[五子棋]{MOVES}", "standard"),
        (f"(;RU[Free-style Gomoku]{MOVES}", "freestyle"),
        (f"(;RU[Swap2]{MOVES}", "standard"),
        (f"(;RU[Freestyle swap]{MOVES}", "freestyle"),
        (f"(;GM[4];RU[Yamaguchi]SZ[15]5A[aa][bb]{MOVES}", "renju"),
        (f"From a forum (;-) see below\n(;GM[4]{MOVES}\n(c) 2020 )\x1a", "standard"),
        (f"(SZ[15]{MOVES}", "standard"),
        (f"A game:\n(GM[4]C[see FIG[2]{MOVES}", "standard"),
        *[
            (text, "standard")
            for text in ("1. h8 i9 2. j10", "1.h8 i9\n2.j10", "1. h8\n2. i9\n3. j10")
        ],
        ("Piskvorky 15x15, 0:0, 0\n8, 8\n9,9\n10,10", "freestyle"),
    ],
)
def test_ordinary_files(read, text, rule):
    (game,) = read(text)
    assert (game.moves, game.rule) == (POINTS, rule)


@pytest.mark.parametrize("number", [2, 11])
def test_another_game_number_is_read_with_a_rule(read, round_trip, number):
    games = read(f"(;GM[{number}]RU[Japanese]{MOVES}", rule="renju")
    assert games == round_trip("sgf", games) == [Game.from_pos("h8i9j10", rule="renju")]


def test_passes_and_sizes(read):
    assert read("--t20--", size=20)[0].moves == (None, (20, 20), None)
    assert [game.size for game in read("(;B[aa])(;SZ[9])", size=20)] == [20, 9]


def test_bad_games_can_be_skipped(read):
    bad = ["(;B[aa];W[aa](;B[bb])(;B[cc]))", "(;SZ[x]C[(;])", "(;B[aa]?(;W[bb]))", ";W[aa])"]
    errors = []
    games = read(f"\n(;GM[4]{MOVES}\n".join([*bad, "(;B[a"]), on_error=errors.append)
    assert [game.moves for game in games] == [POINTS] * 4
    assert [re.search(r"line (\d+)", str(error))[1] for error in errors] == list("13579")
    assert len(read("h8h8\nh8\n?\nh9", on_error=errors.append)) == 2
    with pytest.raises(RecordError, match="not PSQ, SGF or pos"):
        read("<html>", on_error=errors.append)
    with pytest.raises(ZeroDivisionError):
        read("h8h8", on_error=lambda _: 1 / 0)


@pytest.mark.parametrize(
    ("root", "unclosed"),
    [
        ("GM[4]", ";B[aa];W[bb]"),
        ("GM[4]", ";B[aa](;W[bb])(;W[cc];B[dd](;W[ee])"),
        ("PB[Ann]", ""),
        ("", "B[aa];W[bb]"),
    ],
)
@pytest.mark.parametrize("bad_lines", [[1], [2, 3], [1, 4, 5]])
def test_a_game_without_its_parenthesis_costs_no_other(read, root, unclosed, bad_lines):
    good = f"(;{root};B[hh];W[ii](;B[jj])(;B[aa]))" if root else f"({MOVES}"
    lines = [f"(;{root}{unclosed}" if line in bad_lines else good for line in range(1, 8)]
    errors = []
    games = read("\n".join(lines), on_error=errors.append)
    assert [game.moves for game in games] == [POINTS] * (7 - len(bad_lines))
    assert [str(error).split(", ", 1)[1] for error in errors] == [
        f"line {line}, column 1: this game lacks its closing parenthesis" for line in bad_lines
    ]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (b"\xffRenLib\xff\x03\x00" + b"\xff" * 10 + b"\x78\x00(;x[", "RenLib"),
        (
            '<?xml version="1.0"?>\n<database><player name="Jäärats (;a[)"/>'.encode("cp1252"),
            "RenjuNet",
        ),
    ],
)
def test_a_format_that_we_do_not_read_is_named(read, content, name):
    with pytest.raises(RecordError, match=f"this is a {name}") as caught:
        read(content, on_error=print)
    assert "encoding" not in str(caught.value)


def test_no_header_is_lost(read, written):
    (game,) = read("(;TR[aa][bb]LB[cc:x, y]LB[dd:z]C[aa, bb];PB[Ann];B[hh]PB[Ann]PW[Bo]C[move])")
    assert game.headers == {
        "TR": "aa, bb",
        "LB": "cc:x, y, dd:z",
        "C": "aa, bb",
        "PB": "Ann",
        "PW": "Bo",
    }
    assert "TR[aa][bb]LB[cc:x, y][dd:z]C[aa, bb]" in written("sgf", with_only_its_headers(game))


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju"])
def test_piskvork_sees_two_people_and_no_engine(written, rule):
    """It takes numbers while it can, and then the rest of that line and the next as paths."""
    text = written("psq", Game.from_pos("h8i9", rule=rule))
    moves = re.match(r"Piskvorky 15x15, 0:0, 0\n8,8,0\n9,9,0\s*(-?\d+,?)?", text)
    assert not any(text[moves.end() :].split("\n")[:2])


@pytest.mark.parametrize("names", ["Gm Sz Ru Ab", "gM sZ rU aB", "GaMe SiZe RUles AddBlack"])
def test_names_in_mixed_case(read, names):
    (game,) = read("(;{}[4]{}[19]{}[renju]{}[aa];B[hh])".format(*names.split()))
    assert (game.start, game.headers) == (Board.from_stones(["a1"], [], 19, rule="renju"), {})


@pytest.mark.parametrize(
    "text",
    [
        "h8\ni9\ng7\n",
        "h8\r\ni9\r\ng7\r\n",
        "H8\nI9\nG7\n",
        "h8\ni9\ng7",
        "h8\n\ni9\ng7\n",
        "\ufeffh8\ni9\ng7\n",
    ],
)
def test_a_move_on_each_line_is_one_game(read, text):
    assert read(text) == [Game.from_pos("h8i9g7")]


@pytest.mark.parametrize("lines", ["h8", "h8 h8", "h8 i9 pass", "h8 i9g7"])
def test_games_of_one_move_stay_apart(round_trip, lines):
    games = [Game.from_pos(line) for line in lines.split()]
    assert round_trip("pos", games) == games


@pytest.mark.parametrize("line", ["7;7;0", "7 7 0", "7\t7", "7.7.0", "７，７，０", "(7|7)"])
def test_numbers_are_never_an_engine(read, line):
    with pytest.raises(RecordError, match="line 3, column 1: expected x,y,milliseconds"):
        read(f"Piskvorky 15x15, 0:0, 0\n8,8,0\n{line}\n{line}\n")


def test_the_move_that_forfeits_is_written_as_it_was_played(read, written, round_trip):
    (game,) = read("i8a1j8a3h9a5h10a7h8", rule="renju")
    for same in game, game.copy(), pickle.loads(pickle.dumps(game)), *round_trip("sgf", game):
        assert "\n1,7,0\n8,8,0\n-1\n" in written("psq", same)
    assert written("sgf", game).endswith(";W[ag];B[hh])\n")
    game.undo()
    assert "8,8" not in written("psq", game)
    (game,) = read("Piskvorky 15x15, 0:0, 0\n8,8,0\n9,9,0\n9,9,0\n")
    assert written("psq", pickle.loads(pickle.dumps(game))).endswith("\n9,9,0\n9,9,0\n")


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n", "\n\r"])
def test_text_as_the_specification_has_it(read, end):
    text = "a\\\nb\nc\td\\\te\\:f\n\ng".replace("\n", end)
    (game,) = read(f"(;C[{text}]GC[{text}]PB[{text}]B[h\\{end}h])")
    formatted = "ab\nc d e:f\n\ng"
    assert game.headers == {"C": formatted, "GC": formatted, "PB": "ab c d e:f  g"}


def test_a_composed_value_keeps_its_escapes(read, written):
    (game,) = read("(;LB[aa:1\\:0][bb:x]SQ[aa:bb][dd]C[a:b:c])")
    assert "LB[aa:1\\:0][bb:x]SQ[aa:bb][dd]C[a:b:c]" in written("sgf", with_only_its_headers(game))
