"""From a solution's rank, which is its place in the sorted list, to the solution, and back.

A rank is found a row at a time. The column is guessed by interpolation, and the solutions on its
nearer side are counted by blocking the rest of the row. That takes a few counts for each row, where
going column by column would take up to N.
"""

import time
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import chain
from struct import Struct

from .._hints import Solution
from .._native import Jobs, Listing, Problem
from .counting import count_all

_Square = tuple[int, int]
_Queens = tuple[_Square, ...]
# Maps a place among a row's open columns to the number of solutions that take an earlier column.
_Counts = dict[int, int]

# A block of solutions is listed outright once it has only this many queens in all, as that is
# quicker than counting its parts.
_CELLS_IN_A_BLOCK = 1 << 13
# About how many queens a `Table` gains in a second, and the most bytes that it may hold. The
# solutions of N = 15 fit.
_CELLS_PER_SECOND = 3e8
_MAX_TABLE_BYTES = 40 << 20
_FORKS_KEPT = 1 << 12


class Table:
    """Every solution of a board, listed outright into one flat array."""

    MAX_SIZE = 12
    """A board up to this size is listed sooner than it is counted."""

    def __init__(self, problem: Problem) -> None:
        self._cells, listing = array(self.type_code(problem)), Listing(problem)
        if self._cells.itemsize == 1:
            for batch in iter(listing.next_bytes, b""):
                self._cells.frombytes(batch)
        else:
            self._cells.extend(chain.from_iterable(chain.from_iterable(listing)))
        self.total = len(self._cells) // (problem.num or 1)
        self._row = Struct(f"{problem.num}{self._cells.typecode}")

    @staticmethod
    def type_code(problem: Problem) -> str:
        return "B" if problem.num <= 256 else "I"

    def solution(self, rank: int) -> Solution:
        return self._row.unpack_from(self._cells, rank * self._row.size)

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
        # The dict is replaced and never changed, so that neither a thread nor Ctrl-C can meet half
        # an update.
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

    It keeps the counts of the prefixes that it has met most recently, and the latest block. Once
    counting has taken as long as listing the whole board would, it makes a `Table` instead.
    """

    def __init__(self, problem: Problem, threads: int | None) -> None:
        self._problem, self._threads = problem, threads
        started = time.perf_counter()
        self.total = self._count(problem)
        self._seconds_spent = time.perf_counter() - started
        self._block_len = max(_CELLS_IN_A_BLOCK // problem.num, 1)
        fork = partial(_Fork, problem.num, problem.fixed, frozenset(problem.blocked))
        self._fork = lru_cache(_FORKS_KEPT)(fork)
        self._latest: tuple[int, list[Solution]] = 0, []
        self._table: Table | None = None

    def solution(self, rank: int) -> Solution:
        if table := self._table or self._table_if_it_pays():
            return table.solution(rank)
        start, block = self._latest
        if not start <= rank < start + len(block):
            start, block = self._block(lambda fork, before, first: fork.guess(before, rank - first))
        return block[rank - start]

    def rank(self, solution: Solution) -> int:
        if table := self._table or self._table_if_it_pays():
            return table.rank(solution)
        start, block = self._latest
        if not (block and block[0] <= solution <= block[-1]):
            start, block = self._block(lambda fork, *_: fork.cols.index(solution[fork.row]))
        return start + bisect_left(block, solution)

    def _table_if_it_pays(self) -> Table | None:
        cells = self.total * self._problem.num
        if (
            cells <= self._seconds_spent * _CELLS_PER_SECOND
            and cells * array(Table.type_code(self._problem)).itemsize <= _MAX_TABLE_BYTES
        ):
            self._table = Table(self._problem)
        return self._table

    def _count(self, problem: Problem) -> int:
        return count_all(Jobs(problem), self._threads)

    def _block(self, aim: Callable[[_Fork, _Counts, int], int]) -> tuple[int, list[Solution]]:
        """Lists the solutions round a goal, and gives the rank of the first with them.

        `aim` gets a fork, its counts and its first rank, and says which place to try next.
        """
        started = time.perf_counter()
        start, problem = self._narrow(aim)
        self._latest = latest = start, list(chain.from_iterable(Listing(problem)))
        self._seconds_spent += time.perf_counter() - started
        return latest

    def _narrow(self, aim: Callable[[_Fork, _Counts, int], int]) -> tuple[int, Problem]:
        """The first rank of the block that `aim` leads to, and the board whose solutions it is."""
        if self.total <= self._block_len:
            return 0, self._problem
        fork, start = self._fork((), self.total), 0
        while True:
            before = fork.before
            goal = aim(fork, before, start)
            low = max(place for place in before if place <= goal)
            high = min(place for place in before if place > goal)
            size = before[high] - before[low]
            if size <= self._block_len:
                return start + before[low], fork.between(low, high)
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
