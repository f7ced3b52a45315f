import csv
import json
import re

import pytest

import hexcore
import search
from search.coach import explain_position
from tests.cli.running import refusal, run
from tests.cli.terminal import CTRL_C, on_terminal
from tests.hexcore.positions import played, random_game

PROVING = ("--nodes", 100_000, "--seed", 1, "--memory", 16)
TOTALS = ("choices", "inaccuracy", "mistake", "blunder", "lost", "luck")


def endgame(**meta):
    *_, state = random_game(played("heptalion", 1, 10).view(0), 1)
    return line(state, **meta)


def line(state, **meta):
    return json.dumps(json.loads(hexcore.dumps(state, record=True)) | {"meta": meta}) + "\n"


def test_the_columns_and_the_json_agree():
    options = ("review", "-", "--nodes", 100_000, "--seed", 1)
    status, out, err = run(*options, "--json", stdin=endgame())
    found = json.loads(out)
    assert (status, err, found["finished"]) == (0, "", True)
    blunders = [move for move in found["moves"] if move["verdict"] == "blunder"]
    assert blunders and found["worst"] == [move["ply"] for move in blunders[:3]]
    assert sum(seat["blunder"] for seat in found["seats"]) == len(blunders)
    lines = run(*options, stdin=endgame())[1].splitlines()
    for move in found["moves"]:
        row = lines[1 + move["ply"]]
        assert move["move"] in row and move["best_move"] in row and ("??" in row) == (move in blunders)
    assert "Worst moves:" in lines


def test_one_seat():
    found = json.loads(run("review", "-", "--nodes", 20, "--seat", 1, "--json", stdin=endgame())[1])
    assert {move["seat"] for move in found["moves"] + found["seats"]} == {1}


def test_count_hands_are_flagged():
    record = {"game": "hextol", "board": ["00@0,0:1,0"], "hands": [7, 7], "moves": ["draw", "01@2,0:3,0"]}
    status, out, _ = run("review", "-", "--nodes", 40, stdin=json.dumps(record))
    assert status == 0 and "not judged" in out and "* The hand is a count" in out


def test_a_position_without_moves_is_refused():
    status, _, err = run("review", "-", stdin=hexcore.dumps(played("hextol", 1, 3)))
    assert status == 2 and "none to review" in err


def test_ctrl_c_prints_what_is_judged(tmp_path):
    file = tmp_path / "game.json"
    file.write_text(hexcore.dumps(played("hextad", 1, 3), record=True))
    with on_terminal("review", file, "--time", 1000, "--threads", 1) as terminal:
        terminal.expect("Judged 0 of 3")
        terminal.type(CTRL_C)
        terminal.expect("Stopped after 0 of 3 moves")
        assert terminal.status() == 130


def test_each_move_that_is_not_best_is_explained_in_every_form():
    out, text, table = (
        run("review", "-", *PROVING, "--explain", *form, stdin=endgame())[1]
        for form in (["--json"], [], ["--csv"])
    )
    moves = json.loads(out)["moves"]
    assert [("why" in move) for move in moves] == [
        move["verdict"] not in ("best", "forced") for move in moves
    ]
    assert (whys := [move.get("why", []) for move in moves]) and any(whys)
    assert all(sentence in text for why in whys for sentence in why)
    assert [row["why"] for row in csv.DictReader(table.splitlines())] == list(map(" ".join, whys))


def test_the_python_form_explains_as_the_command_does():
    state = (game := played("hextend", 1, 9)).view(game.to_move, history=True)
    found = json.loads(
        run("analyze", "-", "--nodes", 200, "--seed", 1, "--explain", "--json", stdin=line(state))[1]
    )
    assert explain_position(state, nodes=200, seed=1).as_json() | {"seconds": 0} == found | {"seconds": 0}


def test_a_summary_adds_up_the_reviews_by_name():
    names = [["a", "b"], ["b", "a"], ["a", "seat 1"], ["seat 0", "seat 1"]]
    metas = [{"agents": ["a", "b"]}, {"agents": ["b", "a"]}, {"names": ["a", None]}, {"agents": "ab"}]
    setups = ["hextol", "hextad", "hextwar1", "heptalion"]
    games = "".join(line(played(setup, 1, 1000), **meta) for setup, meta in zip(setups, metas, strict=True))
    options = ("review", "-", "--all", "--nodes", 8, "--seed", 1, "--memory", 4, "--json")
    reviews = list(map(json.loads, run(*options, stdin=games)[1].splitlines()))
    status, out, _ = run(*options, "--summary", stdin=games)
    players = json.loads(out)["players"]
    assert status == 0 and [player["name"] for player in players] == ["a", "b", "seat 1", "seat 0"]
    for player in players:
        own = [(n, seats.index(player["name"])) for n, seats in enumerate(names) if player["name"] in seats]
        assert player["games"] == len(own)
        for name in TOTALS:
            total = pytest.approx(sum(reviews[n]["seats"][seat][name] for n, seat in own), abs=1e-3)
            assert (
                player[name] == total and sum(phase[name] for phase in player["by_phase"].values()) == total
            )
        losses = [move["lost"] for n, seat in own for move in reviews[n]["moves"] if move["seat"] == seat]
        worst = [move["lost"] for move in player["worst"]]
        assert worst == [lost for lost in sorted(losses, reverse=True)[:5] if lost >= 0.05]
    phases = players[0]["by_phase"]
    assert list(phases) == ["opening", "middle", "endgame", "tiles", "pawns", "battle"]
    assert phases["pawns"]["choices"] == 6 and all(phase["choices"] for phase in phases.values())


def test_a_summary_passes_over_a_bad_line_and_keeps_names_as_text():
    games = endgame(names=["=1+1", "\x1b[2J"]) + "{}\n" + endgame(names=["=1+1", "=1+1"])
    options = ("review", "-", "--all", "--summary", *PROVING)
    status, out, err = run(*options, stdin=games)
    assert status == 2 and err.startswith("Line 2 has no answer") and "1 of 3 lines" in err
    assert "2 games reviewed" in out and "\\x1b[2J" in out and "\x1b" not in out and "line 3, ply" in out
    assert run(*options, "--csv", stdin=games)[1].splitlines()[1].startswith("'=1+1,all,2,")
    assert [each["line"] for each in json.loads(run(*options, "--json", stdin=games)[1])["problems"]] == [2]


@pytest.fixture
def quiz(tmp_path):
    def take(*answers, options=(), **meta):
        (tmp_path / "game.json").write_text(endgame(**meta))
        typed = b"".join((each if isinstance(each, bytes) else each.encode()) + b"\n" for each in answers)
        status, out, err = run("review", tmp_path / "game.json", "--quiz", *PROVING, *options, stdin=typed)
        assert (status, err) == (0, "")
        return out

    return take


def blunders():
    moves = json.loads(run("review", "-", *PROVING, "--json", stdin=endgame())[1])["moves"]
    return [move for move in moves if move["verdict"] == "blunder"]


def test_a_quiz_forgives_slips_weighs_answers_and_goes_on(quiz):
    first, second, *others = blunders()
    before = hexcore.loads(endgame()).up_to(second["ply"])
    answer = next(move for move in before.legal_moves() if move not in (second["move"], second["best_move"]))
    wins = search.Searcher(memory=16).solve(before, only=answer).outcome == "win"
    slips = "", "hello", b"\xff", "66@0,0:0,1", "moves", "moves 99"
    out = quiz(*slips, re.sub("[@:]", " ", first["best_move"]), answer)
    assert f"Right: {first['best_move']} is best" in out and f"Why not {first['move']}?" in out
    assert f"{'Right' if wins else 'Not quite'}. {answer}: " in out and "is illegal" in out
    assert f"You found a good move in {1 + wins} of 2" in out and ("not tried" in out) == bool(others)


@pytest.mark.parametrize(
    ("meta", "options", "seats"),
    [
        ({"play": {"seat": 1}}, (), {1}),
        ({"match": {"seat": 0}}, (), {0}),
        ({"play": {"seat": 0, "seats": [0, 1]}}, (), {0, 1}),
        ({"match": {"seats": [7, {}]}}, (), {0, 1}),
        ({"play": {"seat": 1}}, ("--seat", 0), {0}),
    ],
)
def test_a_quiz_is_of_the_peoples_seats(quiz, meta, options, seats):
    plies = [move["ply"] for move in blunders() if move["seat"] in seats]
    out = quiz(*["skip"] * 20, options=options, **meta)
    assert plies and list(map(int, re.findall(r"\(ply (\d+)\)", out))) == plies


def test_a_quiz_draws_only_what_the_mover_saw(tmp_path):
    (file := tmp_path / "game.json").write_text(line(state := played("hextol", 1, 8)))
    out = run("review", file, "--quiz", "--nodes", 300, "--seed", 1, "--memory", 4, stdin="quit\n")[1]
    before = state.up_to(int(re.search(r"\(ply (\d+)\)", out)[1]))
    assert (
        " ".join(before.hands[before.to_move]) in out
        and " ".join(before.hands[1 - before.to_move]) not in out
    )


@pytest.mark.parametrize("flags", [("x", "--json"), ("x", "--csv"), ("x", "--summary"), ("-",)])
def test_what_a_quiz_cannot_go_with_is_refused(flags):
    assert "--quiz" in refusal("review", "--quiz", *flags)


@pytest.mark.slow
def test_ctrl_c_ends_a_quiz_with_the_score_and_a_summary_with_what_is_done(tmp_path):
    (file := tmp_path / "games.jsonl").write_text(endgame() + line(played("hextad", 1, 3)))
    with on_terminal("review", file, "--game", 1, "--quiz", *PROVING) as terminal:
        terminal.expect("Your move: ")
        terminal.wait_until_idle()
        terminal.type(CTRL_C)
        terminal.expect("You found a good move in 0 of 0")
        assert terminal.status() == 130
    with on_terminal("review", file, "--all", "--summary", "--time", 1000, "--threads", 1) as terminal:
        terminal.expect("Line 2: Judged 0 of 3")
        terminal.type(CTRL_C)
        assert "1 game reviewed" in terminal.expect("Stopped at line 2")
        assert terminal.status() == 130
