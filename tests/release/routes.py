"""Uses every route of a real server, with every request field, and describes the answers.

Each field is given a value other than its default, and the answer is checked for its effect.
"""

import json
import re
from collections import defaultdict
from contextlib import contextmanager

import httpx

import hexcore
from tests.cli.running import spawn
from tests.release.pinned import field_types
from tests.release.setups import after, file_of, played

FOLLOWED = {"game": "hextol", "board": ["33@0,0:1,0"], "hands": [["03", "15"], 2]}


class Visitor:
    """Keeps every answer under its method, route and status."""

    def __init__(self, client):
        self._client = client
        self.media, self.answers = {}, defaultdict(list)

    def ask(self, method, route, table=None, *, body=None, status=200, **fields):
        in_query = method == "GET" or body is not None
        sent = {"params": fields, "content": body} if in_query else {"json": fields}
        response = self._client.request(method, route.format(**table or {}), **sent)
        assert response.status_code == status, (route, response.text)
        key, media = f"{method} {route} {status}", response.headers["content-type"].split(";")[0]
        self.media[key] = media
        if media == "application/x-ndjson":
            self.answers[key] += (lines := list(map(json.loads, response.text.splitlines())))
            return lines
        self.answers[key].append(response.json() if media == "application/json" else response.text)
        return self.answers[key][-1]

    def read(self, table, route="", **fields):
        return self.ask("GET", "/api/tables/{id}" + route, table, **fields)

    def act(self, table, action, **fields):
        return self.ask("POST", "/api/tables/{id}/" + action, table, **fields)

    def open(self, file):
        return self.ask("POST", "/api/open", body=json.dumps(file))


@contextmanager
def visiting(*flags):
    with spawn(
        "serve", "--port", 0, "--max-time", 0.2, "--threads", 1, "--memory", 64, *flags, stderr=None
    ) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                yield Visitor(client)
        finally:
            server.kill()


def route_fields():
    visits = (_set_up, _open_files, _explore, _follow, _play_the_engine, _search, _edit, _coach, _be_refused)
    with visiting() as visitor:
        for visit in visits:
            visit(visitor)
    return {
        key: {"media": visitor.media[key], "fields": field_types(each)}
        for key, each in visitor.answers.items()
    }


def _set_up(visitor):
    assert [each["game"] for each in visitor.ask("GET", "/api/games")["games"]] == list(hexcore.GAMES)
    deal = {"game": "hexomino", "options": {"side": "colours"}, "players": 3, "seed": 1}
    blank = visitor.ask("POST", "/api/blank", **deal, seat=2)
    assert (blank["options"], blank["hands"]) == (deal["options"], [5, 5, []])
    table = visitor.ask("POST", "/api/new", **deal)
    assert [seat["hand"] for seat in table["seats"]] == hexcore.new_game(
        "hexomino", 3, 1, side="colours"
    ).hands
    assert visitor.ask("POST", "/api/draft", position=blank)["problem"]
    assert {
        move["tile"] for move in visitor.ask("POST", "/api/draft", position=FOLLOWED, tile="03")["moves"]
    } == {"03"}
    assert visitor.ask("POST", "/api/text", body="012\n".encode("utf-16")) == {"text": "012\n"}
    tile = {"game": "hextup", "options": '{"min_pips": 3, "max_pips": 9}', "values": "39"}
    assert visitor.ask("GET", "/tile.svg", **tile) != visitor.ask("GET", "/tile.svg", **tile, seat=1)


def _open_files(visitor):
    battle = played("hextwar1", lambda state: file_of(state)["phase"] == "take")
    states = [after("heptalion-3", 2), battle, played("hextad-loose", hexcore.State.is_over)]
    files = [file_of(state, record=True) | {"comment": "a note"} for state in states]
    for file in files:
        assert visitor.read(visitor.open(file), "/file", record=1) == file
    lines = "\n".join(map(json.dumps, files))
    assert visitor.ask("POST", "/api/open", body=lines, game=2)["rules"]["game"] == "hextwar1"
    assert "mine.json" in visitor.ask("POST", "/api/open", body="{}", name="mine.json", status=400)["error"]


def _explore(visitor):
    state = after("hextad", 2)
    table = visitor.open(file_of(state, record=True))
    state.undo()
    move = state.legal_moves()[0]
    assert visitor.read(table)["ply"] == 2
    assert [each["text"] for each in visitor.read(table, ply=1)["moves"]] == state.legal_moves()
    assert visitor.read(table, "/file", ply=1) == file_of(state)
    assert "<svg" in visitor.read(table, "/preview", ply=1, move=move)["board"]
    assert visitor.act(table, "move", ply=1, move=move)["history"][1]["text"].startswith(move)
    assert visitor.act(table, "switch", line=0)["history"] == table["history"]


def _follow(visitor):
    table = visitor.open(FOLLOWED)
    assert "66" in visitor.act(table, "move", move="03@3,0:2,0")["whichDrawn"]
    visitor.act(table, "move", move="03@3,0:2,0+66")
    visitor.act(table, "move", ply=0, move="03@3,0:2,0+55")
    revealed = visitor.act(table, "reveal", ply=0, seat=1, tiles=["11", "25"])
    assert (revealed["ply"], revealed["seats"][1]["hand"]) == (1, ["11", "25"])


def _play_the_engine(visitor):
    seat = hexcore.new_game("hextad", seed=1).to_move
    table = visitor.ask("POST", "/api/new", game="hextad", seed=1, seat=seat, strength=0)
    assert visitor.act(table, "move", move=table["moves"][0]["text"])["match"]["engineToMove"]
    assert visitor.act(table, "reply")["ply"] == 2
    assert visitor.act(table, "takeback")["ply"] == 0
    for seat in (0, 1):
        assert (
            visitor.ask("POST", "/api/new", game="hextad", seed=1, seat=seat, strength=1)["match"]["seat"]
            == seat
        )
    table = visitor.open(file_of(after("heptalion", 1), record=True))
    match = visitor.act(table, "challenge", ply=0, seat=0, strength=1)
    assert (match["toMove"], match["match"]["seat"], match["match"]["strength"]) == (0, 0, "Casual")
    assert visitor.act(table, "challenge", seat=0, strength=1)["match"]["engineToMove"]


def _search(visitor):
    state = played("hextad-loose", hexcore.State.is_over)
    for _ in range(2):
        state.undo()
    last_moves = hexcore.loads(hexcore.dumps(state))  # so near the end that every search is short
    last_moves.play(last_moves.legal_moves()[0])
    table = visitor.open(file_of(last_moves, record=True))
    assert visitor.act(table, "graph")[0]["ply"] == 0
    assert visitor.act(table, "analysis", ply=0)[-1]["best_move"] in state.legal_moves()
    assert visitor.read(table)["graph"]


def _edit(visitor):
    state = after("hextad", 2)
    table = visitor.open(file_of(state, record=True))
    first, second = state.at(1).legal_moves()[:2]
    assert visitor.act(table, "name", seat=1, name="Zoë")["names"] == [None, "Zoë"]
    assert not visitor.act(table, "move", ply=1, move=first)["onMainLine"]
    assert visitor.act(table, "promote")["onMainLine"]
    assert visitor.act(table, "switch", line=0, to=1)["ply"] == 1
    assert visitor.act(table, "prune")["otherLines"] == []
    assert visitor.act(table, "correct", ply=1, move=second)["history"][1]["text"].startswith(second)
    assert visitor.read(table, "/line", ply=1, moves=first) != visitor.read(
        table, "/line", ply=1, moves=second
    )
    assert visitor.act(table, "promote", revision=0, status=409)["error"]
    assert table["id"] in [each["id"] for each in visitor.ask("GET", "/api/recent")["games"]]
    assert len(visitor.ask("POST", "/api/list", body=f"{json.dumps(FOLLOWED)}\n" * 2)["games"]) == 2


def _coach(visitor):
    state = played("hextad-loose", hexcore.State.is_over)
    ending = state.at(len(state.history) - 2)
    move = ending.legal_moves()[-1]
    ending.play(move)
    table = visitor.open(file_of(ending, record=True))
    assert move in [each["move"] for each in visitor.act(table, "analysis", ply=0, move=move)[-1]["moves"]]
    assert visitor.act(table, "review")[0]["ply"] == 0
    assert visitor.read(table)["review"]


def _be_refused(visitor):
    assert visitor.read({"id": "unknown"}, status=404)["error"]
    assert visitor.act(visitor.open(FOLLOWED), "move", move="pass", status=400)["error"]
