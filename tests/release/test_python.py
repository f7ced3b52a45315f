"""The releases' public names, settings, deals and arrays, and what they told agents."""

import pytest

import search
from tests.release import agents, names, setups
from tests.release.pinned import changes, each_pinned

EXTRAS = {"hexcore.openspiel": "pyspiel", "hexcore.pettingzoo": "pettingzoo"}


@each_pinned("names")
def test_public_names_keep_their_arguments(key, then):
    if key in EXTRAS:
        pytest.importorskip(EXTRAS[key])
    now = names.public_names(key)
    assert changes(then, now) == []
    calls = {(name, method) for name, thing in then.items() for method in thing.get("methods", [""])}
    required = {each for each in names.required_arguments(now) if each[:2] in calls}
    assert required <= names.required_arguments(then)


@each_pinned("settings")
def test_a_setting_takes_the_values_that_it_did(key, then):
    state = setups.after("hexomino", 2)
    for value in then:
        found = search.analyze(state, nodes=5, seed=1, memory=4, settings={key: value})
        assert found.best_move in state.legal_moves()


@each_pinned("deals")
def test_a_seed_gives_the_same_deal(key, then):
    assert changes(then, setups.deals(key)) == []


@each_pinned("arrays")
def test_arrays_keep_their_shapes_and_planes_their_values(key, then):
    assert setups.arrays(key) == then


@each_pinned("encodings")
def test_actions_batches_and_the_compact_encoding_keep_their_values(key, then):
    assert setups.encodings(key) == then


@each_pinned("pettingzoo")
def test_a_pettingzoo_game_goes_as_it_did(key, then):
    pytest.importorskip("pettingzoo")
    assert setups.pettingzoo(key) == then


@each_pinned("agents")
def test_agents_are_sent_just_what_they_were(key, then):
    if key.startswith("ugi"):  # and the `isready` that UGI promises after each position
        then = [
            [sent for line in lines for sent in (line, *["isready"] * line.startswith("position"))]
            for lines in then
        ]
    assert agents.sent_to(key) == then
