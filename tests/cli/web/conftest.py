import pytest
from playwright.sync_api import sync_playwright

from tests.cli.web.browsing import DESK, User, chromium
from tests.cli.web.serving import serving


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(playwright):
    with chromium(playwright) as browser:
        yield browser


@pytest.fixture(scope="module")
def client():
    with serving() as client:
        yield client


@pytest.fixture
def user(request, browser, client):
    user = User(browser, client, getattr(request, "param", DESK))
    yield user
    user.page.close()
    assert not user.faults
