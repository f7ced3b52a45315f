"""In a game against the engine, no response depends on the tiles that the user cannot see."""

import copy
import json
import random
import re
from dataclasses import replace

import pytest

import hexcore
from cli.web._snapshot import snapshot
from tests.cli.web.serving import act, lone_match, post, serving

HIDDEN = {"open_hands": False}


@pytest.fixture(scope="module")
def client():
    with serving(max_seconds=0.02) as client:
        yield client


def everything(client, match):
    """All that can be fetched about the end of a match, without its id."""
    paths = ("", "/file", "/file?record", "/preview?move=draw")
    return [client.get(f"/api/tables/{match.id}{path}").text.replace(match.id, "") for path in paths]


def redealt(match):
    """A match that has looked the same to the user, but whose unseen tiles lie otherwise.

    Not every deal will do: in Heptalion, one that blocks the mover puts it out for all to see.
    """
    deals = map(match.record.sample, range(100_000))
    deal = next(deal for deal in deals if deal.view(match.people[0]) == match.record)
    twin = copy.copy(match)
    twin.id, twin.lines = f"twin-{match.id}", [replace(match.lines[0], truth=deal), *match.lines[1:]]
    twin.main = twin.lines[match.lines.index(match.main)]
    return twin


@pytest.mark.parametrize(
    ("game", "players"), [*((game, 2) for game in hexcore.GAMES), ("hexomino", 3), ("heptalion", 4)]
)
@pytest.mark.slow
def test_a_whole_game_gives_nothing_away(client, game, players):
    view = post(client, "new", game=game, players=players, options=HIDDEN, seed=987654321, seat=1, strength=0)
    match, rng = client.sessions.find(view["id"]), random.Random(1)
    while not view["over"]:
        assert [isinstance(seat["hand"], list) for seat in view["seats"]] == [n == 1 for n in range(players)]
        assert view["toMove"] == 1 or not view["moves"]
        assert match.record == match.truth.view(1)
        if view["ply"] % 5 == 0 and view["phase"] == "tiles":
            answers = everything(client, match)
            assert answers == everything(client, client.sessions.add(redealt(match)))
            assert "987654321" not in "".join(answers)
            assert not set(json.loads(answers[1])) & {"boneyard", "boneyards"}
        if view["moves"]:
            view = act(client, view, "move", move=rng.choice(view["moves"])["text"])
        else:
            view = act(client, view, "reply")
    assert view["winners"] == match.truth.result().winners
    for move in view["history"]:
        assert move["seat"] == 1 or not re.search(r"\+|swap@", move["text"])
    record = client.get(f"/api/tables/{match.id}/file?record")
    assert [isinstance(hand, list) for hand in record.json()["hands"]] == [n == 1 for n in range(players)]
    assert hexcore.loads(record.text) == match.truth.view(1)


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.slow
def test_seats_going_out_give_nothing_away_before_or_after_a_takeback(players):
    """Many games, at every ply: few positions have an unseen hand that could be blocked."""
    could_be_blocked = 0
    for seed in range(12):
        match = lone_match(hexcore.new_game("heptalion", players, seed, **HIDDEN), seed % players)
        rng = random.Random(seed)
        for _ in range(2):
            while moves := match.truth.legal_moves():
                could_be_blocked += "pass" in match.record.legal_moves()
                assert match.record == match.truth.view(match.people[0])
                shown = snapshot(match, match.length)
                assert snapshot(redealt(match), match.length) | {"id": match.id} == shown
                match.advance(rng.choice(moves))
            match.rewind(match.last_turn())
    assert could_be_blocked >= 10


def test_the_engines_swap_names_no_tile(client):
    blocked = next(
        state
        for seed in range(1000)
        if (state := hexcore.new_game("hexomino", seed=seed)).legal_moves()[0].kind == "swap"
    )
    match = client.sessions.add(lone_match(blocked, 1 - blocked.to_move))
    assert act(client, {"id": match.id}, "reply")["history"][0]["text"] == "swap"


def test_the_engines_turn_answers_no_question(client):
    deal = hexcore.new_game("hextad", seed=1)
    session = f"/api/tables/{client.sessions.add(lone_match(deal, 1 - deal.to_move)).id}"
    held, seat = deal.legal_moves()[0], deal.to_move
    for move in (held, deal.hands[1 - seat][0] + held[2:], "draw"):
        assert client.post(f"{session}/move", json={"move": move}).json() == {
            "error": "it is the engine's turn"
        }
    assert client.get(f"{session}/preview", params={"move": held}).status_code == 400
    assert client.post(f"{session}/analysis", json={}).status_code == 400
    assert client.post(f"{session}/graph", json={}).text == ""
    assert client.post(f"{session}/challenge", json={"seat": seat, "strength": 0}).status_code == 400
    assert client.post(f"{session}/reveal", json={"seat": seat, "tiles": deal.hands[seat]}).status_code == 400


def test_the_user_cannot_probe_the_boneyard_or_read_a_line(client):
    deal = hexcore.new_game("hextad", seed=1)
    session = f"/api/tables/{client.sessions.add(lone_match(deal, deal.to_move)).id}"
    tiles = deal.hands[1 - deal.to_move][0], json.loads(hexcore.dumps(deal))["boneyard"][0]
    answers = [client.post(f"{session}/move", json={"move": f"{deal.legal_moves()[0]}+{t}"}) for t in tiles]
    assert answers[0].status_code == 400 and answers[0].text == answers[1].text
    report = json.loads(client.post(f"{session}/analysis", json={}).text.splitlines()[-1])
    assert {tuple(move["line"]) for move in report["moves"]} == {()}


def test_taking_back_deals_the_unseen_tiles_afresh(client):
    deal = hexcore.new_game("hextad", seed=1)
    match = client.sessions.add(lone_match(deal, deal.to_move))
    view = act(client, act(client, {"id": match.id}, "move", move=deal.legal_moves()[0]), "reply")
    assert act(client, view, "takeback")["history"] == []
    assert match.truth != deal and match.truth.view(match.people[0]) == deal.view(match.people[0])


def test_open_hands_are_shown_but_not_the_boneyard(client):
    view = post(client, "new", game="hextol", options={"open_hands": True}, seed=1, strength=0)
    assert [seat["hand"] for seat in view["seats"]] == hexcore.new_game("hextol", seed=1).hands
    assert "boneyard" not in client.get(f"/api/tables/{view['id']}/file").json()
