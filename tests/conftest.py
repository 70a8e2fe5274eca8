import gc
import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # Otherwise the garbage collector would keep walking the tests and libraries.


@pytest.fixture(autouse=True, scope="session")
def _skip_without_processes():
    with pytest.MonkeyPatch.context() as patch:
        if sys.platform == "emscripten":
            patch.setattr(
                subprocess.Popen, "__init__", lambda *_, **__: pytest.skip("needs processes")
            )
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """Where NumPy is not installed, a test skips when it comes to the package's arrays."""
    try:
        return (yield)
    except ModuleNotFoundError as error:
        if error.name != "numpy":
            raise
        pytest.skip("needs NumPy")


@pytest.fixture(scope="session")
def data():
    """The folder of outside answers."""
    if "QUEENS_RS_DATA" not in os.environ:
        pytest.skip("set QUEENS_RS_DATA to the folder of outside data")
    return Path(os.environ["QUEENS_RS_DATA"])


@pytest.fixture
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def dask_client():
    """A client of two worker processes on loopback."""
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, distributed.Client(cluster) as client:
        yield client


@pytest.fixture(scope="session")
def records(data):
    """Reads a `.jsonl.gz` file of the outside data."""

    def read(name):
        with gzip.open(data / f"{name}.jsonl.gz") as lines:
            return list(map(json.loads, lines))

    return read
