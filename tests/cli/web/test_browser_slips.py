"""No slip of the finger costs a move, and the page says what mode and what line it is in."""

import json
import re

import pytest
from playwright.sync_api import expect

import hexcore
from tests.cli.web.browsing import DESK, PHONE, SIDEWAYS, is_in_sight, phone
from tests.cli.web.serving import played
from tests.cli.web.test_browser_coach import ending
from tests.cli.web.test_browser_faults import set_up, twice
from tests.cli.web.test_keeping import followed
from tests.hexcore.positions import load

pytestmark = pytest.mark.slow

CONTROLS = "#tray button, #takeback, #unpick, #steps button, #zoom button"


def places(page, selector=CONTROLS):
    return page.locator(selector).evaluate_all("""all => all.map(one => one.getBoundingClientRect()).map(
        ({ x, top, bottom }) => ({ x, top: Math.round(top + scrollY), bottom: Math.round(bottom + scrollY) })
    )""")


def double_tap(user, selector):
    box = user.page.locator(selector).first.bounding_box()
    for _ in range(2):
        user.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    user.page.wait_for_timeout(500)


def in_a_match(user, game="hextad"):
    """With a move to take back."""
    state = played(game, 1, 6)
    match = user.match(state, state.to_move)
    user.make(state.legal_moves()[0])
    expect(user.page.locator("#history li")).to_have_count(8)
    user.settle()
    return match


def type_move(user, move):
    user.page.fill("#typed input", move)
    user.page.keyboard.press("Enter")


@pytest.mark.parametrize("user", [phone(320, 568), phone(390, 844), SIDEWAYS, DESK], indirect=True)
def test_no_control_moves_while_a_move_is_picked_or_the_game_stepped_through(user):
    page, match = user.page, in_a_match(user)
    move = next(move for move in match.record.legal_moves() if len(set(move.values)) == 2)
    before, fixed = places(page), places(page, CONTROLS.partition(",")[2])
    for press in (f"#tray [data-tile='{move[:2]}']",) * 2 + (".target >> nth=0", "#unpick", "#unpick"):
        user.press(press)
        assert places(page) == before
    for press in "#back", "#first", "#return":
        user.press(press)
        user.settle()
        assert places(page, CONTROLS.partition(",")[2]) == fixed


@pytest.mark.parametrize("user", [phone(320, 640)], indirect=True)
def test_a_double_tap_turns_a_tile_and_takes_nothing_back(user):
    page, match = user.page, in_a_match(user)
    tile = next(move[:2] for move in match.record.legal_moves() if len(set(move.values)) == 2)
    double_tap(user, f"#tray [data-tile='{tile}']")
    expect(page.locator("#prompt")).to_have_text(f"Where does the {tile[1]} go?")
    double_tap(user, "#unpick")
    expect(page.locator("#prompt")).to_have_text("Pick a tile.")
    assert len(user.record.history) == 8


def test_while_weighing_nothing_is_played(user):
    page, match = user.page, in_a_match(user)
    move = match.record.legal_moves()[-1]
    user.press("#weigh")
    type_move(user, move[:-1])
    expect(page.locator("#alert")).to_be_visible()
    expect(page.locator("#typed input")).to_have_value(move[:-1])
    type_move(user, f"{move}+00")
    expect(page.locator("#task")).to_contain_text(f"Weighed, not played: {move} has")
    expect(page.locator("#alert")).to_be_hidden()
    page.hover("#best li > button")
    listed = page.get_attribute("#best li > button", "data-move")
    page.click("#best li > button")
    expect(page.locator("#task")).to_contain_text(f"Weighed, not played: {listed} has")
    page.keyboard.press("p")
    assert len(user.record.history) == 8
    page.keyboard.press("Escape")
    expect(page.locator("#task")).to_be_hidden()


def test_a_slow_press_after_typing_a_score_is_not_lost(user):
    page = user.page
    set_up(user)
    user.pick("33")
    user.settle()
    page.get_by_label("Score").first.fill("12")
    page.get_by_label("To move").last.click(delay=300)
    user.settle()
    expect(page.get_by_label("To move").last).to_be_checked()
    expect(page.get_by_label("Score").first).to_have_value("12")


def test_correct_stays_on_its_move_and_cancel_goes_back(user):
    page = user.page
    user.look_at(followed())
    for _ in range(2):
        user.press("#correct")
        expect(page.locator("#task")).to_contain_text("Correcting move 5")
    user.press("#task >> text=Cancel")
    expect(page.locator("#history [aria-current=true] .number")).to_have_text("5")
    expect(page.locator("#return")).to_be_hidden()


def test_the_opening_tiles_points_go_once_another_tile_is_laid(user):
    page = user.page
    set_up(user, "hexomino")
    user.pick("333")
    expect(page.get_by_label("Score").last).to_have_value("14")
    page.get_by_label("Score").first.fill("7")
    user.pick("334")
    user.press(".target >> nth=0")
    user.settle()
    if page.query_selector("#actions .tile"):
        user.press("#actions .tile >> nth=0")
    expect(page.get_by_label("Score").last).to_have_value("0")
    expect(page.get_by_label("Score").first).to_have_value("7")


def test_a_move_whose_answer_was_lost_is_said_to_be_played(user):
    page, state = user.page, played("hextad", 1, 0)
    user.look_at(state)
    page.route("**/move", lambda route: (route.fetch(), route.abort()), times=1)
    type_move(user, state.legal_moves()[0])
    expect(page.locator("#alert")).to_contain_text("does not answer")
    page.keyboard.press("Enter")
    expect(page.locator("#alert")).to_contain_text("Your move was played")
    expect(page.locator("#history li")).to_have_count(1)


def test_an_entry_is_deleted_brought_back_and_one_inserted(user):
    page = user.page
    state = load(game="hextol", board=["33@0,0:1,0"], hands=[2, 2], moves=["03@3,0:2,0"])
    user.look_at(state)
    user.press("#correct")
    user.press("text=Delete it")
    expect(page.locator("#history li")).to_have_count(0)
    user.press("#task >> text=Undo")
    user.press("#correct")
    user.press("text=Insert before it")
    expect(page.locator("#task")).to_contain_text("missed before move 1")
    user.press("#actions .primary")
    assert user.record.history == ["draw", "03@3,0:2,0"]


def test_the_set_up_is_mended_with_its_moves_and_names(user):
    page, board, moves = user.page, ["33@0,0:1,0"], ["03@3,0:2,0+66"]
    user.look_at(
        load(game="hextol", board=board, hands=[["03", "11"], 2], moves=moves, meta={"names": ["Al", "Al"]})
    )
    user.press("#correct")
    user.press("text=Mend the set-up")
    user.pick("11", "#seats")
    user.tick("Fill Al (0)'s hand")
    user.pick("12")
    user.press("text=Keep the moves")
    expect(page.locator("#seats .rename")).to_have_text(["Al (0)", "Al (1)"])
    assert (user.record.history, user.record.hands[0]) == (moves, ["12", "66"])


def test_a_reveal_at_an_earlier_move_asks_for_the_draws_by_name(user):
    page, names = user.page, {"names": ["Al", "Bo"]}
    user.look_at(
        load(game="hextol", board=["33@0,0:1,0"], hands=[1, ["11"]], moves=["03@3,0:2,0"], meta=names)
    )
    user.press("#first")
    user.press("text=Reveal hand")
    expect(page.locator("#tiles-title")).to_have_text("Which tiles does Al hold?")
    user.pick("03", "dialog")
    expect(page.locator("#tiles-title")).to_have_text("Which tile did Al draw at move 2?")
    user.pick("66", "dialog")
    expect(page.locator("#history .move")).to_have_text(["reveal@0=03", "03@3,0:2,0+66"])


def test_a_draft_is_not_replaced_unasked(user):
    page = user.page
    set_up(user)
    user.pick("33")
    user.press("#new")
    user.press("dialog[open] .primary")  # the browser's question is answered with no
    expect(page.locator("dialog[open] .fault")).to_contain_text("The other position was kept")
    assert json.loads(page.evaluate("localStorage['hexsolve.draft']"))["draft"]["board"] == ["33@0,0:1,0"]
    page.once("dialog", lambda question: question.accept())
    user.submit()
    expect(page.locator("#board")).to_contain_text("The table is empty")


def test_the_page_says_where_it_is_and_leads_back(user):
    page, state = user.page, played("hextad", 1, 6)
    user.look_at(state)
    user.press("#history li:nth-child(3) button")
    expect(page.locator("#where")).to_have_text("Earlier, after move 3 of 6")
    page.reload()
    expect(page.locator("#where")).to_have_text("Earlier, after move 3 of 6")
    user.make(state.at(3).legal_moves()[0])
    expect(page.locator("#where")).to_contain_text("Side line")
    page.keyboard.press("g")
    expect(page.locator("#return")).to_be_hidden()
    assert user.record == state
    user.press(".side-line button")
    user.press("#history li:first-child button")
    expect(page.locator("#where")).to_have_text("Earlier, after move 1 of 6")
    user.press("#save")
    expect(page.locator("#save-dialog a")).to_contain_text(["Record", "forgets the moves and the opponent"])
    with page.expect_download() as download:
        page.click("#save-record")
    assert hexcore.loads(download.value.path().read_text()).history == state.history


def test_a_first_visit_leaves_no_game_in_the_address(user):
    user.page.goto(user.url)
    expect(user.page.locator("#new-dialog")).to_be_visible()
    assert user.page.url == user.url


@pytest.mark.parametrize("user", [PHONE], indirect=True)
def test_on_a_phone_each_answer_is_on_the_screen(user):
    page = user.page
    user.look_at(ending("heptalion", 1, 10))
    board, zoom = places(page, "#board, #zoom")[::-1]
    assert zoom["bottom"] <= board["top"]
    user.press("#judge")
    expect(page.locator("#judge")).to_be_hidden()
    for press in "#correct", "#weigh", "#worst button >> nth=0":
        user.press(press)
        assert is_in_sight(page, "#task") and is_in_sight(page, "#board")
    user.press("#edit")
    user.press("#start")
    assert is_in_sight(page, "#board")
    type_move(user, "nonsense")
    expect(page.locator("#alert")).to_be_visible()
    page.evaluate("scrollTo(0, 0); document.body.style.fontSize = '24px'")
    assert is_in_sight(page, "#new") and is_in_sight(page, "#save")


@pytest.mark.parametrize("user", [SIDEWAYS, phone(568, 320)], indirect=True)
def test_sideways_the_level_is_in_sight(user):
    user.start("hexomino", "match", players=4)
    assert is_in_sight(user.page, "#new-dialog [name=level]") and is_in_sight(
        user.page, "#new-dialog .primary"
    )


@pytest.mark.parametrize("user", [{"viewport": {"width": 1366, "height": 650}}], indirect=True)
def test_the_weighed_row_is_in_sight_and_only_the_users_own_is_called_so(user):
    page, state = user.page, played("hextad", 1, 8)
    user.look_at(state)
    user.press("#back")
    user.press("#analyse")
    expect(page.locator("#best em")).to_have_text("played")
    user.press("#weigh")
    user.make(state.at(7).legal_moves()[-1])
    expect(page.locator("#best em")).to_have_text("yours")
    assert is_in_sight(page, "#best li:has(em)")


def test_a_review_that_has_begun_claims_nothing_and_a_double_click_starts_it(user):
    page = user.page
    user.look_at(played("hextad", 1, 12))
    twice(user, "#judge")
    expect(page.locator("#worst-title")).to_have_text(re.compile(r"\d+ of 12 moves reviewed"))
    expect(page.locator("#judge")).to_contain_text("Stop")


def test_an_estimate_is_never_certain_and_hexomino_has_a_bag(user):
    page = user.page
    user.look_at(load(game="hexomino", board=["555@0,0"], hands=[["155"], 5], scores=[9000, 0]))
    expect(page.locator("#facts")).to_contain_text("in the bag")
    user.press("#analyse")
    expect(page.locator("#chance")).to_have_text(">99%")
    assert "100%" not in page.inner_text("body")
    user.press("#edit")
    for label, value, words in (
        ("Score", "9999999999", "Keep each within"),
        ("Tiles held", "-1", "cannot hold -1"),
    ):
        page.get_by_label(label).first.fill(value)
        page.keyboard.press("Enter")
        expect(page.locator("#alert:visible, #problem").filter(has_text=words)).to_have_count(1)
