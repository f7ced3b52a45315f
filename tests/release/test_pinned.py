"""The comparisons let additions through, and nothing else."""

import pytest

from tests.release.pinned import changes, field_types, type_changes

THEN = {"moves": [{"points": 1, "win": 0.5}]}


@pytest.mark.parametrize(
    ("move", "values", "types"),
    [
        ({"points": 1, "win": 0.5, "visits": 9}, 0, 0),
        ({"points": 1, "win": 1}, 1, 0),
        ({"points": 1}, 1, 1),
        ({"points": True, "win": 0.5}, 1, 1),
        ({"points": 1.5, "win": None}, 2, 2),
    ],
)
def test_how_many_changes_are_found(move, values, types):
    now = {"moves": [move]}
    assert len(changes(THEN, now)) == values
    assert len(type_changes(field_types([THEN]), field_types([now]))) == types
