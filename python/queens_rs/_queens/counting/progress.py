"""The bar behind `progress=True`."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from tqdm.auto import tqdm


class _Bar(tqdm):  # type: ignore[type-arg]
    # tqdm's monitor thread would outlive the count.
    monitor_interval = 0


@contextmanager
def progress_bar(done: int, total: int) -> Iterator[Callable[[int, int], object]]:
    # The jobs come in scattered order, so the plain average rate is the best forecast.
    with _Bar(
        total=total, initial=done, unit="job", unit_scale=True, smoothing=0, miniters=0, **_shape()
    ) as bar:
        yield lambda done, _total: bar.update(done - bar.n)


def _shape() -> dict[str, Any]:
    """tqdm draws nothing on a terminal that reports no size, as a container's may."""
    with suppress(OSError, AttributeError, ValueError):
        if 0 in os.get_terminal_size(sys.stderr.fileno()):
            return {"ncols": 79, "nrows": 24}
    return {}
