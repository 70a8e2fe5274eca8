"""`pbrain-queens-rs`, as a subprocess."""

import os
import re
import subprocess
import sysconfig

import pytest

from processes import PATIENCE
from queens_rs import Game

SCRIPT = os.path.join(sysconfig.get_path("scripts"), "pbrain-queens-rs")
START = "START 15", "INFO timeout_turn 40"


def answers(*lines, arguments=()):
    typed = "\r\n".join(lines).encode("utf-8", "surrogateescape")
    done = subprocess.run([SCRIPT, *arguments], input=typed, capture_output=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode().splitlines()


def board(own, opposing):
    rows = [f"{x},{y},{owner}" for owner, points in ((2, opposing), (1, own)) for x, y in points]
    return "BOARD", *rows, "DONE"


def test_a_session():
    about, ok, first, *rest = answers(
        "about", "START 20", "INFO timeout_turn 0", "INFO max_memory 1", "INFO folder C:\\a b",
        "TURN 0,19", "TAKEBACK 0,19", "", "turn 0, 19", "RESTART", "BEGIN", "END", "ABOUT",
    )  # fmt: skip
    assert about.startswith('name="queens_rs"')
    assert re.fullmatch(r"\d+,\d+", first)
    assert re.fullmatch(r"OK \d+,\d+ OK \d+,\d+", " ".join(rest))
    assert ok == "OK"


@pytest.mark.parametrize(("rule", "move"), [(0, "3,0"), (1, "4,5"), (4, "4,5"), (9, "4,5")])
def test_the_rule_decides_whether_six_wins(rule, move):
    own = [(0, 0), (1, 0), (2, 0), (4, 0), (5, 0)]
    opposing = [(0, 5), (1, 5), (2, 5), (3, 5), (14, 14)]
    assert answers(*START, f"INFO rule {rule}", *board(own, opposing)) == ["OK", move]


def test_the_side_with_fewer_stones_is_white():
    own = [(0, 0), (1, 0), (2, 0), (4, 0), (5, 0)]
    opposing = [(0, 5), (1, 5), (2, 5), (3, 5), (14, 14), (12, 9)]
    assert answers(*START, "INFO rule 4", *board(own, opposing)) == ["OK", "3,0"]


@pytest.mark.parametrize(
    "opening",
    [
        ["START 15", "INFO timeout_match 1000000000", "INFO time_left 300"],
        ["START 15", "INFO time_left 500"],
        ["INFO time_left 500", "START 15"],
        ["START 15", "INFO time_left -5"],
        ["START 15", "INFO max_node 2000"],
    ],
)
def test_another_limit_ends_each_move_that_has_all_the_time_in_the_world(opening):
    turns = "TURN 7,7", "TURN 0,0", "TURN 14,14"
    assert len(answers("INFO timeout_turn 1000000000", *opening, *turns)) == 4


def test_the_error_for_piskvorks_caro_says_which_box_to_tick():
    assert 'tick "exactly five"' in answers(*START, "INFO rule 8", "BEGIN")[1]


@pytest.mark.parametrize("command", ["SWAP2BOARD", "SWAP2BOARD\n7,7\n\n8,7\n9,9", "YXBOARD\n1,1,1"])
def test_an_unknown_command_with_points_gets_one_answer(command):
    assert answers(*START, command, "DONE", "RESTART") == ["OK", "UNKNOWN command", "OK"]


@pytest.mark.parametrize("level", [1, 2.5, 4])
def test_at_a_level_it_plays_as_best_move_does(level):
    game, turns, expected = Game(rule="freestyle"), [], []
    while len(game.moves) < 8:
        x, y = game.best_move(level=3)
        game.play(x, y)
        turns.append(f"TURN {x - 1},{y - 1}")
        x, y = game.best_move(level=level)
        game.play(x, y)
        expected.append(f"{x - 1},{y - 1}")
    start = "START 15", "INFO timeout_turn 1000000"
    assert answers(*start, *turns, arguments=["--level", str(level), "x"])[1:] == expected


def test_a_bad_level_is_refused():
    done = subprocess.run([SCRIPT, "--level", "6"], input=b"", capture_output=True)
    assert (done.returncode, b"from 1 to 5" in done.stderr) == (2, True)


def test_bad_lines_get_an_answer_and_change_nothing():
    errors = ["START 4", "START 33", "START x", "START", "RECTSTART 9,10", "TURN 15,0", "TURN -1,0"]
    errors += ["TURN 1", "TAKEBACK 0,0", "BOARD\n1,1,3\n2,2,1\nDONE", "BOARD\n1,1,1\n1,1,2\nDONE"]
    unknown = ["YXSHOWFORBID", "\udcff\0", "DONE"]
    found = answers("BEGIN", *START, "INFO rule x", *errors, *unknown, "TURN 1,1", "TURN 1,1")
    kinds = [re.sub(r"\d+,\d+", "move", line.split()[0]) for line in found]
    assert kinds == ["ERROR", "OK", *["ERROR"] * len(errors), *["UNKNOWN"] * 3, "move", "ERROR"]


@pytest.mark.parametrize("rule", [2, 3, 5, 8, 12, 16, -1])
def test_a_rule_that_we_do_not_play_gets_an_error_instead_of_each_move(rule):
    requests = "BEGIN", "TURN 1,1", *board([], [(2, 2)])
    _, *refusals, move = answers(*START, f"INFO rule {rule}", *requests, "INFO rule 1", "TURN 1,1")
    assert [line.split(" is ")[0] for line in refusals] == [f"ERROR rule {rule}"] * 3
    assert re.fullmatch(r"\d+,\d+", move)


def test_a_word_for_a_number_is_named():
    found = answers("START x", "RECTSTART y,y", *START, "TURN 1,z", "BOARD", "w,1,1", "DONE")
    errors = [f"ERROR expected a whole number, not {word}" for word in "XYZW"]
    assert found == [*errors[:2], "OK", *errors[2:]]


def test_a_kept_table_serves_other_rules_and_sizes():
    own = [(0, 0), (1, 0), (2, 0), (4, 0), (5, 0)]
    position = board(own, [(0, 5), (1, 5), (2, 5), (3, 5), (9, 9)])
    changes = "INFO rule 0", "INFO rule 1", "INFO max_memory 1", "START 10", "INFO rule 0"
    found = answers(*START, *(line for change in changes for line in (change, *position)))
    assert found == ["OK", "3,0", "4,5", "4,5", "OK", "4,5", "3,0"]
