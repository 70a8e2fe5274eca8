import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
from queens_rs import longest_run

values = st.sampled_from([None, 0, 1, 1.0, True, "a", (1,), [], math.nan])


@given(st.lists(values), values)
def test_equals_the_reference(items, value):
    assert longest_run(iter(items)) == reference.longest_run(items)
    assert longest_run(items, value=value) == reference.longest_run(items, value)


def test_errors_reach_the_caller():
    class Incomparable:
        def __eq__(self, other):
            raise KeyError

    with pytest.raises(KeyError):
        longest_run([1, Incomparable(), 2])
    with pytest.raises(ZeroDivisionError):
        longest_run(1 // n for n in (1, 1, 0, 1))
