"""The page in a real Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

import hexcore
from tests.cli.running import ROOT, run
from tests.cli.web.browsing import PHONE
from tests.cli.web.serving import played, random_game
from tests.hexcore.positions import load

pytestmark = pytest.mark.slow

BLOCKED = ("place", "draw", "pass")
KINDS = dict.fromkeys(hexcore.GAMES, BLOCKED) | {
    "hextwar1": (*BLOCKED, "pawn", "step", "take"),
    "hextwar2": (*BLOCKED, "stack", "pawn", "step", "take"),
    "hextup": (*BLOCKED, "stack"),
    "hexomino": ("place", "swap", "pass"),
    "heptalion": ("place",),
}


# Random games do not come to these: the mover has no tile left to lay.
LINE = ("00", "00", "01", "01", "02", "02", "11", "11", "12", "12", "22")
EMPTY_HANDED = {
    ("hextad", "draw"): {
        "board": ["11@0,0:1,0"],
        "hands": [[], ["12"]],
        "boneyard": ["00", "01", "02", "22"],
    },
    ("hextad", "pass"): {"board": ["11@0,0:1,0"], "hands": [[], ["00", "01", "02", "12", "22"]]},
    ("hextup", "pass"): {
        "board": [f"{tile}@{2 * n},0:{2 * n + 1},0" for n, tile in enumerate(LINE)],
        "owners": [n % 2 for n in range(len(LINE))],
        "hands": [[], ["22"]],
    },
}


def example_of(game, kind):
    """A position, and a move of that kind in it."""
    if fields := EMPTY_HANDED.get((game, kind)):
        fields = fields | {"game": game, "options": {"max_pips": 2, "pool_size": 1}}
        return hexcore.loads(json.dumps(fields)), hexcore.Move(kind)
    options = {"pool_size": 1, "max_pips": 3} if game.startswith("hext") and kind in ("draw", "pass") else {}
    for seed in range(1000):
        for state, move in random_game(game, seed, **options):
            laid = {cell for tile in state.position.layout.board for cell in tile.cells}
            if kind == ("stack" if move.kind == "place" and move.cells[0] in laid else move.kind):
                return state, move
    raise AssertionError(f"no {kind} in {game}")


@pytest.mark.parametrize("game", hexcore.GAMES)
def test_a_move_of_each_kind(user, game):
    for kind in KINDS[game]:
        state, move = example_of(game, kind)
        user.look_at(state)
        user.make(move)
        state.play(move)
        assert user.record.history == state.history


def test_a_whole_game_against_the_engine_by_clicks(user):
    page = user.page
    user.start("hextol", "match", seat=1, level=1)
    page.click("summary")
    page.fill("[data-option=max_pips]", "4")
    page.fill("[data-option=pool_size]", "3")
    user.submit()
    while (
        page.wait_for_selector("#prompt.final, #tray :enabled, #actions .primary").get_attribute("id") is None
    ):
        user.make(user.record.legal_moves()[-1])
        user.settle()
    record = user.record
    assert record.is_over() and record.options["max_pips"] == 4
    expect(page.locator("#prompt")).to_contain_text("Engine: {}, You: {}".format(*record.result().scores))
    expect(page.locator("#history li")).to_have_count(len(record.history))


def test_places_show_their_points_and_a_tile_turns_round(user):
    state = played("hextad", 3, 8)
    best = max((move for move in state.legal_moves() if len(set(move.values)) == 2), key=state.points)
    user.look_at(state)
    user.pick(best[:2])
    user.pick(best[:2])
    first_cells = {move.cells[1] for move in state.legal_moves() if move.values == best.values}
    expect(user.page.locator(".target")).to_have_count(len(first_cells))
    user.choose(best.cells[1])
    last = user.page.locator("[data-target='{},{}']".format(*best.cells[0]))
    expect(last).to_have_text(f"+{state.points(best)}")
    last.hover()
    expect(user.page.locator("#board .marks polygon")).not_to_have_count(0)
    last.click()
    assert user.record.history[-1].startswith(best)


def test_a_tile_that_fits_two_ways_asks_which(user):
    user.look_at(hexcore.loads('{"game": "hexomino", "board": ["555@0,0"], "hands": [["155"], 5]}'))
    user.pick("155")
    user.choose((1, 0))
    expect(user.page.locator("#actions .tile img:visible")).to_have_count(2)
    user.press("#actions [data-move='515@1,0']")
    user.pick("000", "dialog")
    expect(user.page.locator("#history .move")).to_have_text("515@1,0+000")


@pytest.mark.parametrize("user", [PHONE], indirect=True)
def test_by_touch_on_a_phone(user):
    user.start("heptalion", "study", players=4)
    user.submit()
    move = user.record.legal_moves()[0]
    user.press("#zoom-in")
    user.make(move)
    assert user.record.history == [move]
    assert user.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


@pytest.mark.parametrize("user", [PHONE], indirect=True)
def test_small_cells_grow_for_the_tap_that_lays_the_tile(user):
    state = played("hextup", 2, 40)
    move = state.legal_moves()[0]
    user.look_at(state)
    user.pick(move[:2])
    assert user.page.locator(".target").first.bounding_box()["width"] < 20
    user.choose(move.cells[0])
    assert user.page.locator(".target").first.bounding_box()["width"] > 24
    user.choose(move.cells[1])
    assert user.record.history == state.history
    user.press("#actions .primary")
    assert user.record.history[-1].startswith(move)


def test_by_keyboard(user):
    page, state = user.page, played("hextad", 1, 2)
    user.look_at(state)
    page.keyboard.press("1")
    before = page.locator(".target:focus").get_attribute("data-target")
    for key in ("ArrowDown", "ArrowUp", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    cell = page.locator(".target:focus").get_attribute("data-target")
    assert cell != before
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    assert re.match(f"{state.hands[state.to_move][0]}@(.*:)?{cell}[:+]", user.record.history[2])
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#history [aria-current=true]")).to_contain_text(state.history[0])
    page.keyboard.press("m")
    page.keyboard.type("draw\n")
    expect(page.locator("#alert")).to_contain_text("a seat that can place must")


def test_the_analysis_improves_and_stops(user):
    page = user.page
    user.look_at(played("hextad", 1, 2))
    page.click("#analyse")
    expect(page.locator("#best li")).to_have_count(4)
    expect(page.locator(".advice > g")).not_to_have_count(0)
    expect(page.locator("#effort")).not_to_have_text(page.inner_text("#effort"))
    with page.expect_event("requestfailed"):
        page.click("#analyse")
    expect(page.locator("#analyse")).to_have_text("Analyse")
    best = page.get_attribute("#best button", "data-move")
    page.click("#best button")
    assert user.record.history[2].startswith(best)


def test_following_a_real_table(user):
    page = user.page
    user.start("hextol", "follow")
    user.submit()
    user.pick("33")
    user.pick("13")
    user.choose((3, 0), (2, 0))
    user.tick("Fill seat 0's hand")
    for tile in ("11", "25"):
        user.pick(tile)
    page.get_by_label("Tiles held").fill("2")
    page.keyboard.press("Tab")
    user.settle()
    page.click("#start")
    expect(page.locator("#prompt")).to_have_text("Seat 0: Pick a tile.")
    user.make(hexcore.Move("11@4,0:5,0"))
    user.pick("66", "dialog")
    expect(page.locator("#prompt")).to_have_text("Seat 1: Pick a tile.")
    user.make(hexcore.Move("14@6,0:7,0"))
    page.get_by_text("Reveal hand").click()
    for tile in ("00", "45"):
        user.pick(tile, "dialog")
    user.submit()
    expect(page.locator("#history li")).to_have_count(3)
    assert user.record.history == ["11@4,0:5,0+66", "14@6,0:7,0", "reveal@1=00,45"]
    assert user.record.hands[0] == ["25", "66"]


@pytest.mark.parametrize(("before", "after"), [("", "12"), ("1", "2")])
def test_a_late_answer_spares_the_number_being_typed(user, before, after):
    page, held = user.page, user.page.get_by_label("Tiles held")
    user.start("hextol", "follow")
    user.submit()
    user.pick("33")
    user.tick("Fill seat 0's hand")
    with user.slow_server():
        user.pick("11")
        held.select_text()
        page.keyboard.type(before)
    expect(page.locator("#seats [data-tile='11']")).to_be_visible()
    page.keyboard.type(after)
    expect(held).to_have_value("12")


def test_a_refused_number_gives_way_to_the_one_that_stands(user):
    page, score = user.page, user.page.get_by_label("Score").first
    user.start("hextol", "follow")
    user.submit()
    for typed in ("4", "1.5"):
        score.fill(typed)
        page.keyboard.press("Enter")
        user.settle()
    expect(page.locator("#alert")).to_contain_text("The score: 1.5 is not a whole number")
    expect(score).to_have_value("4")


def test_a_late_answer_spares_the_move_being_typed(user):
    state = played("hextol", 1, 4)
    field = user.page.locator("#typed [name=move]")
    user.look_at(state)
    with user.slow_server():
        field.fill(state.legal_moves()[0])
        field.press("Enter")
        field.fill("next")
    assert len(user.record.history) == len(state.history) + 1
    assert field.input_value() == "next"


def test_two_quick_picks_lay_one_opening_tile(user):
    user.start("hextol", "follow")
    user.submit()
    with user.slow_server():
        for tile in ("33", "13"):
            user.page.click(f"#tray [data-tile='{tile}']")
    expect(user.page.locator("#tray [data-tile]")).to_have_count(27)
    assert user.page.is_hidden("#alert")


def test_a_record_that_contradicts_itself_names_the_move(user):
    user.look_at(played("hextol", 1, 0))
    expect(user.page.locator("#warnings")).to_be_hidden()
    user.page.click("#open")
    user.page.set_input_files("#open-dialog [type=file]", ROOT / "tests/cases/faults/wrong-reveal.json")
    user.submit()
    expect(user.page.locator("#warnings")).to_contain_text("move 1: draw: seat 1 could not have been blocked")


def test_an_unseen_heptalion_hand_goes_out(user):
    states = (state for seed in range(99) for state, _ in random_game("heptalion", seed, 4, open_hands=False))
    views = (state.view((state.to_move + 1) % 4) for state in states)
    state = next(view for view in views if "pass" in view.legal_moves())
    user.look_at(state)
    user.make(hexcore.Move("pass"))
    assert state.to_move in user.record.position.layout.out


def test_setting_up_a_battle_and_playing_the_engine_from_it(user):
    page, state = user.page, played("hextwar1", 1, 6)
    cells = [tile.cells[0] for tile in state.position.layout.board]
    user.look_at(state)
    page.click("#edit")
    user.tick("Remove tiles")
    user.choose(cells[-1])
    user.settle()
    page.select_option("#phase", "step")
    for seat in (0, 1):
        user.tick(f"seat {seat}'s pawns")
        user.choose(cells[seat])
        user.settle()
    page.click("#start")
    page.click("#challenge")
    user.submit()
    layout = user.record.position.layout
    assert layout.pawns == ((cells[0],), (cells[1],)) and len(layout.board) == len(cells) - 1
    expect(page.locator("#seats")).to_contain_text("Engine")


def test_the_editor_has_controls_for_colours_a_tile_set_aside_and_seats_that_are_out(user):
    def draft():
        user.settle()
        return user.page.evaluate(
            "import('./editor.js').then((editor) => editor.draftFile().text()).then(JSON.parse)"
        )

    user.look_at(load(game="hextup", board=["11@0,0:1,0"], owners=[0], hands=[["23"], 1]))
    user.press("#edit")
    user.tick("Lay seat 1's tiles")
    user.make(hexcore.Move("11@2,0:3,0"))
    assert draft()["owners"] == [0, 1]
    user.tick("Remove tiles")
    user.choose((0, 0))
    assert draft()["owners"] == [1]
    user.press("#abandon")

    state = hexcore.new_game("heptalion", 3, 1)
    user.look_at(state)
    user.press("#edit")
    user.pick(state.hands[0][0], "#seats")
    user.tick("Set a tile aside")
    user.pick(state.hands[0][0])
    user.settle()
    user.page.get_by_label("Out", exact=True).last.check()
    assert (draft()["discard"], draft()["out"]) == (state.hands[0][0], [2])
    expect(user.page.locator("#facts")).to_contain_text("Set aside: cross-")


def test_files_open_with_a_graph_and_stay_text_and_a_bad_one_changes_nothing(user, tmp_path, monkeypatch):
    page, state = user.page, played("hextend", 1, 3)
    state.comment = "<img src=x> & </svg><b>bold</b>"
    monkeypatch.chdir(tmp_path)
    (tmp_path / "good.json").write_text(hexcore.dumps(state, record=True), encoding="utf-16")
    (tmp_path / "bad.json").write_text(json.dumps({"game": "<b>x</b>", "hands": [7, 7]}))
    user.look_at(played("hextol", 1, 0))
    page.click("#open")
    page.set_input_files("#open-dialog [type=file]", "good.json")
    user.submit()
    expect(page.locator("#comment")).to_have_text(state.comment)
    expect(page.locator("#graph circle")).to_have_count(2)
    page.click("#graph", position={"x": 2, "y": 50})
    expect(page.locator("#back")).to_be_disabled()

    board = page.inner_html("#board")
    page.click("#open")
    page.set_input_files("#open-dialog [type=file]", "bad.json")
    page.click("dialog[open] .primary")
    expect(page.locator("dialog[open] .fault")).to_have_text(run("moves", "bad.json")[2].partition(": ")[2])
    page.keyboard.press("Escape")
    assert page.inner_html("#board") == board and not page.query_selector("b")

    page.click("#save")
    with page.expect_download() as download:
        page.click("#save-record")
    assert download.value.path().read_text().strip() == hexcore.dumps(state, record=True)
