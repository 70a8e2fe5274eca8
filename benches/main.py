"""Time queens_rs against its peers, and print Markdown tables. Start it with `benches/run`."""

import argparse
import importlib

SUITES = ["drop_in", "counting", "solving", "gomoku"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="benches/run", description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"any of {', '.join(SUITES)} (default: all)")
    parser.add_argument(
        "--peer",
        metavar="COMMAND",
        help="another counter, on one thread; {n} stands for the size, and it must print the count",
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
    for suite in options.suites or SUITES:
        importlib.import_module(suite).run(options)


if __name__ == "__main__":
    main()
