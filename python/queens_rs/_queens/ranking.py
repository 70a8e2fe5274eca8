"""From a solution's place in the sorted list to the solution, and back."""

import time
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import chain

from .._native import Jobs, Listing, Problem
from .counting import count_all
from .hints import Solution

_Square = tuple[int, int]
_Queens = tuple[_Square, ...]
# For some places in a row's open columns, the solutions that take an earlier column.
_Counts = dict[int, int]

# Solutions with this many numbers between them are listed sooner than they are counted in parts.
_CELLS_IN_A_BLOCK = 1 << 13
# A board with few solutions can be slow to search, and every part would search it again. So it is
# listed whole if that takes about as long as its count, at this speed, and fits in this much.
_CELLS_PER_SECOND = 10**8
_MAX_CELLS = 1 << 21
_FORKS_KEPT = 1 << 12


class Table:
    """Lists a small board outright, at a byte for each queen."""

    MAX_SIZE = 12

    def __init__(self, problem: Problem) -> None:
        self._num = problem.num
        self._cells = b"".join(iter(Listing(problem).next_bytes, b""))
        self.total = len(self._cells) // (self._num or 1)

    def solution(self, rank: int) -> Solution:
        return tuple(self._cells[rank * self._num : (rank + 1) * self._num])

    def rank(self, solution: Solution) -> int:
        return bisect_left(range(self.total), solution, key=self.solution)


class _Fork:
    """The first free row below a prefix, and what is known of the solutions that begin so."""

    def __init__(
        self, num: int, fixed: _Queens, blocked: frozenset[_Square], prefix: _Queens, total: int
    ) -> None:
        self._num, self._fixed, self._blocked, self.prefix = num, fixed, blocked, prefix
        queens = fixed + prefix
        self.row = min(set(range(num)) - {row for row, _ in queens})
        attacked = {col + step * (self.row - row) for row, col in queens for step in (-1, 0, 1)}
        self.cols = [c for c in range(num) if c not in attacked and (self.row, c) not in blocked]
        # Replaced and never changed, so that neither a thread nor Ctrl-C can meet half an update.
        self.before: _Counts = {0: 0, len(self.cols): total}
        if self._is_symmetric() and num % 2 == 0:
            self.note(num // 2, total // 2)

    def _is_symmetric(self) -> bool:
        return not (self._fixed or self._blocked or self.prefix)

    def note(self, place: int, count: int) -> None:
        mirrored = {self._num - place: self.before[len(self.cols)] - count}
        self.before = self.before | {place: count} | (mirrored if self._is_symmetric() else {})

    def between(self, low: int, high: int) -> Problem:
        """The solutions that take one of `cols[low:high]`."""
        if high - low == 1:
            return Problem(self._num, self._fixed + self.extended(low), self._blocked, False)
        others = [(self.row, col) for col in self.cols[:low] + self.cols[high:]]
        return Problem(self._num, self._fixed + self.prefix, chain(self._blocked, others), False)

    def extended(self, place: int) -> _Queens:
        return (*self.prefix, (self.row, self.cols[place]))

    def guess(self, before: _Counts, rank: int) -> int:
        """The place of the column that a rank is likely to take, by interpolation."""
        places = sorted(before)
        after = bisect_right(places, rank, key=before.__getitem__)
        low, high = places[after - 1 : after + 1]
        return low + (high - low) * (rank - before[low]) // (before[high] - before[low])


class Ranking:
    """Counts below ever longer prefixes, until a block is left that is small enough to list.

    It keeps the counts of the prefixes that it has met most recently, and the latest block.
    """

    def __init__(self, problem: Problem, threads: int | None) -> None:
        self._problem, self._threads = problem, threads
        started = time.perf_counter()
        self.total = self._count(problem)
        affordable = min((time.perf_counter() - started) * _CELLS_PER_SECOND, _MAX_CELLS)
        is_whole = self.total * problem.num <= affordable
        self._block_len = self.total if is_whole else max(_CELLS_IN_A_BLOCK // problem.num, 1)
        fork = partial(_Fork, problem.num, problem.fixed, frozenset(problem.blocked))
        self._fork = lru_cache(_FORKS_KEPT)(fork)
        self._latest: tuple[int, list[Solution]] = 0, []

    def solution(self, rank: int) -> Solution:
        start, block = self._latest
        if not start <= rank < start + len(block):
            start, block = self._block(lambda fork, before, first: fork.guess(before, rank - first))
        return block[rank - start]

    def rank(self, solution: Solution) -> int:
        start, block = self._latest
        if not (block and block[0] <= solution <= block[-1]):
            start, block = self._block(lambda fork, *_: fork.cols.index(solution[fork.row]))
        return start + bisect_left(block, solution)

    def _count(self, problem: Problem) -> int:
        return count_all(Jobs(problem), self._threads)

    def _block(self, aim: Callable[[_Fork, _Counts, int], int]) -> tuple[int, list[Solution]]:
        """Lists the solutions round a goal, and gives the rank of the first with them.

        `aim` gets a fork, its counts and its first rank, and says which place to try next.
        """
        if self.total <= self._block_len:
            return self._list(0, self._problem)
        fork, start = self._fork((), self.total), 0
        while True:
            before = fork.before
            goal = aim(fork, before, start)
            low = max(place for place in before if place <= goal)
            high = min(place for place in before if place > goal)
            size = before[high] - before[low]
            if size <= self._block_len:
                return self._list(start + before[low], fork.between(low, high))
            if high - low == 1:
                start += before[low]
                fork = self._fork(fork.extended(low), size)
            # The fewer columns a count has, the quicker it is, so it starts from the nearer end.
            elif goal - low < high - goal:
                cut = max(goal, low + 1)
                fork.note(cut, before[low] + self._count(fork.between(low, cut)))
            else:
                cut = min(goal + 1, high - 1)
                fork.note(cut, before[high] - self._count(fork.between(cut, high)))

    def _list(self, start: int, problem: Problem) -> tuple[int, list[Solution]]:
        self._latest = latest = start, list(chain.from_iterable(Listing(problem)))
        return latest
