"""How a command ends."""

from enum import IntEnum

from .. import RecordError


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
    elif isinstance(error, RecordError) and error._advice:
        fault, argument, example = error._advice
        text = f"{fault} pass --{argument}{example}"
    else:
        text = str(error) or type(error).__name__
    return " ".join(
        [*text.splitlines(), *(f"({note})" for note in getattr(error, "__notes__", ()))]
    )
