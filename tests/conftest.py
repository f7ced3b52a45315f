"""Makes a test's result independent of luck, and of how pytest was started."""

import os
import random
import signal

import pytest

from hexcore.common import _seeds


def pytest_addoption(parser):
    parser.addoption("--luck", type=int, default=0, help="other seeds for play that names none")


def pytest_configure():
    """A background job starts with Ctrl-C ignored, and the commands that we start would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.environ.pop(
        "PYTHONDONTWRITEBYTECODE", None
    )  # or each of those commands compiles all our modules again


@pytest.fixture(autouse=True, scope="session")
def data_folder(tmp_path_factory):
    """So that no server keeps its games among the user's own."""
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture(autouse=True)
def seeded_luck(request, monkeypatch):
    """Play that names no seed gets one from the test's name, so that a failure can be repeated."""
    luck = random.Random(f"{request.config.getoption('luck')} {request.node.nodeid}")
    monkeypatch.setattr(_seeds, "urandom", luck.randbytes)
