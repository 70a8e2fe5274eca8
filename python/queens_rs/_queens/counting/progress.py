"""The bar behind `progress=True`."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from tqdm.auto import tqdm


class _Bar(tqdm):  # type: ignore[type-arg]
    # tqdm's monitor thread would outlive the count.
    monitor_interval = 0


# tqdm's own lock comes from `multiprocessing`, and would settle its start method for good.
_Bar.set_lock(threading.RLock())

# A count matters more than its bar, so a missing, closed or full stderr is no error.
_UNWRITABLE = AttributeError, OSError, ValueError


@contextmanager
def progress_bar(done: int, total: int) -> Iterator[Callable[[int, int], object]]:
    bar = None
    with suppress(*_UNWRITABLE):
        # The jobs come in scattered order, so the plain average rate is the best forecast.
        bar = _Bar(
            total=total,
            initial=done,
            unit="job",
            unit_scale=True,
            smoothing=0,
            miniters=0,
            disable=not sys.stderr,
            **_shape(),
        )

    def show(done: int, _total: int) -> None:
        if bar is not None:
            with suppress(*_UNWRITABLE):
                bar.update(done - bar.n)

    try:
        yield show
    finally:
        if bar is not None:
            with suppress(*_UNWRITABLE):
                bar.close()


def _shape() -> dict[str, Any]:
    """tqdm draws nothing on a terminal that reports no size, as a container's may."""
    with suppress(*_UNWRITABLE):
        if 0 in os.get_terminal_size(sys.stderr.fileno()):
            return {"ncols": 79, "nrows": 24}
    return {}
