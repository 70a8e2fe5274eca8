"""The colours and the rules."""

from enum import Enum


class _Named(str, Enum):
    def __format__(self, spec: str) -> str:
        # Before Python 3.11, the `str` in a member would take over its formatting.
        return format(str(self), spec)


class Stone(_Named):
    """A stone or its player. It equals its name, 'black' or 'white', which can stand in for it."""

    BLACK = "black"
    WHITE = "white"


class Rule(_Named):
    """What counts as a win. It equals its lower-case name, which can stand in for it."""

    STANDARD = "standard"
    FREESTYLE = "freestyle"
    RENJU = "renju"
    CARO = "caro"


# A pickle names the module of a class, so that must be the one that will never move.
Stone.__module__ = Rule.__module__ = "queens_rs"
