"""Imports each public name when it is first used, so that a script waits only for what it needs."""

import os
from _thread import RLock

# Each module, and the names that are taken from it together.
_GROUPS = [
    ("_gomoku.records", "read_games write_games"),
    ("_native", "attacks conflict is_solution longest_run"),
    # What these take and give is defined in Python, and must be there before their first call.
    (
        "_native",
        "Analysis Board Game IllegalMoveError OffBoardError Outcome RecordError Review Rule Stone "
        "to_svg",
    ),
    ("_queens.counting", "count"),
    ("_queens.listing", "solutions solutions_array"),
    ("_queens.printing", "format_board prettyprint"),
    ("_queens.sequence", "SolutionList"),
    ("_queens.solving", "solve"),
    ("_queens.textbook", "queen queens"),
    ("_queens.trace", "Step trace"),
]

# A fork waits for this lock. Its child would hang on an import that another thread had half done.
_importing = RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_importing.acquire,
        after_in_parent=_importing.release,
        after_in_child=_importing._at_fork_reinit,  # type: ignore[attr-defined]
    )


def load(name: str) -> dict[str, object]:
    """A public name and the others of its group, with their values."""
    for source, group in _GROUPS:
        if name in (names := group.split()):
            with _importing:
                module = __import__(f"queens_rs.{source}", fromlist=names)
                items = {name: getattr(module, name) for name in names}
            for item in items.values():
                # A pickle names the module of a function, so that must be one that never moves.
                if item.__module__ != "queens_rs":
                    item.__module__ = "queens_rs"
            return items
    raise AttributeError(f"module 'queens_rs' has no attribute {name!r}")
