"""The `progress` argument of `count` and `Game.review`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ._hints import Progress
from ._imports import import_lock


def check_progress(progress: Progress | None) -> None:
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise TypeError(f"progress must be a bool or a callable, not {type(progress).__name__}")


@contextmanager
def reporting(
    progress: Progress | None, done: int, total: int, unit: str
) -> Iterator[Callable[[int, int], object]]:
    """Give what to call with `(done, total)`: the user's function, a bar, or an idle function."""
    if progress is not True:
        yield progress if callable(progress) else lambda _done, _total: None
        return
    with import_lock:  # tqdm imports more as it makes its first bar.
        from ._progress_bar import ProgressBar

        bar = ProgressBar(done, total, unit)
    try:
        yield bar
    finally:
        bar.close()


def collect_reviews(
    backwards: Iterator[object], total: int, progress: Progress | None
) -> list[object]:
    """Run `Game.review`, whose engine judges the moves from the last to the first."""
    check_progress(progress)
    reviews = []
    with reporting(progress, 0, total, "move") as report:
        report(0, total)
        for review in backwards:
            reviews.append(review)
            report(len(reviews), total)
    return reviews[::-1]
