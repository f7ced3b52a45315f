"""Chromium, and a user's clicks in it."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.cli.web.serving import PATIENCE, lone_match, opened

DESK = {"viewport": {"width": 1280, "height": 800}}
DOUBLE_TAP_MS = 400
LAPTOP = {"viewport": {"width": 1024, "height": 700}}


def phone(width, height):
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


PHONE, SIDEWAYS = phone(375, 740), phone(740, 360)


def is_in_sight(page, selector):
    """Whether its middle is on the screen, with nothing over it."""
    return page.locator(selector).evaluate("""element => {
        const { x, y, width, height } = element.getBoundingClientRect();
        const top = document.elementFromPoint(x + width / 2, y + height / 2);
        return element.contains(top) || Boolean(element.closest("[inert]") && top?.contains(element));
    }""")


@contextmanager
def chromium(playwright):
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("the browser tests need Chromium, and there is none on PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with playwright.chromium.launch(
        executable_path=path, args=["--disable-gpu", "--disable-quic"]
    ) as browser:
        yield browser


class User:
    """Someone at the page. `faults` gathers script errors, and requests that leave the server."""

    def __init__(self, browser, client, device=DESK):
        self.client, self.url, self.faults = client, str(client.base_url), []
        self.touches = device.get("has_touch", False)
        self.page = page = browser.new_page(reduced_motion="reduce", **device)
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: error.name != "Error" and self.faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and self.faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(self.url) or self.faults.append(sent.url))

    @property
    def record(self):
        """The game on the page, as the server has it."""
        self.settle()
        return self.client.sessions.find(self.page.evaluate("location.hash.slice(1)")).record

    def settle(self):
        self.page.wait_for_selector("body[aria-busy=false][data-screen]", state="attached")

    @contextmanager
    def slow_server(self):
        """Holds back the page's requests until the block ends, and then waits for their answers."""
        self.settle()
        self.page.evaluate("""() => {
            const [send, gate] = [fetch, new Promise((open) => (window.openGate = open))];
            window.fetch = (...request) => gate.then(() => send(...request));
        }""")
        yield
        self.page.evaluate("openGate()")
        self.settle()

    @contextmanager
    def failing(self, path, status=None):
        """Until the block ends, those requests get that status, or no answer."""
        self.settle()
        self.page.route(
            f"**/api/{path}", lambda route: route.fulfill(status=status) if status else route.abort()
        )
        yield
        self.settle()
        self.page.unroute_all()

    def match(self, state, seat):
        match = self.client.sessions.add(lone_match(state, seat))
        self.visit(match.id)
        return match

    def press(self, selector):
        self.settle()
        (self.page.tap if self.touches else self.page.click)(selector)
        if self.touches:
            self.page.wait_for_timeout(DOUBLE_TAP_MS)  # or the next tap might be taken for its second half

    def tick(self, label):
        self.settle()
        self.page.get_by_label(label).check()

    def look_at(self, state):
        self.visit(opened(self.client, state)["id"])

    def visit(self, session):
        self.page.goto(f"{self.url}#{session}")
        self.page.wait_for_selector(f"#save-record[href*='{session}']", state="attached")

    def start(self, game, mode, **selected):
        self.page.goto(self.url)
        self.press(f"[name=game][value={game}]")
        self.press(f"[name=mode][value={mode}]")
        for name, value in selected.items():
            self.page.select_option(f"#new-dialog [name={name}]", str(value))

    def submit(self):
        self.press("dialog[open] .primary")
        self.page.wait_for_selector("dialog[open]", state="detached")

    def pick(self, tile, where="#tray"):
        self.press(f"{where} [data-tile='{tile}']")

    def choose(self, *cells):
        for q, r in cells:
            self.press(f"[data-target='{q},{r}']")

    def make(self, move):
        if move.values:
            self.pick("".join(map(str, sorted(move.values))))
        self.choose(*(move.cells[:1] if move.kind == "take" else move.cells))
        self.settle()
        if not move.cells or self.page.query_selector(f"#actions [data-move='{move}']"):
            self.press(f"#actions [data-move='{move}']")
