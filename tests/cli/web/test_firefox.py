"""A smoke test in Firefox, through its own protocol, since Playwright drives only its own builds of it."""

import shutil

import pytest
from marionette_driver import Wait
from marionette_driver.errors import StaleElementException
from marionette_driver.marionette import Marionette

from tests.cli.web.serving import PATIENCE, opened, played


@pytest.fixture
def firefox(tmp_path):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        pytest.skip("there is no Firefox on PATH")
    driver = Marionette(bin=path, port=0, headless=True, gecko_log=str(tmp_path), workspace=str(tmp_path))
    driver.start_session()
    yield driver
    driver.quit(clean=True, in_app=False)
    driver.cleanup()


@pytest.mark.slow
def test_a_move_an_analysis_and_a_review(firefox, client):
    def find(selector):
        settled = f"body[aria-busy=false] {selector}"
        return Wait(firefox, PATIENCE).until(lambda _: firefox.find_elements("css selector", settled))[0]

    def text_of(selector):
        """The page redraws as answers arrive, so an element may be gone by the time that it is read."""
        waiting = Wait(firefox, PATIENCE, ignored_exceptions=StaleElementException)
        return waiting.until(lambda _: find(selector).text)

    state = played("hextad", 1, 0)
    move, session = state.legal_moves()[0], opened(client, state)["id"]
    firefox.navigate(f"{client.base_url}#{session}")
    find(f"#tray [data-tile='{move[:2]}']").click()
    for q, r in move.cells:
        cell = find(f"[data-target='{q},{r}'] polygon")  # Marionette's own click cannot find an SVG shape
        firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"}).click(cell).perform()
    assert move in text_of("#history .move")
    find("#analyse").click()
    assert "Why" in text_of("#why h3")
    find("#judge").click()
    assert "luck" in text_of("#history [data-verdict] small")
    assert not find("#alert").is_displayed()
