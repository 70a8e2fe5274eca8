"""The bar behind `progress=True`."""

import os
import sys
import threading
from contextlib import suppress

from tqdm.auto import tqdm


class _Bar(tqdm):  # type: ignore[type-arg]
    # tqdm's monitor thread would outlive the work.
    monitor_interval = 0


# tqdm's own lock comes from `multiprocessing`, and would settle its start method for good.
_Bar.set_lock(threading.RLock())
if hasattr(os, "register_at_fork"):  # Another thread may be drawing its bar at that moment.
    os.register_at_fork(after_in_child=lambda: _Bar.set_lock(threading.RLock()))

# The work matters more than its bar, so a missing, closed or full stderr is no error.
_UNWRITABLE = AttributeError, OSError, ValueError


class ProgressBar:
    """Call it with `(done, total)`, and close it at the end."""

    def __init__(self, done: int, total: int, unit: str) -> None:
        self._bar = None
        with suppress(*_UNWRITABLE):
            # A count's jobs come in scattered order, so the average rate is the best forecast.
            self._bar = _Bar(
                total=total,
                initial=done,
                unit=unit,
                unit_scale=total >= 1000,
                smoothing=0,
                miniters=0,
                disable=not sys.stderr,
                nrows=24,  # tqdm hides the bar on a terminal that reports no size.
            )

    def __call__(self, done: int, _total: int) -> None:
        if self._bar is not None:
            with suppress(*_UNWRITABLE):
                self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            with suppress(*_UNWRITABLE):
                self._bar.close()
