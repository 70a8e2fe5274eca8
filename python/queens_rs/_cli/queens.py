"""The `list`, `count` and `solve` commands. Their docstrings are their help."""

import sys
from argparse import Namespace
from contextlib import ExitStack
from itertools import islice
from typing import Any

from .. import count, prettyprint, solutions, solve, to_svg
from .._hints import Solution
from .._imports import not_installed
from .saving import save_picture
from .status import Status
from .streams import complain

MAX_DRAWN_ROWS = 100
_COLUMNS_PER_WRITE = 1 << 16
_SECONDS_TO_CONNECT = 10


def list_boards(options: Namespace) -> Status:
    """print every solution of N queens"""
    found = solutions(**_puzzle(options), unique=options.unique)
    limit = None if options.limit is None else min(options.limit, sys.maxsize)
    printed = False
    for solution in islice(found, limit):
        if printed and not options.json:
            print()
        (_print_json if options.json else prettyprint)(solution)
        sys.stdout.flush()  # The next one may be long in coming.
        printed = True
    return Status.OK if printed or limit == 0 else _no_solution()


def count_boards(options: Namespace) -> Status:
    """print the number of solutions"""
    with ExitStack() as stack:
        client = options.scheduler and stack.enter_context(_dask_client(options.scheduler))
        total = count(
            **_puzzle(options),
            unique=options.unique,
            threads=options.threads,
            progress=sys.stderr.isatty(),
            checkpoint=options.checkpoint,
            executor=client.get_executor() if client else None,
        )
    print(total)
    return Status.OK


def solve_board(options: Namespace) -> Status:
    """print one solution, or prove that there is none"""
    try:
        solution = solve(**_puzzle(options), seed=options.seed, timeout=options.timeout)
    except TimeoutError as error:
        complain(str(error))
        return Status.TIMEOUT
    if solution is None:
        return _no_solution()
    # Neither a bad path for the picture nor a closed pipe may lose the other output.
    try:
        (_print_json if options.json or len(solution) > MAX_DRAWN_ROWS else prettyprint)(solution)
    finally:
        if options.svg:
            save_picture(options.svg, to_svg(solution, blocked=options.blocked))
    return Status.OK


def _puzzle(options: Namespace) -> dict[str, Any]:
    return {"num": options.num, "fixed": options.fixed, "blocked": options.blocked}


def _print_json(solution: Solution) -> None:
    # In pieces, because millions of columns at once would keep Ctrl-C waiting.
    for start in range(0, len(solution), _COLUMNS_PER_WRITE):
        piece = ", ".join(map(str, solution[start : start + _COLUMNS_PER_WRITE]))
        sys.stdout.write((", " if start else "[") + piece)
    print("]")


def _no_solution() -> Status:
    complain("no solution")
    return Status.NO_SOLUTION


def _dask_client(address: str) -> Any:
    import logging

    try:
        import distributed
    except ImportError as error:
        raise not_installed("distributed", error) from error
    # Dask logs tracebacks for the faults that it also raises, or recovers from.
    logging.disable()
    return distributed.Client(address, timeout=_SECONDS_TO_CONNECT)  # type: ignore[no-untyped-call]
