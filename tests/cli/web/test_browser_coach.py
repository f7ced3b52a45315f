"""Review, analysis, side lines and corrections, in a real Chromium."""

import json
import re

from playwright.sync_api import expect

import hexcore
from search import tournament
from tests.cli.running import run
from tests.cli.web.serving import played
from tests.cli.web.test_keeping import followed
from tests.hexcore.positions import fault
from tests.search.tournament.helpers import function


def ending(game, seed, plies):
    whole = played(game, seed)
    state = whole.at(len(whole.history) - plies)
    for entry in whole.history[-plies:]:
        state.play(entry)
    return state


def test_the_worst_move_is_that_of_the_review_command_and_can_be_tried_again(user):
    page, state = user.page, ending("heptalion", 1, 10)
    review = json.loads(run("review", "-", "--json", stdin=hexcore.dumps(state, record=True))[1])
    worst = review["moves"][review["worst"][0]]
    user.look_at(state)
    page.click("#judge")
    expect(page.locator("#judge")).to_be_hidden()
    assert page.locator("#history [data-verdict]").evaluate_all(
        "rows => rows.map(row => row.dataset.verdict)"
    ) == [move["verdict"] for move in review["moves"]]
    expect(page.locator("#worst button").first).to_contain_text(f"{worst['ply'] + 1}. {worst['move']}")
    page.click("#worst button")
    expect(page.locator("#task")).to_contain_text(re.compile(f"Blunder: {worst['move']} .* That is proven"))
    expect(page.locator(".lesson :is(.played, .better)")).to_have_count(2)
    user.make(hexcore.Move(worst["best_move"]))
    assert user.record.history == [*state.history[: worst["ply"]], worst["best_move"]]
    expect(page.locator("#history > [data-seat]")).to_have_count(10)


def test_luck_is_listed_and_the_graph_keeps_its_seat_and_its_gaps(user):
    page, state = user.page, played("hextad", 1, 5)
    user.look_at(state)
    own = [str(ply) for ply in range(6) if state.at(ply).to_move == 0]
    for ply in own[0], own[2]:
        page.keyboard.press("Home")
        for _ in range(int(ply)):
            page.keyboard.press("ArrowRight")
        user.press("#analyse")
        page.wait_for_selector(f"#graph circle[data-ply='{ply}']")
        user.press("#analyse")
    expect(page.locator("#graph polyline")).to_have_count(2)
    page.click("#judge")
    expect(page.locator("#history small", has_text="luck")).to_have_count(5)
    expect(page.locator("#graphed")).to_have_value("0")
    assert set(page.locator("#graph circle").evaluate_all("dots => dots.map(dot => dot.dataset.ply)")) <= set(
        own
    )


def test_the_analysis_gives_outcomes_reasons_and_the_users_own_move(user):
    page, state = user.page, fault("forced-draw")
    move = state.legal_moves()[-1]
    user.look_at(state)
    user.press("#weigh")
    user.make(move)
    expect(page.locator("#best li", has_text="yours")).to_contain_text(re.compile(rf"{move}.*tie \d\d%"))
    expect(page.locator("#why")).to_contain_text(re.compile(f"Why {move}.*holds at most 1 of 05"))
    expect(page.locator("#effort")).to_contain_text("An estimate")
    assert user.record == state


def test_a_proof_shows_its_whole_line_and_pointing_plays_it(user):
    page, state = user.page, ending("hextend", 1, 9).at(0)
    user.look_at(state)
    page.click("#analyse")
    expect(page.locator("#analyse")).to_have_text("Turn off")
    expect(page.locator("#effort")).to_contain_text("Proven")
    steps, before = page.locator("#best li").first.locator(".line button"), page.inner_html("#board .drawing")
    for move in [page.get_attribute("#best li > button", "data-move"), *steps.all_inner_texts()]:
        state.play(move)
    assert state.is_over()
    steps.last.hover()
    expect(page.locator("#board .in-line")).to_be_visible()
    assert len(page.inner_html("#board .drawing")) > len(before)
    page.hover("h1")
    expect(page.locator("#board .in-line")).to_have_count(0)


def test_side_lines_stand_under_the_main_line_and_keep_their_figures_apart(user):
    page, state = user.page, played("hextad", 1, 12)
    other = state.at(1).legal_moves()[0]
    user.look_at(state)
    user.press("#history li:first-child button")
    user.make(other)
    expect(page.locator("#history li:nth-child(3) .side-line")).to_contain_text(other)
    user.press("#history li:last-child button")
    assert user.record == state
    page.click("#plot")
    page.wait_for_selector("#graph circle")
    user.press(".side-line button")
    expect(page.locator("#plot")).not_to_have_text("Stop graphing")
    assert max(page.locator("#graph circle").evaluate_all("dots => dots.map(dot => +dot.dataset.ply)")) <= 1


def test_a_draw_is_corrected_in_place(user):
    page, state = user.page, followed()
    user.look_at(state)
    user.press("#history li:first-child button")
    user.press("#correct")
    user.press("text=Change the draw")
    tile = state.position.rules.names_of(state.position.holdings.unseen[0])[0]
    user.pick(tile, "dialog")
    expect(page.locator("#history li").first).to_contain_text(f"+{tile}")
    assert user.record.history[1:] == state.history[1:]


def test_a_second_tab_is_refused_and_catches_up(user):
    page, state = user.page, played("hextad", 1, 0)
    user.look_at(state)
    session = user.client.sessions.find(page.url.partition("#")[2])
    for action in "#save", "#typed":
        move = session.record.legal_moves()[0]
        user.client.post(f"/api/tables/{session.id}/move", json={"move": move})
        history = session.record.history
        if action == "#save":
            user.press("#save")
            user.press("#save-record")
        else:
            page.fill("#typed input", move)
            page.keyboard.press("Enter")
        expect(page.locator("#history li")).to_have_count(len(history))
        expect(page.locator("#alert")).to_contain_text("another tab")
        assert user.record.history == history


def test_a_tournaments_file_offers_its_games_with_agents_and_forfeits(user, tmp_path):
    page = user.page
    tournament.run("hextol", ["greedy:label=<i>g</i>", function("raises_in_seat_0")], 1, out=tmp_path)
    user.look_at(played("hextol", 1, 0))
    user.press("#open")
    page.set_input_files("#open-dialog [type=file]", tmp_path / "games.jsonl")
    user.press("#open-dialog .primary")
    user.press("#choose-dialog li:has-text('forfeited') button")
    expect(page.locator("#story")).to_contain_text("raises_in_seat_0 forfeited: crashed")
    user.press("#seats .rename:has-text('<i>g</i>')")
    page.fill("[name=called]", "Mine")
    user.submit()
    user.press("#open")
    expect(page.locator("#recent li").first).to_contain_text("Mine")
    assert not page.query_selector("i")
