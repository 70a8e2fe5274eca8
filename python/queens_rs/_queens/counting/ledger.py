"""How much of a count is done."""

from bisect import bisect
from typing import NamedTuple


class Ledger(NamedTuple):
    """Which of `jobs` jobs are done, and their count.

    It is immutable, so that Ctrl-C can never catch a job recorded without its count.
    """

    jobs: int
    done: tuple[tuple[int, int], ...] = ()
    """Half-open ranges, sorted and apart."""
    subtotal: int = 0

    @property
    def jobs_done(self) -> int:
        return sum(stop - start for start, stop in self.done)

    def gaps(self) -> list[tuple[int, int]]:
        """The ranges that remain."""
        bounds = [0, *(bound for span in self.done for bound in span), self.jobs]
        spans = zip(bounds[::2], bounds[1::2], strict=True)
        return [(start, stop) for start, stop in spans if start < stop]

    def plus(self, start: int, stop: int, subtotal: int) -> "Ledger":
        """This ledger and a range that lies within one of its gaps."""
        if start == stop:
            return self
        position = bisect(self.done, (start, stop))
        before, after = self.done[:position], self.done[position:]
        if before and before[-1][1] == start:
            start, before = before[-1][0], before[:-1]
        if after and after[0][0] == stop:
            stop, after = after[0][1], after[1:]
        return Ledger(self.jobs, (*before, (start, stop), *after), self.subtotal + subtotal)
