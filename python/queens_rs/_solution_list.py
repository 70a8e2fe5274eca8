"""`SolutionList`: what a list does, without the list.

Pickles name this module, so it must keep its name.
"""

from __future__ import annotations

import operator
import sys
from collections.abc import Iterator, Sequence
from typing import Any, SupportsIndex, overload

from ._hints import Placement, Solution, Squares
from ._native import Listing, Problem, has_room_for, is_solution
from ._queens.counting import checked_threads
from ._queens.listing import solve
from ._queens.ranking import Ranking, Table


class SolutionList(Sequence[Solution]):
    """Stands for `list(solutions(num, fixed=fixed, blocked=blocked))`, as `range` does for numbers.

    Its length takes a count, and an index takes a few more, which are kept for later calls.
    Iteration and `in` take none. The arguments and the limits are those of `count`.

    >>> boards = SolutionList(8)
    >>> len(boards), boards[-1], boards.index((0, 5, 7, 2, 6, 3, 1, 4))
    (92, (7, 3, 0, 2, 5, 1, 6, 4), 1)
    """

    def __init__(
        self,
        num: SupportsIndex = 8,
        *,
        fixed: Placement | None = None,
        blocked: Squares | None = None,
        threads: int | None = None,
    ) -> None:
        self._threads = checked_threads(threads)
        self._problem = Problem(num, fixed, blocked, False)
        self._ranking: Table | Ranking | None = None

    def _ranked(self) -> Table | Ranking:
        if self._ranking is None:
            is_small = self._problem.num <= Table.MAX_SIZE
            self._ranking = (
                Table(self._problem) if is_small else Ranking(self._problem, self._threads)
            )
        return self._ranking

    def __len__(self) -> int:
        return (self._ranking or self._ranked()).total

    def __bool__(self) -> bool:
        return self._has_any()

    def _has_any(self, fixed: Squares = (), blocked: Squares = ()) -> bool:
        """Whether a solution obeys these further constraints."""
        problem = self._problem
        fixed, blocked = [*problem.fixed, *fixed], [*problem.blocked, *blocked]
        return bool(solve(problem.num, fixed=fixed, blocked=blocked))

    def _is_within(self, other: SolutionList) -> bool:
        """Whether no solution breaks a constraint of another list of the same size."""
        ours, theirs = self._problem, other._problem
        return not (
            any(self._has_any(blocked=[square]) for square in {*theirs.fixed} - {*ours.fixed})
            or any(self._has_any(fixed=[square]) for square in {*theirs.blocked} - {*ours.blocked})
        )

    def __eq__(self, other: object) -> bool:
        """As with `range`, two are equal if they hold the same items, and none equals a list."""
        if not isinstance(other, SolutionList):
            return NotImplemented
        if self._problem.num != other._problem.num:
            return not (self or other)
        return self._is_within(other) and other._is_within(self)

    def __hash__(self) -> int:
        return self._problem.num if self else 0

    @overload
    def __getitem__(self, index: SupportsIndex) -> Solution: ...

    @overload
    def __getitem__(self, index: slice) -> list[Solution]: ...

    def __getitem__(self, index: SupportsIndex | slice) -> Solution | list[Solution]:
        if isinstance(index, slice):
            return self._slice(index)
        rank, ranking = operator.index(index), self._ranking or self._ranked()
        if not -ranking.total <= rank < ranking.total:
            raise IndexError("SolutionList index out of range")
        return ranking.solution(rank % ranking.total)

    def _slice(self, index: slice) -> list[Solution]:
        index.indices(0)  # A bad slice fails before the count.
        ranks = range(len(self))[index]
        # Each solution is a tuple, with a pointer to it in the list.
        needed = len(ranks) * (sys.getsizeof((0,) * self._problem.num) + 8)
        if needed > sys.maxsize or not has_room_for(needed):
            raise MemoryError(
                f"the slice needs {needed:,} bytes, which is more than is available; "
                "iteration yields the solutions one at a time"
            )
        return list(map(self._ranked().solution, ranks))

    def __iter__(self) -> Iterator[Solution]:
        return (solution for batch in Listing(self._problem) for solution in batch)

    def _member(self, value: object) -> Solution | None:
        """The solution that equals `value`, if there is one."""
        num = self._problem.num
        if not (isinstance(value, tuple) and len(value) == num > 0):
            return None
        try:
            # As in a list, 1.0 and True are equal to 1.
            cols = tuple(map(range(num).index, value))
        except ValueError:
            return None
        is_member = is_solution(cols, fixed=self._problem.fixed, blocked=self._problem.blocked)
        return cols if is_member else None

    def __contains__(self, value: object) -> bool:
        return self._member(value) is not None

    def count(self, value: object) -> int:
        """Return 1 if `value` is one of the solutions, and otherwise 0."""
        return int(value in self)

    def index(
        self, value: object, start: SupportsIndex = 0, stop: SupportsIndex = sys.maxsize
    ) -> int:
        """Return the place of a solution. It is a `ValueError` if that is not in `start:stop`."""
        span = slice(operator.index(start), operator.index(stop))
        if solution := self._member(value):
            rank = self._ranked().rank(solution)
            if rank in range(len(self))[span]:
                return rank
        raise ValueError("the value is not in the SolutionList")

    def __getstate__(self) -> dict[str, Any]:
        """The arguments, without those that are left at their defaults."""
        problem = self._problem
        options = {
            "fixed": list(problem.fixed),
            "blocked": list(problem.blocked),
            "threads": self._threads,
        }
        return {"num": problem.num} | {name: value for name, value in options.items() if value}

    def __setstate__(self, arguments: dict[str, Any]) -> None:
        SolutionList.__init__(self, **arguments)

    def __repr__(self) -> str:
        options = self.__getstate__()
        num = options.pop("num")
        keywords = "".join(f", {name}={value}" for name, value in options.items())
        return f"{type(self).__name__}({num}{keywords})"
