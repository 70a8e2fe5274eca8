"""The `queens-rs` command: runs a subcommand, and turns every failure into a line and a code."""

import io
import os
import sys

from .parser import build_parser
from .status import Status, describe


def main() -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        options = build_parser().parse_args()
        status: Status = options.run(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print(file=sys.stderr)
        status = Status.INTERRUPTED
    except BrokenPipeError:
        status = Status.OK  # The reader, such as `head`, has all that it wants.
    except Exception as error:
        print("queens-rs:", describe(error), file=sys.stderr)
        status = Status.ERROR
    _abandon_unwritable_output()
    return status


def _abandon_unwritable_output() -> None:
    """Otherwise Python would try again as it exits, and complain."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
