"""Any entry of a real table's record can be mended, and the later moves stay."""

import json
import random

import pytest

import hexcore
from search import tournament
from tests.cli.web.serving import act, opened, played, post, serving
from tests.cli.web.test_keeping import followed, get, texts
from tests.hexcore.positions import fields
from tests.search.tournament.helpers import function


def named(client, state):
    return act(client, opened(client, state), "name", seat=1, name="Bo")


def is_whole(view, history):
    return (texts(view), view["names"][1], view["onMainLine"], view["otherLines"]) == (
        history,
        "Bo",
        True,
        [],
    )


def record_of(start, entries):
    """None if they are not all legal."""
    state = start.at(0)
    try:
        for entry in entries:
            state.play(entry)
    except hexcore.MoveError:
        return None
    return state


def drawn(entry):
    return entry.partition("+")[2]


def drawing(entry, tile):
    return f"{entry.partition('+')[0]}+{tile}"


@pytest.mark.parametrize(("game", "players", "missed"), [("hextol", 2, "draw"), ("hexomino", 4, "swap")])
def test_a_missed_draw_or_swap_is_inserted(client, game, players, missed):
    for seed in range(999):
        true = played(game, seed, 6, players=players).view(0, history=True)
        ply = true.history.index(missed) if missed in true.history[:-2] else None
        if ply is not None and (entered := record_of(true, true.history[:ply] + true.history[ply + 1 :])):
            break
    view = act(client, named(client, entered), "correct", ply=ply, move=missed, insert=True)
    assert is_whole(view, true.history) and view["notice"] is None


def test_two_draws_that_were_swapped_are_put_right_at_once(client):
    for seed in range(99):
        game = played("hextad", seed, 6)
        true = game.view(game.at(0).to_move, history=True)
        first, between, second, *rest = true.history
        wrong = [drawing(first, drawn(second)), between, drawing(second, drawn(first)), *rest]
        if entered := record_of(true, wrong):
            break
    view = act(client, named(client, entered), "correct", ply=0, move=first)
    assert is_whole(view, true.history)
    assert view["notice"] == f"Move 3 now draws {drawn(second)}, in place of {drawn(first)}."


def test_the_last_draw_follows_from_a_changed_one(client):
    for seed in range(99):
        true = played("hextad", seed, 13, open_hands=True).view(0, history=True)
        *rest, early, between, last = true.history
        if entered := record_of(true, [*rest, drawing(early, drawn(last)), between, last.partition("+")[0]]):
            break
    assert drawn(entered.history[-1]) == drawn(early)
    assert is_whole(act(client, named(client, entered), "correct", ply=10, move=early), true.history)


def test_a_tile_of_the_set_up_is_mended_in_a_new_game_that_keeps_the_lines(client):
    true = followed(4)
    start, seat = fields(true.at(0)), true.at(0).to_move
    kept = next(tile for tile in start["hands"][seat] if tile in true.hands[seat])
    wrong = true.position.rules.names_of(true.position.holdings.unseen[0])[0]
    hands = [[wrong if tile == kept else tile for tile in h] if h != 7 else h for h in start["hands"]]
    view = named(client, record_of(hexcore.loads(json.dumps(start | {"hands": hands})), true.history))
    other = next(
        move for move in true.at(1).legal_moves() if move[:2] not in (wrong, kept, true.history[1][:2])
    )
    act(client, view, "move", ply=1, move=other)
    mended = act(client, view, "correct", position=start)
    assert (texts(mended), mended["names"][1]) == (true.history, "Bo") and mended["id"] != view["id"]
    assert mended["seats"][seat]["hand"] == true.hands[seat] and mended["otherLines"][0]["text"] == other
    refused = client.post(f"/api/tables/{view['id']}/correct", json={"position": start | {"game": "hextol"}})
    assert "keeps its game" in refused.text


@pytest.mark.parametrize(("game", "plies"), [("hextad", 9), ("hextol", 20), ("hexomino", 12)])
def test_a_hand_revealed_at_an_earlier_move_keeps_the_later_ones_and_asks_what_it_drew(client, game, plies):
    questions = 0
    for seed in range(4):
        truth = played(game, seed, plies)
        view, answers = named(client, truth.view(0, history=True)), []
        reveal = {"ply": 1, "seat": 1, "tiles": truth.at(1).hands[1], "answers": answers}
        while question := (answer := act(client, view, "reveal", **reveal)).get("question"):
            entry = truth.history[question["number"] - 2]
            answers.append(drawn(entry) if question["deed"] == "draw" else entry[5:8])
            assert answers[-1] in question["tiles"] and texts(get(client, view)) == texts(view)
        assert is_whole(answer, [texts(view)[0], texts(answer)[1], *truth.history[1:]])
        questions += len(answers)
    assert questions > 4


def test_a_reveal_that_cannot_ask_guesses_nothing_and_loses_nothing(client):
    truth = played("hextad", 1, 9)
    view = opened(client, truth.view(0, history=True))
    answer = act(client, view, "reveal", ply=1, seat=1, tiles=truth.at(1).hands[1])
    assert "does not say which tile" in answer["notice"] and not answer["onMainLine"]
    assert texts(act(client, view, "switch", line=answer["mainLine"])) == texts(view)


def test_a_deletion_is_undone_even_after_a_restart(tmp_path):
    state = followed()
    for ply in 1, 4:
        with serving(data=tmp_path) as client:
            view = act(client, named(client, state), "correct", ply=ply, move="")
        with serving(data=tmp_path) as client:
            assert view["canUndo"] and is_whole(act(client, view, "undo"), state.history)
            assert "no correction to undo" in client.post(f"/api/tables/{view['id']}/undo", json={}).text


def test_a_forfeit_belongs_to_its_own_line(client, tmp_path):
    tournament.run("hextol", ["greedy", function("raises_in_seat_0")], 4, seed=1, out=tmp_path)
    games = map(hexcore.loads, (tmp_path / "games.jsonl").read_text().splitlines())
    state = next(game for game in games if game.history and game.meta["result"].get("forfeit"))
    view = opened(client, state)
    assert "result" not in get(client, view, "/file", ply=0)["meta"]
    side = act(client, view, "move", move=state.legal_moves()[0])
    assert not side["onMainLine"] and side["forfeit"] is None
    assert act(client, view, "switch", line=side["mainLine"])["forfeit"] == view["forfeit"] is not None


@pytest.mark.parametrize("seat", [0, 1])
def test_seat_0_starts_a_followed_heptalion(client, seat):
    assert post(client, "blank", game="heptalion", seat=seat)["to_move"] == 0


def test_recent_games_name_their_file_and_one_that_goes_on_is_not_over(client):
    whole = played("heptalion", 1)
    client.post("/api/open?name=ours.json", content=hexcore.dumps(whole, record=True))
    assert client.get("/api/recent").json()["games"][0]["file"] == "ours.json"
    view, rng = post(client, "new", game="heptalion", level=1), random.Random(1)
    while not view["over"]:
        moves = view["moves"]
        view = (
            act(client, view, "move", move=rng.choice(moves)["text"]) if moves else act(client, view, "reply")
        )
    for is_over in True, False:
        listed = next(game for game in client.get("/api/recent").json()["games"] if game["id"] == view["id"])
        assert listed["over"] == is_over
        act(client, view, "takeback")


def test_a_list_of_games_says_what_it_leaves_out(client):
    line = hexcore.dumps(played("hextol", 1, 0), one_line=True)
    listed = client.post("/api/list", content="\n".join([line[:30], line, line[:9], *[line] * 2100])).json()
    assert len(listed["games"]) == 1998
    assert "lines 1 and 3" in listed["notes"][0] and "first 2,000 of 2,103" in listed["notes"][1]
    assert client.post("/api/list", content=hexcore.dumps(followed())).json() == {"games": [], "notes": []}


def test_a_review_is_saved_as_it_goes(tmp_path):
    with serving(data=tmp_path) as client:
        view = opened(client, played("hextad", 1, 12))
        with client.stream("POST", f"/api/tables/{view['id']}/review", json={}) as response:
            reports = response.iter_lines()
            next(reports)
            assert json.loads(next(tmp_path.glob("*.json")).read_text())["judgements"]


@pytest.mark.parametrize(
    "edit", [{"names": ["A"]}, {"chances": {"start": 1}}, {"judgements": {"start": {"ply": 0}}}, {"main": 3}]
)
def test_any_edit_that_would_fail_later_is_damage(edit, tmp_path):
    with serving(data=tmp_path) as client:
        view = opened(client, followed())
    [file] = tmp_path.iterdir()
    file.write_text(json.dumps(json.loads(file.read_text()) | edit))
    with serving(data=tmp_path) as client:
        assert "is damaged" in get(client, view)["error"]
