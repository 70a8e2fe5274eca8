"""`queens-rs play`, through pipes and on a pseudo-terminal."""

import os
import re
import signal
from pathlib import Path

import pytest

from checkpoints import STORED
from commands import BLACK_WINS, BLUNDER, COLOUR, Terminal, cli
from processes import ENVIRONMENT, posix_only
from queens_rs import Game, Outcome, read_games, write_games

pytestmark = pytest.mark.usefixtures("in_scratch")


@pytest.mark.parametrize(
    "typed", ["3,4", "3 4", " (3, 4) ", "c4", "C4", "３，４", "（３，４）", "ｃ４", "\ufeff3,4\r"]
)
def test_play_takes_a_point_however_it_is_typed(typed):
    assert cli("play --size 4", typed).splitlines()[-6:] == [
        "     1  2  3  4",
        "  1  ·  ·  ·  ·",
        "  2  ·  ·  ·  ·",
        "  3  ·  ·  ·  ·",
        "  4  ·  · [●] ·",
        "     a  b  c  d",
    ]


def test_a_mistake_gets_one_line_and_costs_no_turn():
    opening, ending = "i8\na1\nj8\na3\nh9\na5\nh10\na7\n", "k8\nb1\nl8\nb3\nm8\n"
    mistakes = {
        b"": "Type a point",
        b"hello": "not a point",
        b"3.5,4": "not a point",
        b"\xff\xfe": "not a point",
        b"9" * 5000 + b",1": "not a point",
        b"a1": "taken",
        b"h8": "forbidden to Black: double-three",
        b"0,1": "off the board",
        b"-1 5": "off the board",
        b"z1": "off the board",
        b"save": "Name the file",
        b"save missing/a.sgf": "No such file",
        b"save a.doc": "extension",
    }
    typed = opening.encode() + b"\n".join(mistakes) + b"\n" + ending.encode()
    lines = cli("play --rule renju", typed).splitlines()
    first = len(cli("play --rule renju", opening).splitlines())
    for message in mistakes.values():
        assert message in lines.pop(first)
    assert lines == cli("play --rule renju", opening + ending).splitlines()
    assert lines[-1] == "Black wins"


@pytest.mark.parametrize(
    ("arguments", "typed", "last_line"),
    [
        ("", BLACK_WINS + "ignored", "Black wins"),
        ("", "undo\nh8\nundo\npass\n" + BLACK_WINS, "White wins"),
        ("--size 3 --max-count 3", BLACK_WINS, "Black wins"),
        ("--size 2", "a1\na2\nb1\nb2", "Draw"),
        ("--size 2", "quit\na1\na2\nb1\nb2", "     a  b"),
    ],
)
def test_how_play_ends(arguments, typed, last_line):
    assert cli(f"play {arguments}", typed).splitlines()[-1] == last_line


@pytest.mark.parametrize(("options", "level"), [("", 4), ("--level 1", 4), ("--level 3.5", 4.5)])
def test_a_hint_is_a_little_stronger_than_the_computer(options, level):
    screen = cli(f"play --resume h8i9g7i8 {options and '--computer'} {options}", "hint")
    x, y = Game.from_pos("h8i9g7i8").best_move(level=level)
    assert f"Try {chr(96 + x)}{y}\n" in screen


def test_play_against_the_computer():
    screen = cli("play --computer --level 2 --seed 1", "undo\nh8\nundo\nhint\nh8")
    assert "You have no move to undo" in screen
    first, again = re.findall(r"White plays (\w+)", screen)
    assert first == again
    assert re.search(r"Try [a-o]\d+", screen)
    losing = "".join(f"{col}1\n{col}15\n" for col in "acegikmo")
    assert cli("play --computer black", losing).endswith("Black wins\n")


def test_forbidden_points_are_marked():
    screen = cli("play --rule renju", "i8\na1\nj8\na3\nh9\na5\nh10\na7")
    assert screen.splitlines()[-9].split()[8:11] == ["×", "●", "●"]


def test_save_takes_a_quoted_name():
    screen = cli("play", "h8\nsave \"my game.sgf\"\nsave 'b.sgf'\nsave c d.sgf")
    assert '--resume "my game.sgf"' in screen
    assert read_games("my game.sgf") == read_games("b.sgf") == read_games("c d.sgf")


def test_save_and_resume():
    cli("play --size 9 --rule caro", BLACK_WINS[:-3] + "SAVE Ｍy.sgf")
    assert read_games("Ｍy.sgf") == [Game.from_pos(BLACK_WINS[:-3], 9, rule="caro")]
    assert cli("play --resume Ｍy.sgf", "e1").endswith("Black wins\n")


@pytest.mark.parametrize(
    "setting", [{"PYTHONIOENCODING": "ascii"}, pytest.param({"LC_ALL": "C"}, marks=posix_only)]
)
def test_ascii_fallback(setting):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONUTF8"} | setting
    screen = cli("play --size 2", "１，１\nb1", env=env)
    assert screen.isascii()
    assert "  1  X [O]\n" in screen


@posix_only
def test_play_on_a_terminal():
    terminal = Terminal("play --size 7")
    terminal.expect("Black ● > ")
    assert "[●]" in terminal.expect("White ○ > ", after_typing="３，４\n")
    assert "taken" in terminal.expect("White ○ > ", after_typing="c4\n")
    assert "White wins" in terminal.expect("Moves: c4 a1 a2 b1", after_typing=BLACK_WINS)
    assert "move" in terminal.expect("lost the game", after_typing="review\n")
    terminal.expect("queens-rs review lost.sgf", after_typing="save lost.sgf\n")
    terminal.expect("White ○ > ", after_typing="undo\n")
    terminal.expect("White wins", after_typing="e1\n")
    assert terminal.leave() == 0
    assert read_games("lost.sgf")[0].outcome.winner == "white"


@posix_only
@pytest.mark.parametrize(("computer", "moves_left"), [("white", 8), ("black", 7)])
def test_undo_at_the_end_gives_the_person_the_turn(computer, moves_left):
    write_games("a.sgf", Game.from_pos(BLUNDER))
    terminal = Terminal(f"play --resume a.sgf --computer {computer}")
    terminal.expect("review or quit")
    terminal.expect("Saved", after_typing="undo\nsave a.sgf\n")
    assert len(read_games("a.sgf")[0].moves) == moves_left
    terminal.expect("thinking", after_typing="pass\n")
    assert terminal.leave() == 0


@posix_only
def test_the_arrow_keys_edit_the_line():
    pytest.importorskip("readline")
    terminal = Terminal("play --size 4")
    terminal.expect("> ")
    terminal.expect("[●]", after_typing="4\x1b[Dc\n")
    assert terminal.leave() == 0


@posix_only
def test_leaving_play_on_a_terminal():
    by_ctrl_d, by_ctrl_c = Terminal("play"), Terminal("play")
    by_ctrl_d.expect("> ")
    by_ctrl_c.expect("> ")
    os.write(by_ctrl_d.ours, b"\4")
    by_ctrl_c.process.send_signal(signal.SIGINT)
    # A signal that lands between the prompt and the read is seen only when the read returns.
    os.write(by_ctrl_c.ours, b"\n")
    assert (by_ctrl_d.close(), by_ctrl_c.close()) == (0, 130)


def test_the_help_lists_every_command_within_80_columns():
    greeting, screen = cli("play"), cli("play", "help\nnonsense\n")
    for command in (
        "hint",
        "undo",
        "pass",
        "resign",
        "new",
        "level N",
        "save FILE",
        "review",
        "quit",
    ):
        assert command in greeting
        assert f"\n  {command} " in screen
    assert max(map(len, screen.splitlines())) <= 80


def test_save_in_the_home_folder(tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    env = ENVIRONMENT | dict.fromkeys(["HOME", "USERPROFILE"], str(home))
    cli("play", "h8\nsave ~/a.sgf\nsave '~/b c.sgf'", env=env)
    assert read_games(home / "a.sgf") == read_games(home / "b c.sgf") == [Game.from_pos("h8")]


@pytest.mark.parametrize("name", ["a.sgf", "a.psq", "a.pos"])
@pytest.mark.parametrize("colour", ["black", "white"])
def test_a_resumed_game_has_its_computer_colour_and_level(name, colour):
    saved = cli(f"play --computer {colour}", f"level 2.5\na1\nsave {name}")
    arguments = saved.split("queens-rs ")[-1]
    assert ("--computer" in arguments) == (name == "a.pos")
    screen = cli(arguments, "level\na15")
    assert "at level 2.5\n" in screen
    assert f"{colour.title()} plays" in screen


def test_options_overrule_a_saved_computer_and_no_name_is_lost():
    Path("a.sgf").write_text("(;PB[Ann]PW[Bo];B[hh];W[ii])")
    cli("play --resume a.sgf --computer", "save b.sgf")
    assert read_games("b.sgf")[0].headers == {"PB": "Ann", "PW": "Bo, queens_rs level 3"}
    cli("play --resume b.sgf --computer black --level 1.2", "save c.sgf")
    assert read_games("c.sgf")[0].headers == {"PB": "Ann, queens_rs level 1.2", "PW": "Bo"}


@pytest.mark.parametrize("name", ["record-v3-computer.sgf", "record-v3-computer.psq"])
def test_a_stored_game_has_its_computer(name):
    Path(name).write_bytes((STORED / name).read_bytes())
    assert "at level 2.5\n" in cli(f"play --resume {name}", "level")


def test_level():
    said = cli("play --computer", "level\nlevel ２.２\nlevel 6\nlevel x\nlevel").splitlines()[-5:]
    assert [line.split()[-1] for line in said] == ["3", "2.2", "5)", "5)", "2.2"]
    assert "not playing" in cli("play", "level 2")


def test_resign_and_new():
    assert cli("play", "h8\nresign\ni9").endswith("White resigns\nBlack wins\n")
    screen = cli("play --size 7 --rule caro", "c3\nnew\nd4\nsave a.sgf")
    assert "--resume c3 --size 7 --rule caro\n" in screen
    assert read_games("a.sgf") == [Game.from_pos("d4", 7, rule="caro")]
    assert cli("play --computer black", "new").count("Black plays") == 2


@posix_only
def test_a_resignation_is_saved_until_the_game_goes_on():
    terminal = Terminal("play --resume h8")
    terminal.expect("study it", after_typing="resign\nsave a.sgf\n")
    terminal.expect("go on later", after_typing="undo\nsave b.sgf\n")
    assert terminal.leave() == 0
    cli("play --resume a.sgf", "i9\nsave c.sgf")
    results = [read_games(f"{name}.sgf")[0].result for name in "abc"]
    assert results == [Outcome("black", "declared"), None, None]


@posix_only
@pytest.mark.parametrize(("key", "code"), [("\4", 0), ("quit\n", 0), ("Ctrl-C", 130)])
def test_leaving_in_mid_game_says_how_to_go_on(key, code):
    terminal = Terminal("play --size 9 --max-count 4 --computer --level 1.4")
    terminal.expect("> ")
    reply = re.search(r"plays (\w+)", terminal.expect("> ", after_typing="e5\n"))[1]
    if key == "Ctrl-C":
        terminal.process.send_signal(signal.SIGINT)
    screen = terminal.expect("--level 1.4", after_typing="\n" if key == "Ctrl-C" else key)
    assert terminal.close() == code
    assert f"Moves: e5 {reply}\r\n" in screen
    arguments = f"play --resume e5{reply} --size 9 --max-count 4 --computer white --level 1.4"
    assert f"queens-rs {arguments}" in screen
    assert "[○]" in cli(arguments)


@posix_only
@pytest.mark.parametrize("no_colour", ["", "1"])
def test_a_whole_game_against_the_computer_on_a_terminal(no_colour):
    terminal, game = Terminal("play --computer --level 1.6 --seed 1", NO_COLOR=no_colour), Game()
    screen = terminal.expect("> ")
    while not game.outcome:
        game.play(move := game.best_move(level=4))
        screen = terminal.expect("> ", after_typing="{},{}\n".format(*move))
        if reply := re.search(r"White plays (\w+)", screen):
            game.play(reply[1])
    assert "Black wins" in screen
    assert bool(COLOUR.search(screen)) != bool(no_colour)
    rows = [line for line in COLOUR.sub("", screen).splitlines() if re.match(r" +\d+ .*·", line)]
    marked = {(x, y) for x, y in Game().legal_moves() if rows[y - 1][1 + 3 * x] in "(["}
    assert marked == set(game.board.winning_line(move))
    terminal.expect("Black ● > ", after_typing="new\n")
    assert terminal.leave() == 0
    assert not set("(\x1b") & set(cli(f"replay {game.to_pos()}"))


def test_saving_one_game_of_a_collection_keeps_the_others():
    Path("col.sgf").write_text("(;RU[Renju];B[aa]C[one])(;B[bb])(;B[cc])")
    said = cli("play --resume col.sgf --game 2 --rule caro", "h8\nsave col.sgf\nsave alone.sgf")
    assert "--resume col.sgf --game 2\n" in said
    games = read_games("col.sgf")
    assert [game.to_pos() for game in games] == ["a1", "b2h8", "c3"]
    assert (games[0].rule, games[0].comments) == ("renju", {1: "one"})
    assert read_games("alone.sgf") == games[1:2]
    cli("play --resume col.sgf --game 1", "h8\nsave col.sgf\ni9\nnew\nd4\nsave col.sgf")
    assert [game.to_pos() for game in read_games("col.sgf")] == ["a1h8", "b2h8", "c3", "d4"]
