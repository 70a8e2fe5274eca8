"""The command line, as a subprocess."""

import errno
import io
import json
import os
import re
import signal
import subprocess
import sys
import sysconfig
import time
from importlib.util import find_spec
from subprocess import PIPE

import pytest

import queens_rs
import reference
from commands import BLACK_WINS, BLUNDER, Terminal, cli
from processes import ENVIRONMENT, PATIENCE, linux_only, posix_only, start
from queens_rs import Game, _cli, read_games, write_games

LEVEL_UNTIL_A_BLUNDER = "h8h9i8i9g7j9a1k9g9l9"

pytestmark = pytest.mark.usefixtures("in_scratch")


def test_the_installed_script_and_help():
    script = os.path.join(sysconfig.get_path("scripts"), "queens-rs")
    version = subprocess.check_output([script, "--version"], text=True)
    assert version == f"queens-rs {queens_rs.__version__}\n"
    for command in "", "list", "count", "solve", "play", "replay", "analyse", "review":
        assert f"examples:\n  queens-rs {command}" in cli(f"{command} --help")


def test_list():
    assert cli("list 4") == "\n".join(map(reference.board_text, reference.queens(4)))
    lines = cli("list 8 --unique --json").splitlines()
    assert [tuple(json.loads(line)) for line in lines] == reference.unique(8)
    assert len(cli("list 24 --limit 3 --json").splitlines()) == 3
    assert cli("list 4 --fixed 0,2 --json") == "[2, 0, 3, 1]\n"
    assert cli("list 4 --limit 0") == ""


def test_list_ends_quietly_when_its_reader_does():
    with start("-m", "queens_rs", "list", "20", stdout=PIPE, stderr=PIPE) as process:
        assert process.stdout.readline().startswith("X   .")
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (0, "")


def test_count():
    assert cli("count 14 --threads 2") == "365596\n"
    assert cli("count 3") == "0\n"
    assert cli("count 8 --unique --checkpoint 8.json") == "12\n"
    assert "another problem" in cli("count 9 --checkpoint 8.json", code=2)
    expected = reference.constrained(8, [(0, 3)], [(1, 1), (1, 5), (2, 7)])
    assert cli("count 8 --fixed 0,3 --blocked 1,1 1,5 --blocked 2,7") == f"{len(expected)}\n"


def test_count_on_dask(dask_client):
    assert cli(f"count 15 --scheduler {dask_client.scheduler.address}") == "2279184\n"


@posix_only
def test_count_draws_a_bar_on_a_terminal():
    terminal = Terminal("count 14")
    assert "100%" in terminal.expect("365596")
    assert terminal.close() == 0


def test_solve(tmp_path):
    assert cli("solve 4 --blocked 0,1 --svg a.svg") == reference.board_text((2, 0, 3, 1))
    assert (tmp_path / "a.svg").read_text() == queens_rs.to_svg((2, 0, 3, 1), blocked=[(0, 1)])
    assert tuple(json.loads(cli("solve 70000 --seed -5"))) == queens_rs.solve(70000, seed=-5)


def test_no_solution_and_a_timeout_have_their_own_codes():
    for arguments in "solve 3", "solve 8 --fixed 0,0 1,1", "list 3":
        assert "no solution" in cli(arguments, code=1)
    assert "timed out" in cli("solve 10000000 --seed 1 --timeout 0", code=124)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "COMMAND"),
        ("dance", "invalid choice"),
        ("list eight", "invalid int"),
        ("list 8 --limit -1", "whole number"),
        ("count 33", "32 rows"),
        ("count 8 --threads 0", "threads"),
        ("count 8 --fixed 8,0", "off the board"),
        ("count 8 --fixed 8", "ROW,COL"),
        ("count 8 --unique --fixed 0,0", "unique"),
        ("solve 8 --timeout -1", "timeout"),
        ("solve 8 --svg missing/a.svg", "No such file"),
        ("solve 300 --svg a.svg", "too large"),
        ("play --size 0", "size"),
        ("play --rule go", "invalid choice"),
        ("play --resume missing.sgf", "missing.sgf: No such file"),
        ("play --level 2", "need --computer"),
        ("play --computer --level 5.1", "from 1 to 5"),
        ("play --computer --level nan", "from 1 to 5"),
        ("play --computer --size 33", "at most 32"),
        ("analyse h8h8", "taken"),
        ("analyse missing.sgf", "No such file"),
        ("analyse a.sgf b.sgf", "one file, or moves"),
        ("analyse h8 --fours --top 2", "not allowed"),
        ("analyse h8 --fours --nodes 9", "not by --nodes"),
        ("review h8 --nodes 0", "1 or more"),
        ("replay .", ".: "),
    ],
)
def test_bad_usage(arguments, message):
    assert message in cli(arguments, code=2)


def test_a_bad_scheduler_is_named_or_else_the_missing_library():
    message = "nonsense" if find_spec("distributed") else "pip install distributed"
    assert message in cli("count 8 --scheduler nonsense://", code=2)


@linux_only
def test_a_full_disk_is_one_line():
    with (
        open("/dev/full", "w") as full,
        start("-m", "queens_rs", "count", "8", stdout=full, stderr=PIPE) as process,
    ):
        assert process.wait(PATIENCE) == 2
        assert process.stderr.read() == "queens-rs: [Errno 28] No space left on device\n"


@linux_only
@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("count 8 2>&-", "92\n0"),
        ("count 33 2>&-", "2"),
        ("count 33 2>/dev/full", "2"),
        ("solve 3 2>/dev/full", "1"),
        ("solve 8 --svg a.svg >&- && ls", "a.svg\n0"),
        ("solve 100 --svg a.svg | true; ls", "a.svg\n0"),
    ],
)
def test_closed_and_full_streams(command, output):
    line = f"{sys.executable} -m queens_rs {command}; echo $?"
    assert subprocess.check_output(line, shell=True, text=True, env=ENVIRONMENT) == output + "\n"


def test_a_closed_pipe_as_windows_reports_it(monkeypatch, capsys):
    class ClosedPipe(io.StringIO):
        def write(self, _text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "argv", ["queens-rs", "list", "8"])
    monkeypatch.setattr(sys, "stdout", ClosedPipe())
    assert (_cli.main(), capsys.readouterr().err) == (0, "")


@posix_only
def test_ctrl_c(tmp_path):
    with start("-m", "queens_rs", "count", "24", "--checkpoint", "c", stderr=PIPE) as process:
        while not (tmp_path / "c").exists() and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert (process.wait(PATIENCE), process.stderr.read()) == (130, "\n")


def test_analyse():
    write_games("a.sgf", Game.from_pos("b1a5c1c5d1e5"))
    for source in "a.sgf", "b1a5c1c5d1e5":
        assert cli(f"analyse {source} --seconds 0.1").splitlines()[-4:-2] == [
            "Best move for Black: e1",
            "Score: wins in 3 moves",
        ]
    assert cli("analyse h8 --seconds 0.1").endswith("Forced win: none by fours and threes\n")
    assert cli("analyse a1a2b1b2c1c2d1d2e1").endswith("Black wins\n")


@pytest.mark.parametrize("seconds", [0.002, 0.5])
@pytest.mark.parametrize("top", ["", "--top 2"])
def test_analyse_has_one_verdict(seconds, top):
    screen = cli(f"analyse e10g11h10e9j10h9h8j9i8g8i7h7 --rule renju --seconds {seconds} {top}")
    is_won = "Score: wins" in screen
    assert screen.endswith("for Black, as in the line\n" if is_won else "none found in time\n")
    assert ("Chance of winning for Black: 100%" in screen) == is_won


def test_analyse_a_move_of_a_finished_game():
    assert "--move N" in cli(f"analyse {BLUNDER}")
    lines = cli(f"analyse {BLUNDER} --move 6 --top 3 --seconds 0.1").splitlines()
    assert lines[-9] == "Move 6 was a1"
    assert {line.split()[1] for line in lines[-8:-6]} == {"g8", "k8"}
    assert re.match(r" 3\. \w+ +0%  loses in 4 moves", lines[-6])
    assert lines[-4] == f"Best move for White: {lines[-8].split()[1]}"
    for option in "--move 0", "--move 10", "--top 0":
        cli(f"analyse {BLUNDER} {option}", code=2)


def test_review():
    write_games("a.sgf", Game.from_pos(LEVEL_UNTIL_A_BLUNDER))
    for source in "a.sgf", LEVEL_UNTIL_A_BLUNDER:
        lines = cli(f"review {source} --seconds 0.02").splitlines()
        assert re.fullmatch(r"   7 Black a1   ░{10}   0%  mistake: \w+ was better .*", lines[7])
        assert lines[10:12] == ["  10 White l9   ░░░░░░░░░░   0%", "White wins"]
        assert lines[12].startswith("Move 7, Black's a1, lost the game: ")
    assert cli("review h8i9 --seconds 0.02").endswith("Unfinished: Black to move\n")
    assert cli("review h8", env=ENVIRONMENT | {"PYTHONIOENCODING": "ascii"}).count("#") > 3


def test_a_review_repeats_itself_and_marks_the_moves_that_it_blames():
    assert cli("review h8i9i8g8") == cli("review h8i9i8g8 --nodes 200000")
    small_errors = 0
    for seed in range(8):
        game = Game.from_pos("h8i9")
        while not game.play(game.best_move(level=3.6, seed=seed)):
            pass
        screen = cli(f"review {game.to_pos()} --nodes 300")
        for number in map(int, re.findall(r"^Move (\d+),", screen, re.MULTILINE)):
            assert "mistake" in screen.splitlines()[number]
            row = game.review(nodes=300)[number - 1]
            small_errors += row.before - row.after < 0.15
    assert small_errors


@pytest.mark.parametrize(
    "command", ["analyse --nodes 2000", "review --nodes 2000", "replay", "play --resume"]
)
def test_a_game_is_a_file_or_moves_or_words(command):
    write_games("a.sgf", Game.from_pos("h8i9passg7"))
    ways = "a.sgf", "h8i9passg7", "h8 I9 pass g7", "h8i9 passg7"
    assert len({cli(f"{command} {way}") for way in ways}) == 1


def test_analyse_by_fours():
    by_threes = "e10g11h10e9j10h9h8j9i8g8i7h7 --rule renju"
    assert "Score: wins" in cli(f"analyse {by_threes} --nodes 2000")
    assert cli(f"analyse {by_threes} --fours").endswith("o\nForced win: none by fours\n")
    assert cli("analyse h8g8i8a1j8a3k9a5k10a7 --fours").splitlines()[-4:-2] == [
        "Best move for Black: k8",
        "Score: wins in 5 moves",
    ]


def test_replay(tmp_path):
    won = Game.from_pos(BLACK_WINS)
    write_games("two.sgf", [Game.from_pos("h8"), won])
    screen = cli("replay two.sgf --convert two.pos")
    assert "Unfinished: White to move\nGame 2\n" in screen
    assert screen.endswith("Black wins\n")
    assert read_games("two.pos") == read_games("two.sgf")
    cli("replay h8 --convert one.sgf --svg one.svg")
    assert read_games("one.sgf") == [Game.from_pos("h8")]
    assert "--game" in cli("replay two.sgf --svg a.svg", code=2)
    assert "--game" in cli("replay two.sgf --game 3", code=2)
    assert "--game" in cli("play --resume two.sgf", code=2)
    assert cli("play --resume two.sgf --game 2").endswith("Black wins\n")
    cli("replay two.sgf --game 2 --svg a.svg --convert a.psq")
    assert (tmp_path / "a.svg").read_text() == won.to_svg()
    assert read_games("a.psq")[0].moves == won.moves
    (tmp_path / "bad.sgf").write_text("(;B[hh]")
    assert "bad.sgf, line 1, column 8" in cli("replay bad.sgf", code=2)


def test_replay_takes_the_readers_options(tmp_path):
    (tmp_path / "a.sgf").write_bytes("(;B[aa];W[aa])(;PB[魏]RE[W+R];B[tt])".encode("gbk"))
    screen = cli("replay a.sgf --size 20 --encoding gbk --on-error skip --convert b.sgf")
    assert screen.endswith("Black resigned. White wins, as the record declares\n")
    (tmp_path / "c.sgf").write_bytes("(;PB[张三])".encode("gbk"))
    assert 'pass --encoding, such as "gbk"' in cli("replay c.sgf", code=2)
    (game,) = read_games("b.sgf")
    assert (game.moves, game.headers["PB"]) == (((20, 20),), "魏")


@pytest.mark.parametrize(
    "command", ["replay h8 --convert a.sgf", "replay h8 --svg a.sgf", "solve 4 --svg a.sgf"]
)
def test_a_file_that_is_replaced_is_kept_whatever_it_holds(tmp_path, command):
    (tmp_path / "a.sgf").write_text("precious")
    assert "a.sgf as it was is now a.sgf.bak\n" in cli(command, complains=True)
    cli(command)
    assert [path.read_text() for path in tmp_path.glob("*.bak*")] == ["precious"]


def test_a_save_of_another_game_is_kept():
    cli("play", "h8\nsave f.sgf\ni9\nsave ./f.sgf\nnew\na1\nsave f.sgf")
    assert [read_games(name)[0].to_pos() for name in ("f.sgf.bak", "f.sgf")] == ["h8i9", "a1"]
    assert not os.path.exists("f.sgf.bak2")


def test_a_conversion_says_what_its_format_cannot_hold(tmp_path):
    (tmp_path / "c.sgf").write_text("(;RE[B+R];B[hh]C[good](;W[aa])(;W[bb]))")
    said = cli("replay c.sgf --convert d.psq", complains=True)
    assert said == "queens-rs: d.psq cannot hold the result or the comments, but SGF can\n"
    cli("replay c.sgf --convert d.sgf")
    assert "C[good](;W[aa])(;W[bb])" in (tmp_path / "d.sgf").read_text()
    assert "White resigned" in cli("play --resume c.sgf")


def test_any_other_result_is_shown_as_text(tmp_path):
    (tmp_path / "a.sgf").write_text("(;RE[黑超时\x1b[2J];B[hh])", encoding="utf-8")
    assert cli("replay a.sgf").endswith("The record gives the result as '黑超时\\x1b[2J'\n")


def test_numbered_moves():
    assert cli("replay 1. h8 i9 2. g7") == cli("replay h8i9g7")


def test_a_record_that_is_replaced_stays_beside_the_new_one(tmp_path):
    old = "(;GM[4]CA[GBK]PB[张三];B[hh])".encode("gbk")
    (tmp_path / "a.sgf").write_bytes(old)
    (tmp_path / "a.sgf.bak").write_text("precious")
    assert "a.sgf as it was is now a.sgf.bak2" in cli(
        "replay a.sgf --convert a.sgf", complains=True
    )
    converted = (tmp_path / "a.sgf").read_bytes()
    assert cli("play --resume a.sgf", "a1\nsave a.sgf\na2\nsave a.sgf\n").count("a.sgf.bak3") == 1
    cli("replay a.sgf --convert a.sgf")
    copies = {path.name: path.read_bytes() for path in tmp_path.glob("*.bak*")}
    assert copies == {"a.sgf.bak": b"precious", "a.sgf.bak2": old, "a.sgf.bak3": converted}
    assert read_games("a.sgf")[0].to_pos() == "h8a1a2"


def test_replay_shows_the_comments_as_plain_text(tmp_path):
    (tmp_path / "a.sgf").write_text("(;C[A study];B[hh];W[ii]C[too\nslow\x1b[2J])")
    shown = "Game: A study\n2. i9: too\n    slow\\x1b[2J\nUnfinished: Black to move\n"
    assert cli("replay a.sgf").endswith(shown)
