"""A game is a tree that can be mended, and the server keeps it."""

import json
import random
import re

import pytest

import hexcore
from search import tournament
from tests.cli.web.serving import act, opened, played, post, serving
from tests.hexcore.positions import fault, load

FOLLOWED = {"game": "hextol", "board": ["33@0,0:1,0"], "hands": [["03", "15", "22"], 3]}


def get(client, view, path="", **query):
    return client.get(f"/api/tables/{view['id']}{path}", params=query).json()


def texts(view):
    return [entry["text"] for entry in view["history"]]


def followed(plies=5):
    game = played("hextad", 1, plies)
    return game.view(game.at(0).to_move, history=True)


def test_every_line_is_kept_once_under_the_main_one(client):
    state = played("hextad", 1, 6)
    view = opened(client, state)
    others = [move for move in state.at(2).legal_moves() if not state.history[2].startswith(move)][:20]
    for move in others * 2:
        view = act(client, view, "move", ply=2, move=move)
    assert len(view["otherLines"]) == 20 and not view["onMainLine"]
    assert [node["text"] for node in view["tree"] if node["main"]] == state.history
    assert [node["text"].partition("+")[0] for node in view["tree"] if not node["main"]] == others
    view = act(client, view, "move", ply=2, move=state.history[2])
    assert texts(view) == state.history and view["onMainLine"]
    assert client.post(f"/api/tables/{view['id']}/prune", json={}).status_code == 400
    side = view["tree"][-1]
    assert act(client, view, "switch", line=side["line"], to=3)["key"] == side["key"]
    assert len(act(client, view, "prune")["otherLines"]) == 19
    act(client, view, "switch", line=0)
    assert sum(node["main"] for node in act(client, view, "promote")["tree"]) == 3


def test_a_correction_keeps_the_later_moves(client):
    state = followed()
    view, move = opened(client, state), hexcore.Move(state.history[1])

    def keeps_the_rest(other):
        line = state.up_to(1)
        try:
            for entry in [other, *state.history[2:]]:
                line.play(entry)
        except hexcore.MoveError:
            return False
        return other != move

    other = next(filter(keeps_the_rest, state.at(1).legal_moves()))
    view = act(client, view, "correct", ply=1, move=other)
    assert texts(view) == [state.history[0], other, *state.history[2:]]
    assert (view["notice"], view["otherLines"], view["onMainLine"]) == (None, [], True)


def test_a_correction_names_the_first_move_that_it_spoils_and_loses_none(client):
    state = followed()
    stolen = hexcore.Move(state.history[3])
    drawn = "".join(map(str, sorted(stolen.values)))
    view = act(
        client, opened(client, state), "correct", ply=0, move=f"{state.history[0].partition('+')[0]}+{drawn}"
    )
    assert view["notice"].startswith(f"Move 4 cannot follow now: {stolen} is illegal")
    assert texts(view)[1:] == state.history[1:3] and view["onMainLine"]
    assert texts(act(client, view, "switch", line=0)) == state.history


def test_a_revealed_hand_can_be_unseen_again(client):
    truth, state = played("hextad", 1, 4), followed(1)
    seat = state.to_move
    state.reveal(seat, truth.at(1).hands[seat])
    for entry in truth.history[1:]:
        state.play(entry)
    view = act(client, opened(client, state), "correct", ply=1, move="")
    assert texts(view) == followed(4).history and view["seats"][seat]["hand"] == 7


def test_one_press_puts_the_mover_out(client):
    view = act(client, opened(client, fault("go-out")), "move", move="pass")
    assert [seat["out"] for seat in view["seats"]][:2] == [True, True]
    assert [(entry["text"], entry["seat"]) for entry in view["history"][-2:]] == [("pass", 0), ("pass", 1)]


@pytest.mark.parametrize("typed", ["03 3,0 2,0+66", " 03  3, 0  2,0 +66", "03@3,0:2,0+66"])
def test_a_move_is_typed_as_in_the_terminal(client, typed):
    assert texts(act(client, opened(client, load(FOLLOWED)), "move", move=typed)) == ["03@3,0:2,0+66"]


def test_a_page_that_is_behind_is_refused(client):
    state = played("hextad", 1, 0)
    view = opened(client, state)
    act(client, view, "move", move=state.legal_moves()[0], revision=view["revision"])
    stale = {"ply": 0, "revision": view["revision"]}
    path = f"/api/tables/{view['id']}"
    assert client.post(f"{path}/move", json=stale | {"move": state.legal_moves()[1]}).status_code == 409
    assert client.get(f"{path}/file", params=stale).status_code == 409


def play_on(client, view, plies, rng):
    while not view["over"] and view["ply"] < plies:
        view = (
            act(client, view, "move", move=rng.choice(view["moves"])["text"])
            if view["moves"]
            else act(client, view, "reply")
        )
    return view


@pytest.mark.parametrize(
    ("game", "players"), [("hextad", 2), ("hextwar2", 2), ("hexomino", 3), ("heptalion", 4)]
)
@pytest.mark.slow
def test_a_game_against_the_engine_outlasts_the_server_and_reopens_from_its_record(game, players, tmp_path):
    settings = {"game": game, "players": players, "options": {"open_hands": False}, "seat": 1, "strength": 1}
    with serving(data=tmp_path) as first, serving(data=tmp_path) as second:
        view = play_on(first, post(first, "new", **settings), 9, random.Random(1))
        view = act(first, act(first, view, "takeback"), "name", seat=1, name="Me")
        for plies in 12, 10**4:
            view = play_on(second, get(second, view), plies, random.Random(2))
            assert get(first, view) == view
            again = first.post("/api/open", content=json.dumps(get(first, view, "/file", record=1))).json()
            kept = ("match", "names", "history", "winners", "seats", "ending")
            assert {name: again[name] for name in kept} == {name: view[name] for name in kept}
        assert all(isinstance(seat["hand"], list) for seat in view["seats"]) and view["ending"]
        assert [each["id"] for each in first.get("/api/recent").json()["games"]][:2] == [
            again["id"],
            view["id"],
        ]


def test_lines_and_findings_outlast_the_server(tmp_path):
    state = played("hextad", 1, 3)
    with serving(0.05, tmp_path) as client:
        view = act(client, opened(client, state), "move", ply=1, move=state.at(1).legal_moves()[0])
        client.post(f"/api/tables/{view['id']}/review", json={})
        view = get(client, view)
        post(client, "new", game="hextol", backdrop=True)
    with serving(data=tmp_path) as client:
        assert get(client, view) == view and len(view["review"]["moves"]) == 2
        assert len(client.get("/api/recent").json()["games"]) == 1


@pytest.mark.parametrize(
    ("damage", "cause"), [("{", "damaged"), ('{"format": 1}', "damaged"), ('{"format": 2}', "upgrade")]
)
def test_a_file_that_cannot_be_read_is_named_and_left(damage, cause, tmp_path):
    file = tmp_path / f"{'a' * 16}.json"
    file.write_text(damage)
    with serving(data=tmp_path) as client:
        assert cause in get(client, {"id": file.stem})["error"] and file.read_text() == damage
        assert client.get("/api/recent").json()["games"] == []


def test_a_folder_that_cannot_be_written_is_said_and_play_goes_on(tmp_path):
    (tmp_path / "file").touch()
    with serving(data=tmp_path / "file" / "games") as client:
        view = post(client, "new", game="hextol")
        view = act(client, view, "move", move=view["moves"][0]["text"])
        assert view["ply"] == 1 and "cannot be kept" in view["warnings"][0]


def test_a_tournaments_games_are_listed_and_a_side_line_has_no_result(client, tmp_path):
    tournament.run("hextol", ["greedy", "random"], 2, out=tmp_path)
    data = (tmp_path / "games.jsonl").read_bytes()
    games = client.post("/api/list", content=data).json()["games"]
    assert [(game["line"], game["names"][0]) for game in games] == list(
        enumerate(["greedy", "random"] * 2, 1)
    )
    assert client.post("/api/list", content=hexcore.dumps(played("hextol", 1, 2))).json()["games"] == []
    view = client.post("/api/open?game=2", content=data).json()
    assert view["names"] == ["random", "greedy"] and "result" in get(client, view, "/file", record=1)["meta"]
    other = next(
        move["text"] for move in get(client, view, ply=0)["moves"] if move["text"] not in texts(view)[0]
    )
    act(client, view, "move", ply=0, move=other)
    assert get(client, view, "/file", record=1)["meta"] == {"round": 1, "agents": ["random", "greedy"]}


def test_a_deep_figure_is_not_replaced_by_a_shallow_one():
    with serving(0.2) as client:
        view = opened(client, played("hextad", 1, 1))
        deep = json.loads(
            client.post(f"/api/tables/{view['id']}/analysis", json={"ply": 0}).text.splitlines()[-1]
        )
        client.searches.max_seconds = 0.01
        for search in "analysis", "graph", "review":
            assert client.post(f"/api/tables/{view['id']}/{search}", json={"ply": 0}).text
        assert get(client, view)["graph"][0] == {
            "ply": 0,
            "seat": view["turns"][0]["seat"],
            "win": deep["moves"][0]["win"],
            "effort": deep["effort"],
        }


@pytest.mark.parametrize("game", hexcore.GAMES)
def test_any_tile_may_be_taken_from_a_draft_and_laid_again(client, game):
    position = json.loads(hexcore.dumps(played(game, 2, 12)))
    position = {name: each for name, each in position.items() if not name.startswith("boneyard")}
    for number, tile in enumerate(position["board"]):
        less = {
            name: position[name][:number] + position[name][number + 1 :]
            for name in ("board", "owners")
            if name in position
        }
        draft = post(client, "draft", position=position | less, lenient=True, tile=tile.partition("@")[0])
        cells = set(hexcore.Move(tile).cells)
        is_covered = any(cells & set(hexcore.Move(other).cells) for other in position["board"][number + 1 :])
        assert is_covered or tile in [move["text"] for move in draft["moves"]]
        assert not re.search(r"board|hands\[|^hands:|to_move|listed", draft["advice"] or "")
