"""The `queens-rs` command: runs a subcommand, and turns every failure into a line and a code."""

from .parser import build_parser
from .status import Status, describe
from .streams import abandon_unwritable_output, complain, is_closed_pipe, prepare_output


def main() -> int:
    prepare_output()
    try:
        options = build_parser().parse_args()
        status: Status = options.run(options)
        print(end="", flush=True)
    except KeyboardInterrupt:
        complain()
        status = Status.INTERRUPTED
    except Exception as error:
        if is_closed_pipe(error):
            status = Status.OK  # The reader, such as `head`, has all that it wants.
        else:
            complain(describe(error))
            status = Status.ERROR
    abandon_unwritable_output()
    return status
