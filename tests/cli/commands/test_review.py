import json

import hexcore
from tests.cli.running import run
from tests.cli.terminal import CTRL_C, on_terminal
from tests.hexcore.positions import played, random_game


def endgame():
    *_, state = random_game(played("heptalion", 1, 10).view(0), 1)
    return hexcore.dumps(state, record=True)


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
