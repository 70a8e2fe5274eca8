"""Type aliases for the public signatures."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import SupportsIndex

Solution = tuple[int, ...]
Square = tuple[int, int]
Squares = Iterable[Sequence[SupportsIndex]]
Fixed = Mapping[int, int] | Squares
StrPath = str | PathLike[str]
