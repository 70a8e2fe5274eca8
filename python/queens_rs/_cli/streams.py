"""Output that may be closed, full or unread."""

import errno
import io
import os
import sys
import warnings
from contextlib import suppress


def prepare_output() -> None:
    warnings.showwarning = lambda message, *_, **__: complain(str(message))
    for name in "stdout", "stderr":
        stream = getattr(sys, name)
        if stream is None:  # Otherwise `print` would send our complaints to stdout.
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def is_interactive() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


def complain(message: str = "") -> None:
    """Say something on stderr. If that fails, the exit code must still tell the truth."""
    with suppress(OSError):
        print(message and f"queens-rs: {message}", file=sys.stderr)


def is_closed_pipe(error: Exception) -> bool:
    # Windows reports one as an invalid argument. The error of a real file would name the file.
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return is_invalid or isinstance(error, BrokenPipeError)


def abandon_unwritable_output() -> None:
    """Otherwise Python would try again as it exits, complain, and change the exit code."""
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
