"""Levels, several people at one screen, lessons and the quiz, as the server gives them."""

import json
import random
import re

import pytest

import hexcore
import search
from tests.cli.web.serving import act, opened, post, serving
from tests.hexcore.positions import fault


@pytest.fixture(scope="module")
def client():
    with serving(max_seconds=0.1) as client:
        yield client


def refusal(client, path, **fields):
    response = client.post(f"/api/{path}", json=fields)
    assert response.status_code == 400
    return response.json()["error"]


def test_a_level_and_a_seed_give_the_move_that_python_does(client):
    deal = hexcore.new_game("hextad", seed=3)
    view = post(client, "new", game="hextad", seed=3, seat=1 - deal.to_move, level=7)
    assert (view["match"]["level"], view["match"]["engine"]) == (7, "level 7, Hard")
    [entry] = act(client, view, "reply")["history"]
    assert entry["text"] == search.choose(deal, 7, 3) and entry["words"].startswith("lays the")


def test_the_releases_casual_opponent_takes_a_win(client):
    state = fault("win-in-one").sample(1)
    view = act(client, opened(client, state), "challenge", seat=1 - state.to_move, strength=1)
    match = client.sessions.find(view["id"])
    match.lines[0].truth = state  # the challenge has dealt the engine another hand
    assert act(client, view, "reply")["winners"] == [state.to_move]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"level": 11}, "level: 11 is not a level"),
        ({"level": 2, "strength": 2}, "give only one"),
        ({"seats": [0], "seat": 0}, "give only one"),
        ({"seats": []}, "each person's seat once"),
        ({"seats": [1, 1]}, "each person's seat once"),
        ({"seats": [0, 2]}, "use 0 to 1"),
        ({"seats": [None]}, "seats: "),
        ({"seats": "0,1"}, "is not a list"),
    ],
)
def test_a_bad_seating_is_refused(client, fields, words):
    assert words in refusal(client, "new", game="hextol", **fields)


@pytest.mark.parametrize(
    ("game", "players", "people"),
    [("hexomino", 3, [0, 2]), ("heptalion", 4, [1, 2, 3]), ("hextad", 2, [0, 1])],
)
def test_people_see_only_their_own_tiles_and_only_when_ready(client, game, players, people):
    options = {"open_hands": False} | ({"max_pips": 4, "pool_size": 3} if game == "hextad" else {})
    view = post(client, "new", game=game, players=players, options=options, seats=people, level=1, seed=1)
    table, rng = f"tables/{view['id']}", random.Random(1)
    while not view["over"] and view["ply"] < 16:
        seat, awaited = view["toMove"], view["match"]["awaited"]
        shown = seat if seat in people and awaited is None else None
        earlier = client.get(f"/api/{table}", params={"ply": view["ply"] // 2}).json()
        for each in view, earlier:
            assert [isinstance(one["hand"], list) for one in each["seats"]] == [
                n == shown for n in range(players)
            ]
            assert not each["moves"] or each["toMove"] == shown
        assert all(move["seat"] == shown or not re.search(r"\+|swap@", move["text"]) for move in view["tree"])
        saved = client.get(f"/api/{table}/file").json()
        assert [isinstance(hand, list) for hand in saved["hands"]] == [n == shown for n in range(players)]
        if awaited is not None:
            assert "covered" in refusal(client, f"{table}/move", move="draw")
            assert "covered" in refusal(client, f"{table}/analysis")
            assert "own player's turn" in refusal(client, f"{table}/uncover", seat=(seat + 1) % players)
            view = act(client, view, "uncover", seat=seat)
        elif shown is None:
            view = act(client, view, "reply")
        else:
            view = act(client, view, "move", move=rng.choice(view["moves"])["text"])
    again = client.post("/api/open", content=client.get(f"/api/{table}/file?record").content).json()
    assert again["match"]["seats"] == people and len(again["history"]) == len(view["history"])


def test_a_take_back_keeps_the_peoples_hands_and_covers_them(client):
    deal = hexcore.new_game("hexomino", 3, 1)
    seat, other = deal.to_move, (deal.to_move + 1) % 3
    view = post(client, "new", game="hexomino", players=3, seats=[seat, other], seed=1)
    view = act(client, act(client, view, "uncover", seat=seat), "move", move=deal.legal_moves()[0])
    view = act(client, act(client, view, "uncover", seat=other), "takeback")
    hands = client.sessions.find(view["id"]).truth.hands
    assert (
        view["match"]["awaited"] == seat and [hands[n] == deal.hands[n] for n in range(3)].count(False) == 1
    )
    assert (hands[seat], hands[other]) == (deal.hands[seat], deal.hands[other])


def test_people_and_level_outlast_the_server_and_a_bad_strength_is_damage(tmp_path):
    with serving(data=tmp_path) as first:
        view = post(first, "new", game="hexomino", players=4, seats=[1, 3], level=6)
    with serving(data=tmp_path) as second:
        assert second.get(f"/api/tables/{view['id']}").json() == view
    [file] = tmp_path.iterdir()
    stored = json.loads(file.read_text())
    for edit in {"strength": 9}, {"level": 0}, {"seats": [7]}, {"seed": "x"}:
        file.write_text(json.dumps(stored | {"match": stored["match"] | edit}))
        with serving(data=tmp_path) as third:
            answer = third.get(f"/api/tables/{view['id']}")
        assert answer.status_code == 400 and "is damaged" in answer.text


def test_lessons_follow_the_options_and_every_option_is_explained(client):
    for game in client.get("/api/games").json()["games"]:
        assert game["help"].keys() >= game["options"].keys()
    lessons = post(client, "rules", game="hexomino", players=3, options={"blocked_cost": 37})["lessons"]
    assert any("37" in each["text"] for each in lessons)
    assert sum((each["picture"] or "").startswith("<svg") for each in lessons) >= 2
    assert "pool_size" in refusal(client, "rules", game="hextol", options={"pool_size": 99})
