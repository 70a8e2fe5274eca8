"""NumPy for the tests. Where it is missing, as in a bare Pyodide, those that use it skip."""

from importlib.util import find_spec

import pytest

HAS_NUMPY = find_spec("numpy") is not None


class _NumPy:
    def __getattr__(self, name):
        if name.startswith("_"):  # Collectors look for such names on everything.
            raise AttributeError(name)
        return getattr(pytest.importorskip("numpy"), name)


np = _NumPy()


def if_numpy(cases):
    """The `cases` of a table that cannot even be written down without NumPy."""
    return cases() if HAS_NUMPY else []


class Labelled(list):
    """As much of a pandas `Series` as the package looks at."""

    def items(self):
        return enumerate(self)
