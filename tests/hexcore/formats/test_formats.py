"""Files that a release wrote must open, and mean the same, in every later one. Never regenerate them."""

import json
from pathlib import Path

import pytest

import hexcore

HERE = Path(__file__).parent
SAMPLES = [
    (folder / (row := json.loads(line)).pop("file"), row)
    for folder in sorted(HERE.glob("[0-9]*"))
    for line in (folder / "expected.jsonl").read_text().splitlines()
]


@pytest.mark.parametrize(("path", "expected"), SAMPLES, ids=[path.stem for path, _ in SAMPLES])
def test_a_frozen_file_means_what_it_did(path, expected):
    state = hexcore.loads(path.read_bytes())
    moves, result = state.legal_moves(), state.result()
    assert expected == {
        "laid": len(json.loads(hexcore.dumps(state))["board"]),
        "scores": state.scores,
        "to_move": state.to_move,
        "moves": len(moves),
        "points": sum(map(state.points, moves)),
        "result": result and [result.scores, result.winners],
    }


def test_the_current_format_has_samples_of_every_game():
    version = json.loads(hexcore.dumps(hexcore.new_game("hextol")))["format"]
    names = {path.stem for path, _ in SAMPLES if path.parent.name == str(version)}
    assert names >= {f"{game}-{kind}" for game in hexcore.GAMES for kind in ("position", "record")}
