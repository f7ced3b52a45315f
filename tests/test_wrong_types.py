"""A slip in a Python call is named, and does not surface as an error from deep inside."""

from pathlib import Path

import pytest

import hexcore
import search
from hexcore import drawing

TAKING_A_STATE = [
    hexcore.dumps,
    hexcore.State,
    drawing.svg,
    drawing.text,
    search.analyze,
    search.solve,
    lambda state: hexcore.playouts(state, 1),
]


@pytest.mark.parametrize("function", TAKING_A_STATE)
def test_a_name_is_not_a_state(function):
    with pytest.raises(TypeError, match="new_game"):
        function("hextol")


def test_an_openspiel_state_is_told_how_to_become_ours():
    pyspiel = pytest.importorskip("pyspiel")
    from hexcore.openspiel import from_state

    for function in (search.analyze, from_state):
        with pytest.raises(TypeError, match="to_state"):
            function(pyspiel.load_game("hexsolve_hextol").new_initial_state())


@pytest.mark.parametrize("value", [{"game": "hextol"}, Path("game.json"), None])
def test_loads_takes_text(value):
    with pytest.raises(TypeError, match="text or bytes"):
        hexcore.loads(value)
