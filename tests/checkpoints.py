"""Looking into a count's progress, for several test files."""

from pathlib import Path

import pytest

from queens_rs import count

STORED = Path(__file__).parent / "stored"


def first_report(**arguments):
    """The `(done, total)` that a count starts from."""

    def stop(*progress):
        raise KeyError(*progress)

    with pytest.raises(KeyError) as error:
        count(**arguments, progress=stop)
    return error.value.args
