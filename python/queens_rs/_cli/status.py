"""How a command ends."""

import re
from enum import IntEnum


class Status(IntEnum):
    OK = 0
    NO_SOLUTION = 1
    ERROR = 2
    TIMEOUT = 124  # As from the `timeout` command.
    INTERRUPTED = 130


def describe(error: Exception) -> str:
    """An exception as one line for a person."""
    if isinstance(error, OSError) and error.filename and error.strerror:
        text = f"{error.filename}: {error.strerror}"
    else:
        text = re.sub(r"pass (encoding|rule)=", r"pass --\1", str(error)) or type(error).__name__
    return " ".join(
        [*text.splitlines(), *(f"({note})" for note in getattr(error, "__notes__", ()))]
    )
