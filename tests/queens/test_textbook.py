"""`queens`, `queen` and `conflict` against the reference."""

import hashlib
import inspect
import json
from decimal import Decimal
from fractions import Fraction
from itertools import islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
from arrays import if_numpy, np
from boards import doubling
from processes import linux_only, run_python
from queens_rs import conflict, queen, queens, solutions, solutions_array
from queens_rs._native import simd_names, use_simd

odd_numbers = st.one_of(
    st.integers(-12, 20),
    st.integers(-12, 20).map(float),
    st.integers(),
    st.floats(),
    st.booleans(),
    st.fractions(-9, 9, max_denominator=2),
    st.sampled_from([2**63, -(2**63), 2**63 - 1, 10**30, 1e-20, 3 + 4j, 1j]),
)


@pytest.mark.parametrize("num", [*range(-1, 10), True, -(10**30)])
def test_every_small_board(num):
    assert list(queens(num)) == list(queen(num)) == list(reference.queens(num))


@pytest.mark.parametrize("num", range(1, 7))
def test_every_short_prefix(num):
    for length in range(4):
        for state in product(range(-2, num + 2), repeat=length):
            assert list(queens(num, state)) == list(reference.queens(num, state)), state


@given(st.integers(0, 7), st.lists(odd_numbers, max_size=7).map(tuple))
def test_odd_prefixes(num, state):
    assert list(queens(num, state)) == list(reference.queens(num, state))


@given(st.sampled_from([17, 19, 31, 35, 61, 65, 67, 101]), st.integers(1, 12))
def test_long_prefixes_at_every_word_size(num, rows_left):
    state = doubling(num)[:-rows_left]
    expected = list(reference.queens(num, state))
    assert expected
    assert list(queens(num, state)) == expected


@pytest.mark.parametrize("num", [16, 17, 32, 33, 64, 65])
def test_stays_lazy_when_a_prefix_leaves_columns_to_spare(num):
    state = (999,) * (num - 9)
    assert list(islice(queens(num, state), 3000)) == list(
        islice(reference.queens(num, state), 3000)
    )


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        ((1,), [(3, 0, 2)]),
        ([1], [(3, 0, 2)]),
        ((0, 0), [(3, 1)]),
        ((-1,), [(1, 3, 0), (2, 0, 3)]),
        ((4,), [(1, 3, 0), (2, 0, 3)]),
        ((Decimal(1),), [(3, 0, 2)]),
        ((1, 3, 0, 2), []),
        *if_numpy(lambda: [(np.array([1], np.uint8), [(3, 0, 2)])]),
    ],
)
def test_measured_answers(state, expected):
    assert list(queens(4, state)) == expected


@pytest.mark.parametrize("value", [99, 10**30, 1.5, Fraction(1, 3), Decimal("NaN")])
def test_a_queen_that_attacks_nothing(value):
    assert list(queens(4, (value,))) == [(0, 3, 1), (1, 3, 0), (2, 0, 3), (3, 0, 2)]


def test_a_string_in_state_fails_only_where_the_original_does():
    state = (0, 2, 1, "a")
    assert list(queens(5, state)) == list(reference.queens(5, state)) == []
    with pytest.raises(TypeError):
        next(queens(4, ("a",)))


def test_a_hundred_thousand_rows():
    solution = doubling(100_003)
    assert solution[-6:] in queens(len(solution), solution[:-6])


def test_numpy_integers_yield_plain_ints():
    (solution,) = queens(np.int64(4), (np.int32(1),))
    assert [type(col) for col in solution] == [int] * 3


@pytest.mark.parametrize("num", [4.0, "4", None])
def test_a_wrong_type_fails_at_the_first_next(num):
    generator = queens(num)
    with pytest.raises(TypeError, match="num must be an integer"):
        next(generator)


@pytest.mark.parametrize("function", [queens, queen])
def test_is_a_real_generator(function):
    generator = function(6)
    assert inspect.isgenerator(generator)
    assert [next(generator), generator.send("ignored")] == list(reference.queens(6))[:2]
    with pytest.raises(KeyError):
        generator.throw(KeyError())
    assert list(generator) == []
    generator = function(6)
    next(generator)
    generator.close()
    assert list(generator) == []


def test_keyword_names():
    assert list(queens(num=4, state=(1,))) == list(queen(side_length=4, state=(1,))) == [(3, 0, 2)]
    assert conflict(state=(1,), nextX=1)


def test_order_holds_across_batches():
    solutions = list(queens(13))
    assert solutions == sorted(set(solutions))
    assert len(solutions) == 73712  # OEIS A000170


def test_the_first_solutions_up_to_61_are_those_of_the_oeis():
    """The b-file of A141843 has a queen to a line, from 1, and zeros where there is no solution."""
    cols = [col + 1 for num in range(1, 62) for col in next(queens(num), [-1] * num)]
    text = "".join(f"{index} {col}\n" for index, col in enumerate(cols, 1))
    assert hashlib.sha256(text.encode()).hexdigest() == (
        "883c716b48815b2f8f9edcd10d033d7d4800267083f60bffd3b837be03fe4d2c"
    )


@pytest.mark.parametrize("num", [65, 67, 69])
def test_a_board_wider_than_a_word_begins_as_its_greedy_prefix_does(num):
    prefix = 0, 2, 4, 1, 3, 8
    rest = islice(queens(num, prefix), 20)
    assert list(islice(queens(num), 20)) == [prefix + solution for solution in rest]


@pytest.mark.parametrize("name", simd_names())
def test_a_large_board_begins_alike_by_prefix_and_by_constraint(name):
    use_simd(name)
    try:
        first = list(islice(queens(41), 20))
        assert first == sorted(set(first))
        assert all(map(reference.is_solution, first))
        assert first[0][:9] + next(queens(41, first[0][:9])) == first[0]
        assert next(solutions(41, fixed={40: first[0][40]}, blocked=[(20, 0)])) == first[0]
    finally:
        use_simd(simd_names()[0])


@pytest.mark.parametrize(("num", "total"), [(14, 365596), (15, 2279184), (16, 14772512)])
def test_boards_listed_by_symmetry_are_whole_and_in_order(num, total):
    """The totals are OEIS A000170."""
    array = solutions_array(num, dtype="int8")
    keys = array.view(f"S{num}")
    assert (len(array), bool((keys[:-1] < keys[1:]).all())) == (total, True)
    for prefix in (0, 3), (2, 9), (num - 2, 5):
        rows = array[(array[:, 0] == prefix[0]) & (array[:, 1] == prefix[1]), 2:]
        assert list(map(tuple, rows.tolist())) == list(queens(num, prefix))


@linux_only
def test_a_generator_takes_memory_only_as_it_goes_and_stays_under_40_mb():
    code = """
        from collections import deque
        from queens_rs import queens

        def peak():
            return int(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0]) * 1024

        before, found = peak(), queens(16)
        next(found)
        print(peak() - before < 3e6)
        deque(found, 0)
        print(peak() - before < 40e6)
    """
    assert run_python(code) == "True\nTrue\n"


def test_published_counts_and_first_solutions(data):
    known = json.loads((data / "known_values.json").read_text())
    for num in range(1, 15):
        assert sum(1 for _ in queens(num)) == known["total"][str(num)]
    for num, first in known["first"].items():
        assert next(queens(int(num))) == tuple(first)


@given(st.lists(odd_numbers, max_size=8), odd_numbers)
def test_conflict_on_odd_values(state, col):
    expected = reference.conflict(state, col)
    for form in tuple(state), state, dict(enumerate(state)):
        assert conflict(form, col) is expected


@pytest.mark.parametrize(
    ("state", "col", "expected"),
    [
        ((1,), 1.0, True),
        ((0,), -1, True),
        ((10**30,), 10**30 + 1, True),
        ((1,), 1.5, False),
        ((), None, False),
        ((-(2**63),), 2**63 - 1, False),
        (range(3), 3, True),
        *if_numpy(lambda: [(np.array([0, 2]), np.int8(4), False)]),
        *if_numpy(lambda: [(np.array([0], np.uint8), 1, True)]),
    ],
)
def test_conflict_measured_answers(state, col, expected):
    assert conflict(state, col) is expected


def test_conflict_passes_errors_on():
    with pytest.raises(TypeError):
        conflict((1,), None)
    with pytest.raises(KeyError):
        conflict({1: 1}, 0)


def test_queen_has_a_default_size_and_two_names_for_it():
    assert list(queen()) == list(queens())
    assert list(queen(num=6)) == list(queen(side_length=6)) == list(queens(6))
    with pytest.raises(TypeError, match="only one"):
        next(queen(8, num=6))
