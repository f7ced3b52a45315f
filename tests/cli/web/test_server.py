"""The command, its guards, and what the page can ask of it."""

import json
import signal
import sys
import threading

import httpx
import pytest

import hexcore
from cli.web import _searches
from cli.web._requests import MAX_REQUEST, MAX_UPLOAD
from tests.cli.running import run, spawn
from tests.cli.web.serving import PATIENCE, act, opened, played, post, serving


def analysing(client, view):
    return client.stream("POST", f"/api/tables/{view['id']}/analysis", json={})


def test_it_listens_on_loopback_and_ctrl_c_ends_it_in_mid_search():
    with spawn("serve", "--port", 0, "--max-time", 600) as server:
        try:
            url = server.stdout.readline().split()[4]
            assert url.startswith("http://127.0.0.1:")
            with httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False) as client:
                assert "<title>hexsolve</title>" in client.get("/").text
                with analysing(client, post(client, "new", game="hextad")) as response:
                    lines = response.iter_lines()
                    next(lines)
                    server.send_signal(signal.SIGINT)
                    assert json.loads(list(lines)[-1])["best_move"]
            assert server.wait(PATIENCE) == 130
            assert not server.stderr.read().strip()
        finally:
            server.kill()


def test_a_port_in_use_gets_one_line(client):
    status, _, error = run("serve", "--port", client.base_url.port)
    assert status == 2 and "in use" in error and error.count("\n") == 1


def test_a_missing_extra_gets_a_hint(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    status, _, error = run("serve")
    assert status == 2 and "'web' extra" in error


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example:8000"},
        {"Host": "localhost:80@other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_foreign_headers_are_refused(client, headers):
    assert client.post("/api/new", json={"game": "hextol"}, headers=headers).status_code == 403
    assert client.get("/api/games", headers=headers).status_code == 403


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "[::1]:8000", "LocalHost"])
def test_its_own_names_are_served(client, host):
    response = client.get("/", headers={"Host": host, "Origin": f"http://{host}"})
    assert response.status_code == 200
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]


def test_requests_are_capped_with_or_without_a_length(client):
    padded = b'{"game": "hextol"}'.ljust(MAX_REQUEST)
    assert client.post("/api/new", content=padded).status_code == 200
    assert client.post("/api/new", content=padded + b" ").status_code == 413
    assert client.post("/api/new", content=iter([padded, b" "])).status_code == 413
    assert client.post("/api/open", content=b" " * (MAX_UPLOAD + 1)).status_code == 413


def test_search_time_is_capped(monkeypatch):
    asked, analyze = [], _searches.search.Searcher.analyze

    def noting(searcher, state, time, **others):
        asked.append(time)
        return analyze(searcher, state, time, **others)

    monkeypatch.setattr(_searches.search.Searcher, "analyze", noting)
    with serving(max_seconds=0.05) as client:
        view = opened(client, played("hextad", 1, 4))
        client.post(f"/api/tables/{view['id']}/analysis", json={"time": 600})
        act(client, act(client, view, "challenge", seat=1 - view["toMove"], strength=4), "reply")
        client.post(f"/api/tables/{view['id']}/graph", json={})
    assert asked == [0.05] * 3


def test_it_answers_while_it_searches_and_stops_when_the_reader_leaves(client, monkeypatch):
    ended, analyze = threading.Event(), _searches.search.Searcher.analyze

    def watched(searcher, state, time, **others):
        try:
            return analyze(searcher, state, 10 * PATIENCE, **others)
        finally:
            ended.set()

    monkeypatch.setattr(_searches.search.Searcher, "analyze", watched)
    view = post(client, "new", game="hextad", seed=1)
    with analysing(client, view) as response:
        reports = map(json.loads, response.iter_lines())
        first = next(reports)
        assert act(client, view, "move", move=first["best_move"])["ply"] == 1
        assert any(report["nodes"] > first["nodes"] for report in reports)
        assert not ended.is_set()
    assert ended.wait(PATIENCE)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"game": "hextol",}',
        b'{"game": "<b>hex</b>", "hands": [7, 7]}',
        b'{"game": "hextol", "hands": [7, 7], "board": ["11@0,0:1,0"], "moves": ["23@2,0:3,0"]}',
        b'{"game": "\\ud800", "hands": [7, 7]}',
        b"\xff\xfe\x00",
        b" " * (2**20 + 1),
    ],
    ids=range(7),
)
def test_a_bad_file_gets_the_message_of_the_command_line(client, content, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.json").write_bytes(content)
    response = client.post("/api/open?name=bad.json", content=content)
    assert response.status_code == 400
    assert run("moves", "bad.json")[2] == f"hexsolve: {response.json()['error']}\n"


def test_files_come_back_as_they_went(client):
    state = played("hexomino", 1, 9, players=3)
    state.comment, state.meta = "caf\xe9 \ud800", {"round": 2}
    view = client.post("/api/open", content=hexcore.dumps(state, record=True).encode("utf-16")).json()
    file = f"/api/tables/{view['id']}/file"
    assert client.get(file + "?record").text.strip() == hexcore.dumps(state, record=True)
    state.undo()
    assert client.get(file + "?ply=8").text.strip() == hexcore.dumps(state)


def test_one_game_of_a_tournament_opens(client):
    lines = [hexcore.dumps(played(game, 1, 2), record=True, one_line=True) for game in hexcore.GAMES[:3]]
    assert client.post("/api/open?game=2", content="\n".join(lines)).json()["rules"]["game"] == "hextad"


def test_another_move_keeps_the_line_it_cuts_off(client):
    state = played("hextad", 1, 6)
    view = opened(client, state)
    assert len(act(client, view, "move", ply=2, move=state.history[2])["history"]) == 6
    other = client.get(f"/api/tables/{view['id']}?ply=2").json()["moves"][0]["text"]
    assert act(client, view, "move", ply=2, move=other)["otherLines"] == [
        {"ply": 3, "text": state.history[2], "length": 6}
    ]
    assert [move["text"] for move in act(client, view, "switch", line=0)["history"]] == state.history


def test_a_draft_offers_only_places_that_fit_and_says_what_is_missing(client):
    position = post(client, "blank", game="hexomino", players=3, seat=1) | {"board": ["555@0,0"]}
    assert position["hands"] == [5, [], 5]
    draft = post(client, "draft", position=position, tile="015")
    assert len(draft["moves"]) == 6 and draft["problem"].startswith("hands: one is empty")
    assert post(client, "draft", position=position, tile="012")["moves"] == []


@pytest.mark.parametrize(
    ("game", "more", "advice"),
    [
        ("hextol", {"hands": [["12"], 1]}, "Seat 0's hand: 12 is used twice, also on the table. Fill"),
        (
            "hextol",
            {"hands": [["01"], ["01"]]},
            "Seat 1's hand: 01 is used twice, also in seat 0's hand. Fill",
        ),
        ("hextol", {"hands": [20, 20]}, "The hands: the counts add up to 40, but 27 tiles are unseen. Fill"),
        ("hextol", {"hands": [["listed"], 1]}, "Seat 0's hand: 'listed' is not a tile. Fill"),
        ("hextwar1", {"pawns": [["0,0"], ["0,0"]]}, "The pawns: 0,0 is used twice. Check"),
        ("heptalion", {"board": [], "hands": [[], []]}, "The hands: every tile must be somewhere, but"),
    ],
)
def test_a_drafts_advice_speaks_of_the_screen_and_not_of_a_file(client, game, more, advice):
    position = {"game": game, "board": ["12@0,0:1,0"], "hands": [1, 1]} | more
    assert post(client, "draft", position=position, lenient=True)["advice"].startswith(advice)


def test_a_draft_with_stray_pawns_or_owners_is_told_so(client):
    position = post(client, "blank", game="hextwar2", seat=0) | {"board": ["12@0,0:1,0"]}
    assert post(client, "draft", position=position | {"phase": "step", "pawns": [["500,0"], ["0,0"]]})[
        "problem"
    ]
    response = client.post("/api/draft", json={"position": position | {"game": "hextol", "owners": [0]}})
    assert "no such field" in response.json()["error"]


@pytest.mark.parametrize("odd", [None, -1, 10**30, 1.5, "x", "\ud800", [], [[]], {"a": 1}, True])
def test_no_odd_value_breaks_the_server(client, odd):
    session = f"tables/{opened(client, played('hextwar2', 1, 3).view(0))['id']}"
    position = json.loads(hexcore.dumps(played("hextwar2", 1, 3)))
    requests = {
        "new": {"game": "hextol", "players": 2, "options": {}, "seed": 1, "seat": 0, "strength": 0},
        "blank": {"game": "hextol", "seat": 0},
        "draft": {"position": position, "tile": "12"},
        f"{session}/move": {"ply": 0, "move": "draw"},
        "rules": {"game": "hextol", "players": 2, "options": {}},
        "new?people": {"game": "hextol", "seats": [0], "level": 1, "names": ["A", "B"], "receipt": "r"},
        f"{session}/reveal": {"seat": 1, "tiles": ["00"], "answers": []},
        f"{session}/correct": {"position": position, "answers": []},
        f"{session}/uncover": {"seat": 0},
        f"{session}/quiz": {"move": "draw"},
        f"{session}/switch": {"line": 0},
        f"{session}/challenge": {"seat": 0, "strength": 0},
    }
    sent = [(path, fields | {name: odd}) for path, fields in requests.items() for name in fields]
    sent += [("draft", {"position": position | {name: odd}, "tile": "12"}) for name in position]
    for path, fields in sent:
        response = client.post(f"/api/{path}", content=json.dumps(fields))
        assert response.status_code in (200, 400), (path, fields)


def test_unknown_things_are_refused_in_a_line(client):
    assert "no longer" in client.get("/api/tables/gone").json()["error"]
    assert "not in the set" in client.get("/tile.svg?game=hextol&values=123").json()["error"]
    assert client.get("/nothing.js").status_code == 404
