"""A family's first evening, in a real Chromium."""

import re

import pytest
from playwright.sync_api import expect

import hexcore
from tests.cli.web.browsing import PHONE
from tests.cli.web.serving import played
from tests.cli.web.test_browser_coach import ending


@pytest.mark.parametrize("user", [PHONE], indirect=True)
def test_a_newcomer_is_told_the_games_their_rules_and_options_and_starts_gently(user):
    page = user.page
    user.start("hexomino", "match")
    expect(page.locator("#games small").first).to_be_visible()
    expect(page.locator("#new-dialog [name=level] option:checked")).to_have_text("2 · Very easy")
    user.press("summary")
    expect(page.locator(".option", has_text="Blocked cost").locator("small")).to_contain_text("points")
    page.fill("[data-option=blocked_cost]", "37")
    user.press("#learn-chosen")
    expect(page.locator("#lessons")).to_contain_text("37")
    expect(page.locator("#lessons svg").first).to_be_visible()
    assert (
        page.evaluate("document.querySelector('#lessons-dialog').scrollWidth") <= PHONE["viewport"]["width"]
    )
    user.press("#lessons-dialog .close")
    user.submit()
    user.press("#learn")
    expect(page.locator("#lessons")).to_contain_text("37")


def test_two_people_pass_the_screen(user):
    page = user.page
    user.start("hextad", "match")
    page.check("[name=company]")
    expect(page.locator("#new-dialog [name=level]")).to_be_disabled()
    user.submit()
    for _ in range(2):
        seat = user.record.to_move
        expect(page.locator("#task")).to_contain_text(f"Pass the screen to Seat {seat}")
        expect(page.locator(":is(#tray, #seats) img")).to_have_count(0)
        user.press("#uncover")
        expect(page.locator("#seats img")).to_have_count(7)
        expect(page.locator(f"#seats [data-seat='{seat}'] img")).to_have_count(7)
        user.make(user.record.legal_moves()[0])
    expect(page.locator("#story")).to_contain_text(f"Seat {seat} lays the")


def test_after_a_win_the_next_level_is_offered_and_remembered(user):
    page, whole = user.page, played("heptalion", 1)
    state = whole.at(len(whole.history) - 1)
    user.match(state, state.to_move)
    user.make(hexcore.Move(whole.history[-1]))
    expect(page.locator("#task")).to_contain_text("You beat level 1!")
    user.press("#task button >> text=Try level 2")
    expect(page.locator("#facts")).to_contain_text("level 2, Very easy")
    assert page.evaluate("localStorage['hexsolve.level.heptalion']") == "2"


def test_the_quiz_sets_each_mistake_weighs_the_answer_and_plays_nothing(user):
    page, state = user.page, ending("heptalion", 1, 10)
    user.look_at(state)
    page.click("#judge")
    expect(page.locator("#judge")).to_be_hidden()
    review = user.client.get(f"/api/tables/{page.url.partition('#')[2]}").json()["review"]
    mistakes = [review["moves"][ply] for ply in review["mistakes"]]
    seat = max((0, 1), key=[each["seat"] for each in mistakes].count)
    first, *others = [each for each in mistakes if each["seat"] == seat]
    user.press(f"[data-key='practise {seat}']")
    expect(page.locator("#task")).to_contain_text(f"1 of {1 + len(others)}. {first['move']}")
    assert first["best_move"] not in page.inner_text("#table")
    user.make(hexcore.Move(first["move"]))
    expect(page.locator("#task")).to_contain_text(re.compile("Blunder: .* keeps 100%"))
    user.make(hexcore.Move(first["best_move"]))
    expect(page.locator("#task")).to_contain_text(f"Best: {first['best_move']}")
    user.press("#task button >> text=Next")
    expect(page.locator("#task")).to_contain_text(f"2 of {1 + len(others)}. {others[0]['move']}")
    assert user.record.history == state.history


def test_a_designer_chooses_rules_in_plain_words_and_reads_what_they_make(user):
    page = user.page
    user.start("hextiles", "match", players=3)
    expect(page.locator("[data-option=pool_size]")).to_have_value("5")
    page.select_option("[data-option=match]", label="Pips that differ by one")
    page.select_option("[data-option=score]", label="Matched pips + areas")
    expect(page.locator("#made")).to_contain_text("A tile scores for matched pips and areas")
    page.select_option("[data-option=least_matches]", label="Three")
    page.select_option("[data-option=match]", label="Equal pips")
    expect(page.locator("#made")).to_contain_text("no tile can follow the opening double")
    page.select_option("[data-option=least_matches]", label="No more than that")
    page.fill("[data-option=pool_size]", "4")
    page.select_option("#new-dialog [name=players]", "2")
    user.submit()
    assert user.record.position.rules.changed_options() == {"score": "matches+areas", "pool_size": 4}
