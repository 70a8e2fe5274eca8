import csv
import os
import stat

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games import games, set_up_games
from processes import HAS_THREADS, posix_only
from queens_rs import Board, Game, Outcome, RecordError, Rule, read_games, write_games
from queens_rs._files import keep_a_copy

# Every example overwrites the same scratch file.
shares_a_file = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])

MOVES = ((8, 8), (9, 10), (15, 1))
SAMPLES = {
    "psq": "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,10,120\n15,1,7\n黑方.zip\n白方.zip\n-1\n2,Renju\n",
    "sgf": "(;GM[4]FF[4]SZ[15]RU[Renju]\nPB[黑方]PW[白方]\n;B[hh];W[ij]\n;B[oa])\n",
    "pos": "h8i10o1\n",
}


def test_published_tournament_games(data, round_trip, tmp_path):
    with open(data / "games" / "results.tsv", newline="") as file:
        results = list(csv.DictReader(file, delimiter="\t"))
    assert len(results) == 143
    for expected in results:
        (game,) = read_games(original := data / "games" / expected["file"])
        outcome = game.outcome
        assert expected == {
            "file": expected["file"],
            "rule": game.board.rule.value,
            "size": str(game.board.size),
            "moves": str(len(game.moves)),
            "ending": outcome.reason if outcome else "open",
            "winner": outcome.winner.value if outcome and outcome.winner else "-",
        }
        assert game.result is not None
        assert round_trip("psq", [game]) == round_trip("sgf", [game]) == [game]
        texts = (path.read_bytes().split() for path in (tmp_path / "games.psq", original))
        assert next(texts) == next(texts)


def test_headers_and_rules(read):
    (psq,), (sgf,), (pos,) = map(read, SAMPLES.values())
    assert psq.moves == sgf.moves == pos.moves == MOVES
    assert [game.board.rule for game in (psq, sgf, pos)] == [Rule.RENJU, Rule.RENJU, Rule.STANDARD]
    assert sgf.headers == {"PB": "黑方", "PW": "白方"}
    assert psq.headers == {
        "Engine1": "黑方.zip",
        "Engine2": "白方.zip",
        "ErrorCode": "-1",
        "ResultDigit": "2",
        "Tournament": "Renju",
    }
    for text in *SAMPLES.values(), "(;RU[Japanese])":
        assert read(text, rule="caro")[0].board.rule is Rule.CARO
    assert read("Piskvorky 20x20, 1:1, 0\n1,1,0")[0].board.rule is Rule.FREESTYLE


@pytest.mark.parametrize("text", SAMPLES.values(), ids=SAMPLES)
def test_files_as_people_have_them(read, text):
    variants = [text.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-32")]
    variants += [text.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", "\n\n", " \t\n")]
    variants += [text.rstrip(), "\n \n  " + text, ("\ufeff" + text).encode("utf-16-be")]
    clean = read(text)
    for variant in variants:
        assert read(variant) == clean, variant
    (shouted,) = read(text.upper())
    assert (shouted.moves, shouted.board) == (MOVES, clean[0].board)


def test_sgf_as_real_files_have_it(read):
    first, second, third = read(
        " (;GM[1];;B[aa]C[a \\] (;W[bb\\])](;W[];B[cd](;W[ee])(;W[ff]))(;W[gg]))"
        "\n(;GaMe[5]SiZe[30:30]C[soft\\\nbreak]B[Aa];W[tt])(;RE[W+R];B[tt])"
    )
    assert (first.board.size, first.moves) == (15, ((1, 1), None, (3, 4), (5, 5)))
    assert (second.moves, second.headers) == (((27, 1), (20, 20)), {"C": "softbreak"})
    assert (third.moves, third.outcome, third.headers) == ((None,), None, {"RE": "W+R"})


def test_a_forfeit_survives_and_can_be_undone(read, round_trip):
    (game,) = read("Piskvorky 15x15, 1:1, 0\n8,8,0\n9,9,0\n8,8,0\n")
    assert (len(game.moves), game.outcome) == (2, Outcome("white", "forfeit"))
    assert round_trip("psq", game) == round_trip("sgf", game) == [game]
    game.undo()
    assert game == Game.from_pos("h8", rule="freestyle")


TITLE = "Piskvorky 15x15, 1:1, 0\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (" \n", "line 1, column 1: the file is empty"),
        ("Dear reader", "line 1, column 1: not PSQ, SGF or pos"),
        (b"\x89PNG\xff\xff", "line 1, column 1: the text is not utf-8.* encoding="),
        ("h8".encode("utf-16")[:-1], "line 1, column 2: the text is not utf-16"),
        ("int main() { for (;;); }", "line 1, column 1: not PSQ, SGF or pos"),
        ("-- notes --", "line 1, column 1: not PSQ, SGF or pos"),
        ("h8\n\nh8i", "line 3, column 3: expected a move"),
        ("h8h8", r"line 1, column 3: \(8, 8\) is taken"),
        ("h8p1", "line 1, column 3: .* off the board"),
        ("h99999999999", "line 1, column 1: not PSQ"),
        ("a1a2b1b2c1c2d1d2e1e2", "line 1, column 19: the game is over"),
        ("Piskvorky 15x1", "line 1, column 1: expected a title"),
        ("Piskvorky 15x20, 1:1, 0", "line 1, column 1: .* not square"),
        ("Piskvorky 9999x9999, 1:1, 0", "line 1, column 1: size must be"),
        (TITLE + "8,8,0\n8,8,0\n9,9,0", "line 3, column 1: .* taken"),
        (TITLE + "0,8,0", "line 2, column 1: .* off the board"),
        *[
            (TITLE + "8,8,0\n" + cut, "line 3, ")
            for cut in ("9", "9,", "9,1", "9,1,", "9,x,0", "a")
        ],
        (TITLE + "8,8,0\na\nb\n9,9,0", "line 5, column 1: expected"),
        (TITLE + "8,8,0\n" + TITLE, "line 3, column 1: expected"),
        ("(;B[hh]", "line 1, column 8: .* truncated"),
        ("(;B[hh];W[i", "line 1, column 10: .* truncated"),
        ("(;B[hh](;W[aa])(;W[bb]", "line 1, column 23: .* truncated"),
        ("(;B[hh]) (", "line 1, column 11: .* truncated"),
        ("(;B[hh]) and (;SZ", "line 1, column 18: .* no value"),
        ("(;B[hh]);W[aa]", "line 1, column 9: unexpected"),
        ("()", "line 1, column 1: not PSQ"),
        ("(;B)", "line 1, column 4: .* no value"),
        ("(;B[hh]\n;B[aa])", "line 2, column 2: black moves out of turn"),
        ("(;B[hh];W[hh])", "line 1, column 9: .* taken"),
        ("(;B[hh][aa])", "line 1, column 3: expected a point"),
        ("(;B[zz])", "line 1, column 3: .* off the board"),
        ("(;B[aa];AB[hh])", "line 1, column 9: set-up stones"),
        ("(;AB[hh]AW[hh])", "line 1, column 9: .* taken"),
        ("(;AB[aa:ea]AW[ab:eb])", "line 1, column 1: both"),
        ("(;GM[3])", "line 1, column 3: .* not a five-in-a-row.* rule="),
        ("1. h8 i9 3. g7 j8 3. a1 9. a2", "line 1, column 25: the number 9 does not follow"),
        ("h8\ni9\nh8", "line 3, column 1: .* taken"),
        ("(;SZ[15:9])", "line 1, column 3: SZ must be"),
        ("(;SZ[15]SZ[9])", "line 1, column 9: .* contradicts"),
        *[
            (f"(;RU[{name}])", "line 1, column 3: unknown rule")
            for name in ("Japanese", "Ninuki Renju", "Carousel", "Renju caro", "opening")
        ],
        ("(;B[hh];W[ii](;B[aa]);B[jj])", "line 1, column 22: a node may not follow a variation"),
        (
            "(;RU[renju];B[ih];W[];B[jh];W[];B[hi];W[];B[hj];W[];B[hh];W[aa])",
            "line 1, .* forbidden",
        ),
        pytest.param("(;" * 10_001, "line 1, .* 10000 deep", id="nested"),
        pytest.param("(;" + "C[]" * 1001 + ")", "line 1, .* 1000 properties", id="crowded"),
        pytest.param("(;SZ[52])" * 83_300, "game 83211: .* 1000000 games", id="numerous"),
    ],
)
def test_errors_name_the_file_the_place_and_the_cause(read, content, message):
    with pytest.raises(RecordError, match=r"record\.txt, " + message):
        read(content)


def test_large_records_below_the_limits(read):
    assert len(read("(;" * 10_000 + "B[hh]" + ")" * 10_000)[0].moves) == 1
    assert len(read("(" + ";" * 10**6 + "B[hh])")[0].moves) == 1
    assert len(read(SAMPLES["sgf"] * 5000)) == 5000


@shares_a_file
@given(
    st.lists(
        games(sizes=(1, 7, 20, 52), with_headers=True) | set_up_games(), min_size=1, max_size=2
    )
)
def test_sgf_keeps_everything(round_trip, games):
    assert round_trip("SGF", iter(games)) == games


@shares_a_file
@given(games(sizes=(1, 7, 60), passes=False), st.data())
def test_psq_keeps_the_game_whatever_its_headers(round_trip, game, data):
    names = st.sampled_from(["Engine1", "Engine2", "ErrorCode", "ResultDigit", "Tournament"])
    values = st.text(max_size=3) | st.sampled_from(["1", "Caro", "a\n1,1,0", "2,2,0", "a]\\"])
    game.headers = data.draw(st.dictionaries(names, values))
    (back,) = round_trip("psq", [game])
    assert (back.moves, back.board, back.outcome) == (game.moves, game.board, game.outcome)
    assert back.result in (game.result, None)
    for name in back.headers.keys() - {"ResultDigit", "Tournament"}:
        assert back.headers[name] == game.headers[name]


@shares_a_file
@given(st.lists(games(sizes=[15], rules=["standard"]), min_size=1, max_size=2))
def test_pos_keeps_the_moves(round_trip, games):
    assert round_trip("pos", games) == games == [Game.from_pos(game.to_pos()) for game in games]


@settings(shares_a_file, max_examples=600)
@given(st.sampled_from(list(SAMPLES.values())), st.randoms(use_true_random=True))
def test_a_mangled_record_is_a_game_or_a_record_error(read, text, rng):
    content = bytearray(text.encode(rng.choice(["utf-8", "utf-8", "gbk", "utf-16"])))
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(content) + 1)
        noise = rng.choices(b"()[];\\,:x-019ahzBW \n\0\x81\xe9\xff", k=rng.randrange(3))
        content[start : start + rng.choice([0, 1, 1, 5, 999])] = noise
    try:
        results = read(bytes(content))
    except RecordError as error:
        results = [error]
    assert results
    assert all(isinstance(result, Game) or "record.txt, " in str(result) for result in results)


@pytest.mark.parametrize(
    ("extension", "games", "message"),
    [
        ("psq", [Game.from_pos("pass")], "game 1: .* a pass"),
        ("psq", [Game(), Game()], "game 2: .* one game"),
        ("sgf", [Game(), Game(53)], "game 2: .* over 52"),
        ("sgf", [Game(15, 4)], "max_count"),
        ("pos", [Game.from_pos("a1", 9)], "a size"),
        ("pos", [Game.from_pos("a1", rule="caro")], "a rule"),
        ("pos", [Game()], "without moves"),
        ("psq", [Game.from_board(Board(), "white")], "starting position"),
        (
            "pos",
            [Game.from_board(Board.from_stones([(1, 1)], [], 15), "white")],
            "starting position",
        ),
        ("sgf", [Game(52)] * 83_211, "game 83211: .* 1000000 games"),
        ("sgf", [], "at least one game"),
        ("txt", [Game()], "extension"),
    ],
)
def test_what_a_format_cannot_hold_leaves_the_old_file(tmp_path, extension, games, message):
    path = tmp_path / f"old.{extension}"
    path.write_text("precious")
    with pytest.raises(RecordError, match=message):
        write_games(path, games)
    assert path.read_text() == "precious"


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path, odd = tmp_path / "old.sgf", Game()
    path.write_text("precious")
    odd.headers["Round"] = 3
    for item in odd, "h8":
        with pytest.raises(TypeError):
            write_games(path, [item])
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"No space.*old\.sgf"):
        write_games(path, [Game()])
    assert (path.read_text(), os.listdir(tmp_path)) == ("precious", ["old.sgf"])


@posix_only
def test_writing_keeps_links_and_permissions(tmp_path):
    real, link = tmp_path / "real.sgf", tmp_path / "link.sgf"
    real.touch(0o600)
    link.symlink_to(real)
    write_games(link, Game())
    assert (read_games(real), stat.S_IMODE(real.stat().st_mode)) == ([Game()], 0o600)


@pytest.mark.skipif(getattr(os, "geteuid", lambda: 1)() or not HAS_THREADS, reason="needs root")
def test_a_file_and_its_copy_stay_their_owners(tmp_path):
    (path := tmp_path / "theirs.sgf").touch(0o640)
    os.chown(path, 1234, 5678)
    write_games(path, Game())
    for status in map(os.stat, [path, keep_a_copy(str(path))]):
        assert (status.st_uid, status.st_gid, stat.S_IMODE(status.st_mode)) == (1234, 5678, 0o640)


def test_a_failed_copy_leaves_nothing_and_names_its_file(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "old.sgf").write_text("precious")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"No space.*old\.sgf\.bak"):
        keep_a_copy(str(path))
    assert os.listdir(tmp_path) == ["old.sgf"]


def test_pos_text():
    assert Game.from_pos(" H8 pass\nz26 ", 30).to_pos() == "h8passz26"
    assert ((game := Game.from_pos("H10")).moves, game.to_pos()) == (((8, 10),), "h10")
    with pytest.raises(RecordError, match="column 3: expected a move"):
        Game.from_pos("h8?")
    game = Game(30)
    game.play(27, 1)
    with pytest.raises(ValueError, match="26 columns"):
        game.to_pos()
