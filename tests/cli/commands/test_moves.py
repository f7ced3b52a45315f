"""`moves`, and through it the FILE, --ply and --game that most commands share."""

import json

import pytest

import hexcore
from tests.cli.running import ROOT, refusal, run
from tests.hexcore.positions import deal, played


def listed(*arguments, stdin=None):
    status, out, err = run("moves", *arguments, "--json", stdin=stdin)
    assert (status, err) == (0, "")
    return {row["move"]: row["points"] for row in json.loads(out)["moves"]}


def scored(state):
    return {move: state.points(move) for move in state.legal_moves()}


@pytest.mark.parametrize("game", hexcore.GAMES)
def test_lists_the_moves_of_each_example_best_first(game):
    path = ROOT / "examples" / f"{game}.json"
    state, moves = hexcore.loads(path.read_bytes()), listed(path)
    assert (state.game, len(moves) > 3) == (game, True)
    assert moves == scored(state)
    assert list(moves.values()) == sorted(moves.values(), reverse=True)
    rows = [line.split() for line in run("moves", path)[1].splitlines()]
    assert rows == [["Move", "Points"], *([move, str(points)] for move, points in moves.items())]


def test_a_mover_whose_hand_is_a_count():
    view = deal("hextol", 1).view(1 - deal("hextol", 1).to_move)
    assert listed("-", stdin=hexcore.dumps(view)) == scored(view)


def test_a_finished_game():
    text = hexcore.dumps(played("hextol", 0, 1000))
    assert run("moves", "-", stdin=text) == (0, "The game is over.\n", "")
    assert listed("-", stdin=text) == {}


def test_perft():
    state = deal("heptalion", 0)
    text = hexcore.dumps(state)
    assert run("moves", "-", "--perft", 3, stdin=text) == (0, f"{state.perft(3)}\n", "")
    assert json.loads(run("moves", "-", "--perft", 0, "--json", stdin=text)[1]) == {"depth": 0, "perft": 1}
    assert "needs seat 1's hand" in refusal("moves", ROOT / "examples/hextol.json", "--perft", 2)
    assert "--perft" in refusal("moves", "-", "--perft", -1, stdin=text)


def test_ply_picks_a_point_in_a_record():
    record = hexcore.dumps(played("hextend", 0, 5), record=True)
    for ply in (0, 2, 5):
        assert listed("-", "--ply", ply, stdin=record) == scored(played("hextend", 0, ply))
    assert "the record has 5 moves" in refusal("moves", "-", "--ply", 6, stdin=record)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\r\n\r\n", "\n", "\r"])
def test_game_picks_a_line(encoding, line_end):
    lines = [hexcore.dumps(played("hextend", seed, 4), record=True, one_line=True) for seed in range(3)]
    data = line_end.join(lines).encode(encoding)
    for seed in range(3):
        assert listed("-", "--game", seed + 1, "--ply", 1, stdin=data) == scored(played("hextend", seed, 1))
    assert "the file has 3 games" in refusal("moves", "-", "--game", 4, stdin=data)
    assert "--game N" in refusal("moves", "-", stdin=data)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_picked_line_keeps_its_accents(encoding):
    line = json.dumps({**json.loads(hexcore.dumps(deal("hextol", 0))), "comment": "Zoë…"}, ensure_ascii=False)
    record = run("apply", "-", "--game", 2, "--record", stdin=f"{line}\n{line}\n".encode(encoding))[1]
    assert hexcore.loads(record).comment == "Zoë…"


def test_an_empty_file_has_no_game_to_pick():
    assert "the file is empty" in refusal("moves", "-", "--game", 1, stdin="\n")


def test_a_line_that_is_too_long_is_not_counted_as_two():
    line = hexcore.dumps(deal("hextol", 0), one_line=True)
    assert "line 1 is over 1 MiB" in refusal("moves", "-", "--game", 3, stdin=f"{'x' * 1_500_000}\n{line}\n")


def test_a_refusal_names_the_file_and_the_field(tmp_path):
    path = tmp_path / "mine.json"
    path.write_text('{"game": "hextol", "board": ["33@0,0:1,0"], "hands": [["37"], 7]}')
    assert refusal("moves", path).startswith(f"hexsolve: {path}: hands[0]: 37 is not in the set")
    assert refusal("moves", "-", stdin="").startswith("hexsolve: standard input: the file is empty")
    assert "1 MiB at most" in refusal("moves", "-", stdin=" " * 3_000_000)
    assert f"{tmp_path}: Is a directory" in refusal("moves", tmp_path)
    assert "\x1b" not in refusal("moves", tmp_path / "no\nsuch\x1b[2Jfile")
