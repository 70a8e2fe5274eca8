import errno
import hashlib
import json
import os
import shutil
import signal
import subprocess
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boards import tight_below
from checkpoints import STORED, first_report
from processes import PATIENCE, posix_only, start
from queens_rs import count
from queens_rs._native import Jobs, Problem
from queens_rs._queens.counting import checkpoint
from queens_rs._queens.counting.ledger import Ledger

SAMPLE = STORED / "checkpoint-v1-split-1-total-15.json"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "count.json"


def sealed(fields):
    """A checkpoint's text with a valid checksum, as the manual defines it."""
    fields = {key: value for key, value in fields.items() if key != "sha256"}
    canonical = json.dumps(fields, sort_keys=True, separators=(",", ":"))
    return json.dumps(fields | {"sha256": hashlib.sha256(canonical.encode()).hexdigest()})


@posix_only
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_resumes_after_a_signal(path, name):
    # The callback holds the count back, so that it cannot finish before its first save.
    slowed = "threads=1, progress=lambda done, _: time.sleep(1.1 if done else 0)"
    code = f"import time, queens_rs; queens_rs.count(18, checkpoint={str(path)!r}, {slowed})"
    with start("-c", code, stderr=subprocess.DEVNULL) as process:
        deadline = time.monotonic() + PATIENCE
        while not (path.exists() and json.loads(path.read_text())["done"]):
            assert time.monotonic() < deadline
            time.sleep(0.01)
        process.send_signal(getattr(signal, name))
    done, total = first_report(num=18, checkpoint=path)
    assert 0 < done < total
    assert count(18, checkpoint=path, threads=3) == 666090624  # OEIS A000170


def test_the_slower_of_two_counts_undoes_nothing(path):
    def finish_elsewhere_and_stop(done, _total):
        if done:
            count(18, checkpoint=path)
            raise KeyError

    with pytest.raises(KeyError):
        count(18, threads=1, checkpoint=path, progress=finish_elsewhere_and_stop)
    done, total = first_report(num=18, checkpoint=path)
    assert done == total


def test_a_reader_that_holds_the_file_does_not_end_the_count(path, monkeypatch):
    """As on Windows: the first save is refused twice, and every later one for good."""
    answers, replace = iter([False, False, True]), os.replace

    def reluctant_replace(*paths):
        if not next(answers, False):
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(*paths)

    monkeypatch.setattr(os, "replace", reluctant_replace)
    monkeypatch.setattr(checkpoint, "_SECONDS_BETWEEN_SAVES", 0)
    with pytest.warns(RuntimeWarning, match="out of date"):
        assert count(8, checkpoint=path) == 92
    assert os.listdir(path.parent) == [path.name]


@pytest.mark.parametrize("comes_back", [False, True])
@pytest.mark.parametrize("mishap", ["no folder", "a full disk", "another file"])
def test_a_failed_save_warns_once_and_loses_nothing(tmp_path, monkeypatch, mishap, comes_back):
    path = tmp_path / "folder" / "count.json"
    path.parent.mkdir()

    def no_space(_file):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def fail():
        if mishap == "no folder":
            shutil.rmtree(path.parent)
        elif mishap == "a full disk":
            monkeypatch.setattr(os, "fsync", no_space)
        else:
            path.write_text("notes")

    def recover():
        monkeypatch.undo()
        shutil.rmtree(path.parent, ignore_errors=True)
        path.parent.mkdir()

    def progress(done, total):
        if done == 0 and not failed:
            failed.append(fail())
        elif done == total and comes_back:
            recover()

    failed = []
    monkeypatch.setattr(checkpoint, "_SECONDS_BETWEEN_SAVES", 0)
    with pytest.warns(RuntimeWarning, match="out of date") as warned:
        assert count(12, checkpoint=path, progress=progress) == 14200  # OEIS A000170
    assert len(warned) == 1
    if comes_back:
        done, total = first_report(num=12, checkpoint=path)
        assert done == total
    elif mishap == "another file":
        assert path.read_text() == "notes"


@pytest.mark.parametrize("code", [errno.EACCES, errno.EPERM])
def test_resuming_from_a_file_that_cannot_be_replaced(path, monkeypatch, code):
    """Windows says EACCES while another program has it open. EPERM is a refusal for good."""

    def refuse(*_paths):
        raise PermissionError(code, os.strerror(code))

    path.write_bytes(SAMPLE.read_bytes())
    monkeypatch.setattr(os, "replace", refuse)
    if code == errno.EPERM:
        with pytest.raises(PermissionError):
            count(15, checkpoint=path)
    else:
        with pytest.warns(RuntimeWarning, match="out of date.*another program"):
            assert count(15, checkpoint=path) == 2279184  # OEIS A000170
    assert path.read_bytes() == SAMPLE.read_bytes()


def test_a_finished_checkpoint_answers_without_work(path):
    assert count(13, fixed=[(0, 1), (5, 5)], checkpoint=str(path)) == count(13, fixed={0: 1, 5: 5})
    done, total = first_report(num=13, fixed={5: 5, 0: 1}, checkpoint=path)
    assert done == total
    assert os.listdir(path.parent) == [path.name]


def board(num, blocked=(), unique=False):
    return Problem(num, (), blocked, unique)


def constrained(num):
    return Problem(num, {2: 5, num - 4: num - 3}, [(0, 0), (num // 2, 1)], False)


@pytest.mark.parametrize(
    ("split", "problem", "job_count", "job", "subtotal"),
    [
        (1, board(23), 386610, 5, 69046304),
        (2, board(18), 120, 5, 91024),
        (2, board(19), 326, 4, 10845648),
        (2, board(20), 411, 10, 38864880),
        (2, board(21), 4908, 7, 284368),
        (2, board(22), 5690, 43, 407000),
        (2, board(23), 73836, 7, 247288),
        (2, board(24), 338417, 40, 1701576),
        (2, board(25), 1190129, 151, 129050000),
        (2, board(26), 5200300, 21, 85138064),
        (2, board(27), 19516260, 11, 210333904),
        (4, constrained(17), 106, 3, 6019),
        (4, constrained(18), 69, 1, 8448),
        (4, constrained(19), 252, 1, 66341),
        (4, constrained(20), 222, 1, 421148),
        (4, constrained(21), 3622, 1, 212240),
        (4, constrained(22), 3014, 1, 1484643),
        (4, constrained(23), 54316, 1, 384672),
        (4, constrained(24), 176592, 1, 4372559),
        (4, constrained(25), 890611, 1, 1159127),
        (4, constrained(26), 2704156, 1, 28496248),
        (4, constrained(27), 14886772, 1, 26614644),
        (5, constrained(20), 912, 2, 529038),
        (5, constrained(21), 957, 2, 55317),
        (5, constrained(22), 3498, 2, 150504),
        (5, constrained(23), 3553, 2, 4249533),
        (5, constrained(24), 29788, 2, 30370488),
        (5, constrained(25), 51238, 2, 3109707),
        (5, constrained(26), 528099, 2, 35801337),
        (5, constrained(27), 1021397, 2, 121212),
        (5, constrained(28), 13698178, 2, 8008680),
        (5, constrained(29), 81344614, 2, 38037471),
        (5, constrained(30), 754287261, 2, 453802902),
        (5, constrained(31), 5993096993, 2, 9662421),
        (5, constrained(32), 49146686888, 2, 22064850),
        (5, board(24, unique=True), 18400, 3, 3605583356),
        (5, board(25, unique=True), 50065, 3, 13015215456),
        (6, board(24, tight_below(24, 14)), 2, 0, 13705),
        (6, board(30, tight_below(30, 13)), 2, 0, 14158),
        (6, board(36, tight_below(36, 20)), 2048, 0, 93771),
    ],
)
def test_the_jobs_of_a_split_are_unchanged(split, problem, job_count, job, subtotal):
    assert Jobs.rebuild(problem, split, job_count).run(job, job + 1, 1) == subtotal


def test_the_largest_empty_boards_have_as_many_jobs_as_ever():
    assert Jobs.rebuild(board(27), 1, 3144913464)
    job_counts = [466, 992, 1808, 4516, 18400, 50065, 342927, 960931, 9272366]
    job_counts += [69468687, 515754242, 5670768237, 33739207855]
    for num, job_count in enumerate(job_counts, 20):
        assert Jobs.rebuild(board(num, unique=True), 5, job_count), num


def test_totals_are_exact_past_64_bits(path):
    fields = json.loads(SAMPLE.read_text())
    path.write_text(sealed(fields | {"subtotal": fields["subtotal"] + 2**100}))
    assert count(15, checkpoint=path) == 2**100 + count(15)


def assert_refused(path, message, **arguments):
    before = path.read_bytes()
    with pytest.raises(ValueError, match=message):
        count(**{"num": 15} | arguments, checkpoint=path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "other", [{"num": 14}, {"unique": True}, {"fixed": {0: 0}}, {"blocked": [(0, 0)]}]
)
def test_another_problem_is_refused(path, other):
    count(15, checkpoint=path)
    assert_refused(path, "another problem", **other)


@pytest.mark.parametrize("content", [b"", b"notes", b"{}", b"[1]", b"\xff\xfe\0", b"[" * 10**5])
def test_an_unrelated_file_is_refused(path, content):
    path.write_bytes(content)
    assert_refused(path, "not a queens_rs checkpoint")


def test_any_damaged_byte_is_refused(path):
    good = SAMPLE.read_bytes().rstrip()
    for position, byte in enumerate(good):
        for bad in good[:position], good[:position] + bytes([byte ^ 1]) + good[position + 1 :]:
            path.write_bytes(bad)
            assert_refused(path, "left untouched")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "newer"),
        ({"split": {"version": 99, "jobs": 2310}}, "newer"),
        ({"split": {"version": 10**30, "jobs": 2310}}, "newer"),
        ({"split": {"version": 1, "jobs": 2311}}, "newer"),
        ({"split": 1}, "damaged"),
        ({"done": [[0, 9], [5, 12]]}, "damaged"),
        ({"done": [[0, 10**9]]}, "damaged"),
        ({"done": [5]}, "damaged"),
        ({"subtotal": "1"}, "damaged"),
        ({"subtotal": -(10**9)}, "damaged"),
        ({"done": []}, "damaged"),
    ],
)
def test_unknown_or_inconsistent_contents_are_refused(path, change, message):
    path.write_text(sealed(json.loads(SAMPLE.read_text()) | change))
    assert_refused(path, message)


@pytest.mark.parametrize("split", [1, 3])
@pytest.mark.parametrize("num", [33, 1000])
def test_a_checkpoint_does_not_lift_the_limit_on_free_rows(path, num, split):
    count(4, blocked=[(0, 0)], checkpoint=path)
    fields = json.loads(path.read_text()) | {"done": [], "subtotal": 0}
    fields["problem"]["num"], fields["split"]["version"] = num, split
    path.write_text(sealed(fields))
    assert_refused(path, "at most 32 rows", num=num, blocked=[(0, 0)])


def test_an_unwritable_path_fails_before_the_work(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"count\.json"):
        count(30, checkpoint=tmp_path / "missing" / "count.json")
    with pytest.raises(ValueError, match="not a regular file"):
        count(30, checkpoint=tmp_path)


@given(st.permutations(range(9)))
def test_a_ledger_merges_ranges_in_any_order(order):
    ledger = Ledger(9)
    for done, job in enumerate(order, 1):
        ledger = ledger.plus(job, job + 1, job)
        assert [job for gap in ledger.gaps() for job in range(*gap)] == sorted(order[done:])
    assert ledger == Ledger(9, ((0, 9),), 36)
