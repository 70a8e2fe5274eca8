import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
from arrays import np
from queens_rs import longest_run

values = st.sampled_from([None, 0, 1, 1.0, True, "a", (1,), [], math.nan])


@given(st.lists(values), values)
def test_equals_the_reference(items, value):
    assert longest_run(iter(items)) == reference.longest_run(items)
    assert longest_run(tuple(items)) == longest_run(items) == reference.longest_run(items)
    assert longest_run(items, value=value) == reference.longest_run(items, value)


@given(st.text("ab\0●😀\ud800"), st.sampled_from(["a", "\0", "●", "\ud800", "aa", 97]))
def test_a_string(text, value):
    assert longest_run(text) == reference.longest_run(text)
    assert longest_run(text, value) == reference.longest_run(text, value)


@pytest.mark.parametrize("dtype", ["?", "i1", "u2", "i8", "f4", "f8"])
@given(st.lists(st.sampled_from([0, -0.0, 1, 0.1, math.nan])), st.sampled_from([0, 1, 0.1]))
def test_an_array(dtype, items, value):
    array = np.array(items if dtype[0] == "f" else np.nan_to_num(items)).astype(dtype)
    for view in array, array[::2], array[::-1]:
        assert longest_run(view) == reference.longest_run(view)
        assert longest_run(view, value) == reference.longest_run(view, value)


def test_a_long_run():
    for items in [0] * 10_000 + [1], "a" * 10_000 + "b", bytes(10_000) + b"a":
        assert longest_run(items) == 10_000


def test_errors_reach_the_caller():
    class Incomparable:
        def __eq__(self, other):
            raise KeyError

    with pytest.raises(KeyError):
        longest_run([1, Incomparable(), 2])
    with pytest.raises(ZeroDivisionError):
        longest_run(1 // n for n in (1, 1, 0, 1))
