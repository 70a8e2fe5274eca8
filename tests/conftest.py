import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of outside answers."""
    if "QUEENS_RS_DATA" not in os.environ:
        pytest.skip("set QUEENS_RS_DATA to the folder of outside data")
    return Path(os.environ["QUEENS_RS_DATA"])
