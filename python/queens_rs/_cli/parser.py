"""The subcommands, their options and their help."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from typing import Any, NoReturn

from .. import Rule, __version__
from . import queens
from .analyse import analyse
from .opponent import parse_level
from .play import play
from .replay import replay
from .review import USUAL_NODES, review
from .status import Status

_EXIT_CODES = """
exit codes:
  0 done, 1 no solution, 2 bad usage or a bad file, 124 timed out, 130 Ctrl-C"""
_RECORD_HELP = "a PSQ, SGF or pos file, or moves such as h8i9 or h8 i9"


class _Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break when another option is added.
        super().__init__(**options, allow_abbrev=False, formatter_class=RawDescriptionHelpFormatter)

    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")


def _square(text: str) -> tuple[int, int]:
    try:
        row, col = map(int, text.split(","))
    except ValueError:
        raise ArgumentTypeError(f"expected ROW,COL such as 0,3, not {text!r}") from None
    return row, col


def _natural(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"expected a whole number, not {text!r}")
    return int(text)


def _positive(text: str) -> int:
    if not _natural(text):
        raise ArgumentTypeError("expected 1 or more")
    return int(text)


def _examples(*arguments: str) -> str:
    return "\n  queens-rs ".join(["examples:", *arguments])


def build_parser() -> ArgumentParser:
    parser = _Parser(
        prog="queens-rs",
        description="N queens and five in a row.",
        epilog=_examples("list 6", "count 16", "solve 30 --seed 1", "play") + "\n" + _EXIT_CODES,
    )
    parser.add_argument("--version", action="version", version=f"queens-rs {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, run: Callable[[Namespace], Status], *examples: str) -> ArgumentParser:
        summary, epilog = run.__doc__, _examples(*(f"{name} {text}" for text in examples))
        subparser = commands.add_parser(name, help=summary, description=summary, epilog=epilog)
        subparser.set_defaults(run=run)
        return subparser

    listing = command("list", queens.list_boards, "6", "8 --unique --json", "20 --limit 3")
    _add_puzzle(listing, unique=True)
    listing.add_argument("--limit", type=_natural, metavar="K", help="stop after K solutions")
    listing.add_argument("--json", action="store_true", help="print one JSON array a line")

    count = command("count", queens.count_boards, "16", "8 --fixed 0,0", "21 --checkpoint 21.json")
    _add_puzzle(count, unique=True)
    count.add_argument("--threads", type=int, metavar="K", help="default: every core")
    count.add_argument("--checkpoint", metavar="FILE", help="record progress here, and resume")
    count.add_argument("--scheduler", metavar="ADDRESS", help="count on this Dask cluster")

    solve = command("solve", queens.solve_board, "30 --seed 1", "8 --blocked 0,1 0,2 --svg 8.svg")
    _add_puzzle(solve, unique=False)
    solve.add_argument("--seed", type=int, help="draw a random solution")
    solve.add_argument("--timeout", type=float, metavar="SECONDS", help="give up with code 124")
    solve.add_argument("--svg", metavar="FILE", help="also write a picture")
    solve.add_argument(
        "--json",
        action="store_true",
        help=f"print a JSON array, as always above {queens.MAX_DRAWN_ROWS} rows",
    )

    playing = command(
        "play",
        play,
        "--computer",
        "--computer black --level 2.5 --rule renju",
        "--size 7",
        "--resume game.sgf",
        "--resume h8 i9 --computer",
    )
    playing.set_defaults(record=[], max_count=5, on_error="stop")
    playing.add_argument("--resume", dest="record", nargs="+", metavar="GAME", help=_RECORD_HELP)
    _add_choices_in_a_file(playing)
    playing.add_argument("--size", type=int, help="points on a side (default: 15)")
    playing.add_argument("--max-count", type=int, metavar="K", help="stones in a row (default: 5)")
    _add_rule(playing, "the saved game's, or standard")
    playing.add_argument(
        "--computer",
        nargs="?",
        const="white",
        type=str.lower,
        choices=["black", "white"],
        help="the computer takes this side, or white",
    )
    playing.add_argument("--level", type=parse_level, help="its strength, 1 to 5 (default: 3)")
    playing.add_argument("--seed", type=int, help="makes its play repeatable")

    replaying = command("replay", replay, "a.psq --svg a.svg", "a.psq --convert a.sgf")
    _add_record(replaying)
    replaying.add_argument("--svg", metavar="FILE", help="also write a picture")
    replaying.add_argument("--convert", metavar="FILE", help="also write a .psq, .sgf or .pos file")

    analysing = command(
        "analyse", analyse, "h8 i9 i8 --rule renju", "a.sgf --move 12 --top 3", "puzzle.sgf --fours"
    )
    _add_record(analysing)
    _add_limits(
        analysing, "for each search (default: 1)", "positions to search, for a repeatable answer"
    )
    analysing.add_argument("--move", type=_natural, metavar="N", help="the position before move N")
    question = analysing.add_mutually_exclusive_group()
    question.add_argument("--top", type=_positive, metavar="K", help="list the K best moves")
    question.add_argument("--fours", action="store_true", help="ask only for a win by fours")

    reviewing = command("review", review, "a.sgf", "h8i9i8g8j8k8 --rule renju --seconds 1")
    _add_record(reviewing)
    _add_limits(
        reviewing, "the time for each move", f"positions for each move (default: {USUAL_NODES})"
    )
    return parser


def _add_record(parser: ArgumentParser) -> None:
    parser.add_argument("record", nargs="+", metavar="GAME", help=_RECORD_HELP)
    parser.set_defaults(max_count=5)
    _add_rule(parser, "the file's, or standard")
    parser.add_argument("--size", type=int, help="for a record that states none (default: 15)")
    parser.add_argument(
        "--on-error", choices=["stop", "skip"], default="stop", help="at a bad game (default: stop)"
    )
    _add_choices_in_a_file(parser)


def _add_choices_in_a_file(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", metavar="NAME", help="default: UTF-8, or what the file names")
    parser.add_argument("--game", type=_natural, metavar="K", help="only the Kth game, from 1")


def _add_limits(parser: ArgumentParser, seconds_help: str, nodes_help: str) -> None:
    parser.add_argument("--seconds", type=float, help=seconds_help)
    parser.add_argument("--nodes", type=_positive, metavar="N", help=nodes_help)


def _add_puzzle(parser: ArgumentParser, *, unique: bool) -> None:
    # After a list of squares, N would be taken for one more.
    parser.usage = "%(prog)s N [options]"
    parser.add_argument("num", type=int, metavar="N", help="the size of the board")
    squares: dict[str, Any] = {"type": _square, "nargs": "+", "action": "extend", "default": []}
    parser.add_argument(
        "--fixed", metavar="ROW,COL", help="queens already there, from 0", **squares
    )
    parser.add_argument("--blocked", metavar="ROW,COL", help="squares to keep empty", **squares)
    if unique:
        parser.add_argument(
            "--unique", action="store_true", help="rotations and reflections count as one"
        )


def _add_rule(parser: ArgumentParser, default: str) -> None:
    names = [rule.value for rule in Rule]
    parser.add_argument("--rule", type=str.lower, choices=names, help=f"default: {default}")
