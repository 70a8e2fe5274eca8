"""Time queens_rs against its peers, and print Markdown tables. Start it with `benches/run`."""

import argparse
import importlib

from queens_rs import _native

SUITES = [
    "drop_in",
    "own_data",
    "calls",
    "listing",
    "firsts",
    "counting",
    "constrained",
    "lopsided",
    "cliffs",
    "large",
    "solving",
    "gomoku",
    "records",
    "engine",
    "proofs",
]


def main() -> None:
    parser = argparse.ArgumentParser(prog="benches/run", description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"any of {', '.join(SUITES)} (default: all)")
    parser.add_argument(
        "--peer",
        metavar="NAME=COMMAND",
        action="append",
        default=[],
        help="another counter, on one thread. It gets the size as {n}, and must print the count",
    )
    parser.add_argument("--runner", metavar="COMMAND", help="c-gomoku-cli, to play matches")
    parser.add_argument(
        "--opponent", metavar="NAME=COMMAND", action="append", default=[], help="an engine to play"
    )
    parser.add_argument("--games", type=int, help="in each match, an even number from 4")
    parser.add_argument(
        "--prover",
        metavar="COMMAND",
        help="a renju solver. It gets {black} and {white} as h8,i9, {turn}, and {kind} as fours, "
        "threes or quiet. It prints the length of its win, or 0, and then its seconds",
    )
    names = _native.simd_names()
    parser.add_argument(
        "--simd",
        choices=names,
        default="avx2" if "avx2" in names else names[0],
        help="the instruction set (default: %(default)s)",
    )
    parser.add_argument(
        "--sizes",
        metavar="N,N",
        type=lambda text: [int(size) for size in text.split(",")],
        default=[15, 16, 17, 18],
        help="the boards to count (default: 15,16,17,18)",
    )
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"no such suite: {', '.join(sorted(unknown))}")
    _native.use_simd(options.simd)
    for suite in options.suites or SUITES:
        importlib.import_module(suite).run(options)


if __name__ == "__main__":
    main()
