"""The exceptions of five in a row."""


class IllegalMoveError(ValueError):
    """A move that the rules refuse. The message says why, and nothing has changed."""


class OffBoardError(IllegalMoveError, IndexError):
    """A point outside the board. Coordinates start at 1 and never wrap around."""


class RecordError(ValueError):
    """A record that cannot be read or written. The message names the file, place and cause."""


# A pickle names the module of a class, so that must be the one that will never move.
IllegalMoveError.__module__ = OffBoardError.__module__ = RecordError.__module__ = "queens_rs"
