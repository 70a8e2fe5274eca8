"""The types in the public signatures."""

from collections.abc import Callable, Generator, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Protocol, SupportsIndex, TypeAlias

Integer: TypeAlias = SupportsIndex
Solution = tuple[int, ...]
Solutions = Generator[Solution, None, None]
Progress = bool | Callable[[int, int], object]
Batches = Iterable[Sequence[Solution]]
Squares = Iterable[Sequence[SupportsIndex]]
Placement = Iterable[SupportsIndex | None] | Iterable[Iterable[SupportsIndex | str]]

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

    Array: TypeAlias = NDArray[Any]
    DType: TypeAlias = DTypeLike
else:
    Array = DType = Any  # NumPy is optional, and slow to import.


class State(Protocol):
    """The columns of the queens in the top rows, such as a tuple, a list or a NumPy array."""

    def __len__(self) -> int: ...

    def __getitem__(self, row: int, /) -> Any: ...


class Executor(Protocol):
    """A `concurrent.futures.Executor`, whose own module is slow to import."""

    def submit(self, function: Callable[..., Any], /, *args: Any) -> Any: ...


class TextOutput(Protocol):
    """Whatever `print` can write to."""

    def write(self, text: str, /) -> object: ...
