"""Play that names no seed gets one from the test's name, so that a failure can be repeated."""

import random

import pytest

from hexcore import _dealing


def pytest_addoption(parser):
    parser.addoption("--luck", type=int, default=0, help="other seeds for play that names none")


@pytest.fixture(autouse=True)
def seeded_luck(request, monkeypatch):
    luck = random.Random(f"{request.config.getoption('luck')} {request.node.nodeid}")
    monkeypatch.setattr(_dealing, "urandom", luck.randbytes)
