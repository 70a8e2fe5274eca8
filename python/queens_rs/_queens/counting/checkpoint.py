"""A ledger kept in a file. `docs/internals.md` gives the format."""

import hashlib
import json
import os
import time
import warnings
from contextlib import suppress
from typing import Any

from ..._files import FileInUseError, StrPath, replace_file
from ..._native import Jobs, Problem
from .ledger import Ledger

_FORMAT = "queens_rs count checkpoint"
_VERSION = 1
_MAX_BYTES = 1 << 24
_SECONDS_BETWEEN_SAVES = 1.0


class Checkpoint:
    """Loads a file if it exists, and keeps it up to date until it is closed.

    `jobs` are split in the way that the file names, which need not be the quickest of today.
    """

    def __init__(self, path: StrPath, problem: Problem) -> None:
        if not isinstance(path, str | bytes | os.PathLike):
            raise TypeError(f"checkpoint must be a path, not {type(path).__name__}")
        # Absolute, in case the program changes folder during the count.
        self._path = os.path.abspath(os.fsdecode(path))
        self._problem = {
            "num": problem.num,
            "unique": problem.unique,
            "squares_sha256": _digest([problem.fixed, problem.blocked]),
        }
        if os.path.exists(self._path):
            self.jobs, self.ledger = self._load(problem)
        else:
            self.jobs = Jobs(problem)
            self.ledger = Ledger(self.jobs.job_count)
        self._saved, self._saved_at, self._has_warned = self.ledger, 0.0, False
        if self.ledger.gaps():
            with suppress(FileInUseError):
                self._save()  # An unwritable path must fail now, not after hours.

    def close(self) -> None:
        if self.ledger != self._saved:
            self._save_or_warn()

    def record(self, ledger: Ledger) -> None:
        self.ledger = ledger
        if ledger != self._saved and time.monotonic() - self._saved_at >= _SECONDS_BETWEEN_SAVES:
            self._save_or_warn()
            self._saved_at = time.monotonic()

    def _save_or_warn(self) -> None:
        """The answer is worth more than its record, and a later save makes up for a lost one."""
        try:
            self._save()
        # A `ValueError` says that something else now lies at the path.
        except (OSError, ValueError) as error:
            if not self._has_warned:
                self._has_warned = True
                message = f"the checkpoint is out of date until it can be saved again: {error}"
                warnings.warn(message, RuntimeWarning, stacklevel=1)

    def _is_overtaken(self) -> bool:
        """Whether another count has saved more than this one has done."""
        if not os.path.exists(self._path):
            return False
        _split, theirs = self._read_ledger()
        return theirs.jobs_done * self.ledger.jobs > self.ledger.jobs_done * theirs.jobs

    def _save(self) -> None:
        if self._is_overtaken():
            return
        fields = {
            "format": _FORMAT,
            "version": _VERSION,
            "problem": self._problem,
            "split": {"version": self.jobs.split, "jobs": self.jobs.job_count},
            "done": self.ledger.done,
            "subtotal": self.ledger.subtotal,
        }
        replace_file(self._path, json.dumps(fields | {"sha256": _digest(fields)}).encode() + b"\n")
        self._saved, self._saved_at = self.ledger, time.monotonic()

    def _load(self, problem: Problem) -> tuple[Jobs, Ledger]:
        split, ledger = self._read_ledger()
        if (jobs := Jobs.rebuild(problem, split, ledger.jobs)) is None:
            raise self._refusal("splits the work in an unknown way: it needs a newer queens_rs")
        return jobs, ledger

    def _read_ledger(self) -> tuple[int, Ledger]:
        """The number of the file's split, and its ledger."""
        fields = self._read()
        if not isinstance(fields, dict) or fields.get("format") != _FORMAT:
            raise self._refusal("is not a queens_rs checkpoint, or is damaged")
        if isinstance(version := fields.get("version"), int) and version > _VERSION:
            raise self._refusal(f"has format version {version}: it needs a newer queens_rs")
        if fields.pop("sha256", None) != _digest(fields) or version != _VERSION:
            raise self._refusal("is damaged")
        if fields.get("problem") != self._problem:
            raise self._refusal("belongs to another problem: num, unique, fixed or blocked differ")
        match fields:
            case {
                "split": {"version": int(split), "jobs": int(job_count)},
                "done": list(done),
                "subtotal": int(subtotal),
            } if _are_ranges(done, job_count) and (subtotal >= 0 if done else subtotal == 0):
                return split, Ledger(job_count, tuple(map(tuple, done)), subtotal)
        raise self._refusal("is damaged")

    def _read(self) -> Any:
        """The file's JSON, or None."""
        if not os.path.isfile(self._path):
            raise self._refusal("is not a regular file")
        with open(self._path, "rb") as file:
            content = file.read(_MAX_BYTES)
        try:
            # Any other file is not even parsed: in a browser, deep nesting would be fatal.
            return json.loads(content) if _FORMAT.encode() in content else None
        except (ValueError, RecursionError):
            return None

    def _refusal(self, reason: str) -> ValueError:
        return ValueError(f"checkpoint {self._path} {reason}; it was left untouched")


def _are_ranges(spans: list[Any], jobs: int) -> bool:
    previous = 0
    for span in spans:
        match span:
            case [int(start), int(stop)] if previous <= start < stop <= jobs:
                previous = stop
            case _:
                return False
    return True


def _digest(value: object) -> str:
    canonical = json.dumps(value, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(canonical.encode()).hexdigest()
