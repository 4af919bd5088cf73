import os
import signal
from pathlib import Path

import duckdb
import pytest


def pytest_configure():
    # A shell starts background jobs with Ctrl-C ignored, and some tests press it.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def need(available, what):
    """Skip a test whose tools or data are missing, except in CI, where that is a failure."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="session")
def data():
    """The folder of public data sets, which are not part of the project."""
    folder = Path(os.environ.get("SQLAPRIORI_DATA", Path(__file__).parents[2] / "shared" / "data"))
    need(folder.is_dir(), "the public data sets; set SQLAPRIORI_DATA")
    return folder


@pytest.fixture
def con():
    with duckdb.connect() as connection:
        yield connection
