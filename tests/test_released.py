"""What has been released keeps working. A release wrote every file in `stored`: never edit one."""

import hashlib
import inspect
import json
import pickle
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from pathlib import Path

import pytest

import queens_rs
from boards import tight_below
from checkpoints import STORED, first_report
from processes import HAS_THREADS, run_python
from queens_rs import (
    Board,
    Game,
    Outcome,
    Rule,
    Step,
    Stone,
    compat,
    count,
    read_games,
    solve,
    write_games,
)
from queens_rs._native import Jobs, Problem

BLACK_WINS = "a1a2b1b2c1c2d1d2e1"


def with_headers(game, **headers):
    game.headers.update(headers)
    return game


@pytest.mark.parametrize("line", (STORED / "interface.txt").read_text().splitlines())
def test_a_released_name_takes_the_same_arguments(line):
    name, bracket, arguments = line.partition("(")
    item = reduce(getattr, name.split("."), queens_rs)
    if not bracket:
        return
    released = inspect.signature(eval(f"lambda {arguments[:-1]}: None")).parameters
    today = inspect.signature(item).parameters
    for index, (name, was) in enumerate(released.items()):
        assert today[name].kind == was.kind
        assert was.default in (was.empty, today[name].default)
        assert was.kind == was.KEYWORD_ONLY or list(today)[index] == name
    assert all(
        each.default is not each.empty for each in today.values() if each.name not in released
    )


@pytest.mark.parametrize("name", queens_rs.__all__)
def test_a_new_pickle_names_a_module_that_never_moves(name):
    module = "queens_rs._solution_list" if name == "SolutionList" else "queens_rs"
    assert pickle.dumps(getattr(queens_rs, name), 0).startswith(f"c{module}\n{name}\n".encode())


def test_nothing_is_public_by_accident():
    public = {name for name in dir(queens_rs) if not name.startswith("_")}
    assert public == {*queens_rs.__all__, "compat"}


@pytest.mark.parametrize(("seed", "digest"), [(None, "cfd9265b3e3fc05a"), (1, "27eab78b6c050857")])
def test_solve_gives_the_same_boards(seed, digest):
    boards = [solve(num, seed=seed) for num in [*range(40), 1000]]
    assert hashlib.sha256(repr(boards).encode()).hexdigest().startswith(digest)


@pytest.mark.parametrize("protocol", [0, 4])
def test_pickles_open(protocol):
    path = STORED / f"pickle-v1-protocol-{protocol}.pickle"
    # In a new process, nothing is imported before the pickle asks for it.
    code = f"import pickle; print(len(pickle.load(open({str(path)!r}, 'rb'))['names']))"
    assert run_python(code) == "25\n"

    found = pickle.loads(path.read_bytes())
    assert found["board"] == Board.from_stones([(1, 1), (2, 3)], [(9, 4)], 9, 4, rule="caro")
    assert found["game"] == with_headers(Game.from_pos("h8i9passg7", rule="renju"), PB="黑 [1d]")
    assert found["game"].zobrist == 5822183620763203108
    assert found["won"] == Game.from_pos(BLACK_WINS, 7)
    assert found["forfeited"].moves == ((5, 5),)
    assert found["forfeited"].outcome == Outcome("black", "forfeit")
    assert found["outcomes"] == [
        Outcome("black", "line"),
        Outcome("white", "forfeit"),
        Outcome(None, "full"),
        Outcome(None, "passes"),
    ]
    assert list(map(id, found["stones"] + found["rules"])) == list(map(id, [*Stone, *Rule]))
    assert (type(found["step"]), found["step"]) == (Step, ("place", 1, 2, (0, 2)))
    assert [(type(error), str(error)) for error in found["errors"]] == [
        (queens_rs.IllegalMoveError, "taken"),
        (queens_rs.OffBoardError, "off"),
        (queens_rs.RecordError, "bad"),
    ]
    assert found["svg"]._repr_svg_() == queens_rs.to_svg((0,))
    for module, items in (queens_rs, found["names"]), (compat, found["compat"]):
        assert items == {name: getattr(module, name) for name in items}


def test_games_from_a_position_open():
    game = Game.from_board(Board.from_stones([(1, 1)], [(2, 3)], 9, rule="renju"), "white")
    game.play(5, 5)
    assert pickle.loads((STORED / "pickle-v2-game.pickle").read_bytes()) == game
    assert read_games(STORED / "record-v2.sgf") == [game, Game.from_pos(BLACK_WINS)]
    headers = {"ResultDigit": "0", "Tournament": "Standard"}
    assert read_games(STORED / "record-v2.psq") == [with_headers(Game.from_pos("h8"), **headers)]


def test_records_that_look_damaged_or_ambiguous_open():
    headers = {"PB": "two\nlines", "C": "try ;W[ii", "GC": "(;GM[4"}
    game = with_headers(Game.from_pos("h8"), **headers)
    assert read_games(STORED / "record-v2-headers.sgf") == [game, game]


def test_games_of_one_move_open_through_the_changelogs_migration(tmp_path):
    path = shutil.copy(STORED / "record-v2-single-moves.pos", tmp_path)
    changelog = (STORED.parent.parent / "CHANGELOG.md").read_text("utf-8")
    (migration,) = re.findall(r"(?m)^ *(write_games\(path.*)", changelog)
    exec(migration, {"Game": Game, "Path": Path, "path": path, "write_games": write_games})
    games = [Game.from_pos("h8"), Game.from_pos("i9")]
    assert read_games(path) == read_games(STORED / "record-v4-single-moves.pos") == games


def test_a_judges_result_outlasts_a_move_in_an_old_pickle():
    game = pickle.loads((STORED / "pickle-v2-played-on.pickle").read_bytes())
    assert (game.to_pos(), game.result) == ("h8a1", Outcome("black", "declared"))
    assert game.headers["Engine1"] == "A.zip"


def test_a_study_opens_with_all_that_it_holds():
    (read,) = read_games(STORED / "record-v4.sgf")
    assert read.to_sgf() == (STORED / "record-v4.sgf").read_text("utf-8")
    game = pickle.loads((STORED / "pickle-v4-game.pickle").read_bytes())
    assert (game, game.comments, game.result) == (read, {1: "one", 2: "new"}, None)
    assert game.to_sgf() == read.to_sgf().replace("C[edited]", "C[edited]XRE[RE:W+R]")
    game.undo()
    game.play("i9")
    assert (game.comments[2], game.result) == ("edited", Outcome("white", "declared"))


def test_pickles_of_other_records_open():
    """Each game has been undone once, and the last has a node after a variation in its text."""
    psq, foul, untidy = pickle.loads((STORED / "pickle-v4-undone.pickle").read_bytes())
    assert (psq.result, psq.redo(), psq.result) == (None, None, Outcome("white", "declared"))
    assert (foul.to_pos(), foul.outcome) == ("i8a1j8a3h9a5h10", None)
    assert (untidy.to_pos(), untidy.variations) == ("h8i9", ((1, 1), (10, 10)))


def test_a_study_that_stands_short_opens():
    game = pickle.loads((STORED / "pickle-v5-game.pickle").read_bytes())
    for same in game, *read_games(STORED / "record-v5.sgf"):
        assert (same.comments, same.headers) == ({1: "a\tb"}, {"RE": "Void"})
        assert same.variations == ((9, 9), (10, 10))
        assert (same.redo(), same.result) == (None, Outcome("black", "declared"))
    assert read_games(STORED / "record-v5.psq")[0].headers == {"Tournament": "Standard"}


def test_a_foul_opens_with_its_point(tmp_path):
    games = [pickle.loads((STORED / "pickle-v3-game.pickle").read_bytes())]
    games += read_games(STORED / "record-v3.psq") + read_games(STORED / "record-v3.sgf")
    for game in games:
        assert (game.to_pos(), game.outcome) == ("i8a1j8a3h9a5h10a7", Outcome("white", "forfeit"))
        write_games(tmp_path / "foul.psq", game)
        assert "\n1,7,0\n8,8,0\n" in (tmp_path / "foul.psq").read_text()


def test_compats_functions_open():
    shared, own = pickle.loads((STORED / "pickle-v2-compat.pickle").read_bytes())
    compat.initBorad(3)
    assert (shared(3, 3), own(1, 1), own(2, 2)) == (True, False, True)


@pytest.mark.parametrize("version", [1, 2])
def test_a_solution_list_opens(version):
    boards = pickle.loads((STORED / f"pickle-v{version}-solution-list.pickle").read_bytes())
    assert repr(boards) == "SolutionList(8, fixed=[(0, 0)], blocked=[(1, 4)], threads=2)"
    assert len(boards) == 3


def test_records_open():
    def read(name):
        return read_games(STORED / f"record-v1{name}")

    assert read(".pos") == [Game.from_pos("h8passi9"), Game.from_pos(BLACK_WINS)]

    annotated, won, forfeited = read(".sgf")
    headers = {"PB": "黑 [1d]", "Event": "a: b, 100%", "RE": "B+R", "C": "two\nlines \\"}
    assert annotated == with_headers(Game.from_pos("h8i9passg7", rule="renju"), **headers)
    assert won == Game.from_pos(BLACK_WINS, 7)
    for game in forfeited, *read("-forfeit.psq"):
        assert (game.moves, game.outcome) == (((5, 5),), Outcome("black", "forfeit"))
        assert (game.board.size, game.headers) == (9, {})

    headers = {"ResultDigit": "0", "Tournament": "Standard"}
    assert read("-standard.psq") == [with_headers(Game.from_pos("h8i9g7"), **headers)]
    headers = {"Engine1": "Alpha", "Engine2": "贝塔", "ErrorCode": "-1"}
    headers |= {"ResultDigit": "1", "Tournament": "Renju 2026"}
    assert read("-trailer.psq") == [with_headers(Game.from_pos("h8i9g7", rule="renju"), **headers)]


@pytest.mark.parametrize(
    ("name", "arguments", "progress"),
    [
        ("1-total-15", {"num": 15}, (777, 2310)),
        ("1-total-16", {"num": 16}, (1603, 3206)),
        ("1-unique-14", {"num": 14, "unique": True}, (551, 1632)),
        ("1-unique-16", {"num": 16, "unique": True}, (1603, 3206)),
        ("1-constrained-16", {"num": 16, "fixed": {7: 2}, "blocked": [(0, 1), (15, 15)]}, (33, 67)),
        ("1-scattered-16", {"num": 16, "fixed": {3: 4}, "blocked": [(0, 0), (9, 9)]}, (22, 47)),
        ("2-unique-17", {"num": 17, "unique": True}, (57, 114)),
        ("2-total-16", {"num": 16}, (22, 44)),
        ("3-dead-24", {"num": 24, "blocked": [(23, col) for col in range(24)]}, (1, 1)),
        ("4-blocked-16", {"num": 16, "blocked": [(3, 5), (15, 0)]}, (34, 69)),
        ("4-fixed-19", {"num": 19, "fixed": {14: 12}, "blocked": [(9, 2), (0, 0)]}, (232, 464)),
        ("5-total-18", {"num": 18}, (123, 246)),
        ("5-unique-18", {"num": 18, "unique": True}, (127, 255)),
        (
            "5-constrained-19",
            {"num": 19, "fixed": {14: 12}, "blocked": [(9, 2), (0, 0)]},
            (246, 492),
        ),
        ("6-lopsided-36", {"num": 36, "blocked": tight_below(36, 17)}, (16, 32)),
    ],
)
def test_checkpoints_resume_where_they_stopped(tmp_path, name, arguments, progress):
    total = count(**arguments)
    with ThreadPoolExecutor(2) as pool:
        for executor in [None, pool] if HAS_THREADS else [None]:
            path = shutil.copy(STORED / f"checkpoint-v1-split-{name}.json", tmp_path)
            assert first_report(**arguments, checkpoint=path) == progress
            assert count(**arguments, checkpoint=path, executor=executor) == total


@pytest.mark.parametrize(("split", "num"), [(5, 24), (7, 24), (7, 27), (7, 28)])
def test_checkpoints_of_counts_too_long_to_finish_keep_their_jobs(tmp_path, split, num):
    path = shutil.copy(STORED / f"checkpoint-v1-split-{split}-begun-{num}.json", tmp_path)
    stored = json.loads(Path(path).read_text())
    [(start, stop)], job_count = stored["done"], stored["split"]["jobs"]
    assert first_report(num=num, checkpoint=path) == (stop - start, job_count)
    jobs = Jobs.rebuild(Problem(num, (), (), False), split, job_count)
    assert jobs.run(start, stop, None) == stored["subtotal"]
