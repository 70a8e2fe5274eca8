"""The bar behind `progress=True`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm.auto import tqdm


class _Bar(tqdm):  # type: ignore[type-arg]
    # tqdm's monitor thread would outlive the count.
    monitor_interval = 0


@contextmanager
def progress_bar(done: int, total: int) -> Iterator[Callable[[int, int], object]]:
    # The jobs come in scattered order, so the plain average rate is the best forecast.
    with _Bar(
        total=total, initial=done, unit="job", unit_scale=True, smoothing=0, miniters=0
    ) as bar:
        yield lambda done, _total: bar.update(done - bar.n)
