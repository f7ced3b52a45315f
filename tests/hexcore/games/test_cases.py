"""Every row of the rule cases, which come from a separate implementation."""

import json
from pathlib import Path

import pytest

import hexcore

ROWS = [
    json.loads(line) for line in (Path(__file__).parents[2] / "cases/rules.jsonl").read_text().splitlines()
]


def comparable(position, after_swap):
    """The fields of a position, with those that are sets sorted and the options made complete."""
    fields = {**position, "options": hexcore.loads(json.dumps(position)).options}
    for name in ("hands", "pawns"):
        fields[name] = [sorted(own) for own in fields.get(name, [])]
    for name in ("out", "boneyard") if after_swap else ("out",):
        fields[name] = sorted(fields.get(name, []))
    return fields


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["name"])
def test_rule_case(row):
    state = hexcore.loads(json.dumps(row["position"]))
    points = {str(move): state.points(move) for move in state.legal_moves()}
    assert len(state.legal_moves()) == row["move_count"]
    assert sum(points.values()) == row["points_total"]
    assert points == row.get("moves", points)
    result = state.result()
    assert (result and {"scores": result.scores, "winners": result.winners}) == row["result"]
    if row.get("play"):
        assert state.points(row["play"]) == row["points"]
        state.play(row["play"])
        swapped = row["play"].startswith("swap")
        assert comparable(json.loads(hexcore.dumps(state)), swapped) == comparable(row["next"], swapped)
