"""Absurd input gets an error that names the argument and the limit, even with little memory."""

import re

import pytest

from processes import linux_only, run_python

CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
from queens_rs import *
try:
    {call}
except Exception as error:
    print(type(error).__name__, error)
"""


@linux_only
@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("next(queens(10**12))", "ValueError num .* 1000000,"),
        ("next(queens(10**30))", "ValueError num .* 1000000,"),
        ("next(queens(10**5000))", "ValueError num .* 1000000,"),
        ("next(queen(10**12))", "ValueError side_length .* 1000000,"),
        ("prettyprint((10**12,))", "ValueError .*solution .* 1000000,"),
        ("prettyprint((-10**12,))", "ValueError .*solution .* -1000000 "),
        ("prettyprint(range(10**30))", "ValueError solution .* 1000000 rows"),
        ("prettyprint((0,), width=10**12)", "ValueError width .* 1000,"),
        ("prettyprint((0,), width=-1)", "ValueError width .* 0 to"),
        ("prettyprint((0,), queen=1)", "TypeError queen"),
        ("prettyprint((10**6,), width=1000)", "ValueError solution .* 100000000 characters"),
        ("format_board(range(10**5))", "ValueError solution .* 100000000 characters"),
        ("count(33)", "ValueError num .* 32 rows"),
        ("count(10**12)", "ValueError num .* 1000000,"),
        ("count(8.0)", "TypeError num"),
        ("count(threads=0)", "ValueError threads .* 1 to 1024,"),
        ("count(progress='yes')", "TypeError progress"),
        ("count(executor=4)", "TypeError executor"),
        ("count(checkpoint=4)", "TypeError checkpoint"),
        ("Board(10**9)", "ValueError size .* 1 to 1000,"),
        ("Board(-1)", "ValueError size .* 1 to 1000,"),
        ("Board(7.0)", "TypeError size"),
        ("Board(None)", "TypeError size"),
        ("Board(7, 0)", "ValueError max_count .* from 1"),
        ("Board(rule='go')", "ValueError rule .* 'standard'"),
    ],
)
def test_refused(call, expected):
    assert re.match(expected, run_python(CAPPED.format(call=call)))
