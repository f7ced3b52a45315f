"""Nothing fails in silence, happens twice, gets lost or falls off the screen."""

import re

import pytest
from playwright.sync_api import expect

import hexcore
from tests.cli.web.browsing import DESK, LAPTOP, PHONE, SIDEWAYS
from tests.cli.web.serving import lone_match, played, random_game
from tests.hexcore.positions import fault, load

pytestmark = pytest.mark.slow


def set_up(user, game="hextol"):
    user.start(game, "follow")
    user.submit()


@pytest.mark.parametrize(("status", "words"), [(None, "does not answer"), (500, "failed (500)")])
def test_every_action_says_when_the_server_fails(user, status, words):
    page = user.page

    def complains(*selectors):
        with user.failing("**", status):
            for selector in selectors:
                page.click(selector)
            expect(page.locator("#alert")).to_contain_text(words)
            page.click("#alert button")

    user.look_at(played("hextol", 1, 3))
    for selectors in ["#back"], ["#edit"], ["#save", "#save-record"], ["#judge"], ["#plot"], ["#analyse"]:
        complains(*selectors)
    page.click("#analyse")
    user.press("#edit")
    user.tick("Fill seat 0's hand")
    for selector in "#tray button", "#start":
        complains(selector)
    user.press("#start")
    expect(page.locator("#study")).to_be_visible()


def test_the_engine_can_be_asked_again(user):
    page, deal = user.page, hexcore.new_game("hextad", seed=1)
    user.match(deal, deal.to_move)
    with user.failing("**/reply"):
        user.make(deal.legal_moves()[0])
        expect(page.locator("#task")).to_contain_text("did not arrive")
        expect(page.locator("#prompt")).not_to_contain_text("thinking")
    user.press("text=Ask again")
    expect(page.locator("#history li")).to_have_count(2)


def test_the_new_game_form_names_an_empty_option_keeps_the_seat_and_drops_the_seed(user):
    page = user.page
    user.start("hextol", "match", seat=1, level=1)
    page.check("[name=game][value=hextad]")
    page.click("summary")
    page.fill("[name=seed]", "5")
    page.fill("[data-option=pool_size]", "")
    page.click("summary")
    user.press("dialog[open] .primary")
    expect(page.locator("dialog[open] .fault")).to_contain_text("pool size is empty")
    page.fill("[data-option=pool_size]", "3")
    user.submit()
    user.press("#new")
    assert (page.input_value("#new-dialog [name=seat]"), page.input_value("[name=seed]")) == ("1", "")


def twice(user, selector):
    """With time between the halves for the server to answer the first."""
    user.settle()
    box = user.page.locator(selector).first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for count in 1, 2:
        user.page.mouse.move(x, y)
        user.page.mouse.down(click_count=count)
        user.page.mouse.up(click_count=count)
        user.settle()


def test_a_double_click_does_its_work_once(user):
    page = user.page
    for game, board in ("hextol", "33@0,0:1,0"), ("hexomino", "555@0,0"):
        user.look_at(load(game=game, board=[board], hands=[2, 2]))
        twice(user, "#actions .primary")
        assert len(user.record.history) == 1
    user.look_at(load(game="hextol", board=["33@0,0:1,0"], hands=[["03"], 2]))
    user.pick("03")
    user.choose((3, 0))
    twice(user, "[data-target='2,0']")
    expect(page.locator("#tiles-dialog")).to_be_visible()
    page.keyboard.press("Escape")
    user.press("#edit")
    user.tick("Fill seat 0's hand")
    twice(user, "#tray button")
    expect(page.locator("#seats .hand button")).to_have_count(2)


@pytest.mark.parametrize("user", [PHONE], indirect=True)
def test_a_double_tap_that_the_phone_does_not_count_does_its_work_once(user):
    user.look_at(load(game="hextol", board=["33@0,0:1,0"], hands=[2, 2]))
    user.page.evaluate("""async () => {
        const tap = () => {
            const button = document.querySelector("#actions .primary");
            button.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch", bubbles: true }));
            const click = new MouseEvent("click", { detail: 1, bubbles: true });
            button.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: 1 }));
        };
        tap();
        while (document.body.ariaBusy === "true") await new Promise(setTimeout);
        tap();
    }""")
    assert user.record.history == ["draw"]


def test_go_out_takes_one_press(user):
    user.look_at(fault("go-out"))
    user.press("text=Go out")
    assert 1 in user.record.position.layout.out


def test_the_editor_loses_nothing_to_a_reload_back_a_tick_or_a_phase(user):
    page, held = user.page, user.page.locator("#seats .hand button")
    set_up(user, "hextwar1")
    user.pick("33")
    user.tick("Fill seat 0's hand")
    user.pick("11")
    for wanted in False, True:
        user.settle()
        page.get_by_label("I see this hand").first.set_checked(wanted)
    for phase in "step", "tiles":
        user.settle()
        page.select_option("#phase", phase)
    user.settle()
    expect(held).to_have_count(1)
    page.reload()
    expect(held).to_have_count(1)
    page.go_back()
    expect(page.locator("#study")).to_be_visible()
    user.press("#open")
    user.press("text=The position being set up")
    expect(held).to_have_count(1)


def test_a_tile_in_the_middle_is_changed(user):
    page, board = user.page, ["33@0,0:1,0", "03@3,0:2,0", "04@4,0:5,0"]
    user.look_at(load(game="hextol", board=board, hands=[["11"], 2]))
    user.press("#edit")
    user.tick("Remove tiles")
    user.choose((2, 0))
    expect(page.locator("#problem")).to_contain_text("The table: the layout is in parts")
    user.tick("Lay tiles")
    user.pick("03")
    user.choose((3, 0), (2, 0))
    user.press("#start")
    assert sorted(map(str, user.record.position.layout.board)) == sorted(board)


def test_hexominos_opening_tile_is_scored_for_the_seat_that_laid_it(user):
    page = user.page
    set_up(user, "hexomino")
    user.pick("555")
    expect(page.get_by_label("Score").last).to_have_value("20")
    user.settle()
    page.get_by_label("To move").last.check()
    expect(page.get_by_label("Score").first).to_have_value("20")
    expect(page.get_by_label("Score").last).to_have_value("0")


def test_all_of_the_engines_turn_is_marked_with_its_capture(user):
    games = (pair for seed in range(99) for pair in random_game("hextwar1", seed))
    state, step = next(
        (s, m) for s, m in games if m.kind == "step" and s.position.rules.captured(s.position.layout, m)
    )
    state = state.at(len(state.history))
    seat = 1 - state.to_move
    match = user.client.sessions.add(lone_match(state, seat))
    match.advance(step)
    match.advance(match.truth.legal_moves()[0])
    user.visit(match.id)
    for mark in ".step line", ".captured", ".take":
        expect(user.page.locator(f".recent {mark}")).to_have_count(1)
    expect(user.page.locator("#story")).to_contain_text(re.compile(rf"captures .*\({step}\); then .*\(take@"))


def test_the_end_names_the_scores_and_says_why(user):
    whole = next(game for game in (played("hextend", seed) for seed in range(99)) if any(game.hands))
    user.match(whole, 0)
    expect(user.page.locator("#prompt")).to_contain_text("You: {}, Engine: {}".format(*whole.result().scores))
    expect(user.page.locator("#story")).to_contain_text("none in a hand fits")
    expect(user.page.locator("#story")).to_contain_text("for the pips left in the other hand")


def is_on_screen(page, selector):
    box, size = page.locator(selector).bounding_box(), page.viewport_size
    return box["y"] + box["height"] <= size["height"] + 1 and box["x"] + box["width"] <= size["width"] + 1


@pytest.mark.parametrize("user", [PHONE, SIDEWAYS], indirect=True, ids=["upright", "sideways"])
def test_a_phone_has_the_board_the_tray_and_take_back_on_one_screen(user):
    page, state = user.page, played("hextad", 1, 20)
    user.match(state.at(20), state.to_move)
    assert all(is_on_screen(page, part) for part in ("#board", "#tray", "#takeback"))
    assert page.locator("#board .cell").first.bounding_box()["width"] > 24
    user.make(state.legal_moves()[0])
    expect(page.locator(".recent .rim").first).to_be_visible()
    expect(page.locator("#board .coordinates").first).to_be_hidden()
    user.press("#coordinates")
    expect(page.locator("#board .coordinates").first).to_be_visible()


@pytest.mark.parametrize("user", [LAPTOP, DESK, {"viewport": {"width": 800, "height": 700}}], indirect=True)
def test_the_step_buttons_are_on_the_screen(user):
    user.look_at(played("hexomino", 1, 20, players=4))
    user.press("#analyse")
    expect(user.page.locator("#why")).to_be_visible()
    assert is_on_screen(user.page, "#steps") and is_on_screen(user.page, "#extras")


def test_the_focus_stays_where_the_user_works(user):
    page, deal = user.page, hexcore.new_game("hextol", seed=1)
    user.match(deal, deal.to_move)
    page.keyboard.press(str(1 + deal.hands[deal.to_move].index("".join(sorted(deal.legal_moves()[0][:2])))))
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#history li").nth(1)).to_be_visible()
    expect(page.locator("#table :is(button, .target):focus")).to_have_count(1)
    page.focus("#first")
    page.keyboard.press("Enter")
    expect(page.locator("#forward")).to_be_focused()
