"""What the release pickled still loads, and loads whole."""

import copy
import dataclasses
import json
import pickle
import zipfile

import pytest

import hexcore
import search
from tests.release.pinned import PICKLES, PROTOCOLS, as_plain, changes, released
from tests.release.samples import facts_of

FACTS = released("pickles")
pytestmark = pytest.mark.parametrize("protocol", PROTOCOLS)


def load(protocol, kind, name):
    if kind.startswith("spiel"):
        pytest.importorskip("pyspiel")
    with zipfile.ZipFile(PICKLES) as archive:
        return pickle.loads(archive.read(f"{protocol}/{kind}/{name}"))


def again(sample):
    return pickle.loads(pickle.dumps(sample))


def read_record(name):
    return hexcore.loads(json.dumps(FACTS["state"][name]["record"]))


@pytest.mark.parametrize(("kind", "name"), [(kind, name) for kind in FACTS for name in FACTS[kind]])
def test_it_shows_what_it_did_and_pickles_again(protocol, kind, name):
    sample = load(protocol, kind, name)
    for each in (sample, again(sample), copy.deepcopy(sample)):
        assert changes(FACTS[kind][name], facts_of(kind, each)) == []
        assert repr(each) or name == "undealt"  # which has no event to list


@pytest.mark.parametrize("name", FACTS["state"])
def test_a_state_is_its_record_all_the_way_back(protocol, name):
    state, twin = load(protocol, "state", name), read_record(name)
    assert again(state) == state.copy() == twin
    assert hash(state) == hash(twin)
    for seat in range(state.players):
        assert state.view(seat) == twin.view(seat)
        assert (state.observe(seat) == twin.observe(seat)).all()
    while twin.history:
        state.undo()
        twin.undo()
        assert (state, state.history) == (twin, twin.history)
    assert state.legal_moves() == twin.legal_moves()


@pytest.mark.parametrize("name", FACTS["state"])
def test_a_state_is_searched_and_plays_on(protocol, name):
    state, twin = load(protocol, "state", name), read_record(name)
    if isinstance(state.hands[state.to_move], list):
        assert search.analyze(state, nodes=20, seed=1, memory=4).best_move in (twin.legal_moves() or [None])
    if name.endswith("view") or name in ("followed", "revealed"):  # their draws are unknown
        state, twin = state.sample(1), twin.sample(1)
    for _ in range(6):
        assert state.legal_moves() == twin.legal_moves()
        for move in twin.legal_moves()[:1]:
            state.play(move)
            twin.play(move)
        assert (state, state.history) == (twin, twin.history)


def test_a_pass_is_still_ignored_for_the_seat_that_went_out(protocol):
    state = load(protocol, "state", "seat-out")
    state.play("pass")
    assert state == read_record("seat-out")


def test_a_swap_still_hides_the_order_of_the_bag(protocol):
    with pytest.raises(hexcore.UnknownTilesError, match="swap"):
        search.solve(load(protocol, "state", "swapped"), time=1, clairvoyant=True)


@pytest.mark.parametrize(
    ("kind", "name"), [(kind, name) for kind in ("value", "answer") for name in FACTS[kind]]
)
def test_a_value_or_an_answer_has_every_field_of_its_class(protocol, kind, name):
    sample = load(protocol, kind, name)
    if dataclasses.is_dataclass(sample):
        assert dataclasses.replace(sample) == sample == again(sample)
        assert dataclasses.asdict(sample) == dataclasses.asdict(again(sample))
    elif isinstance(sample, hexcore.Playouts):
        scores, shares = sample
        assert scores.shape == shares.shape == (4, 3)
    else:
        assert hexcore.Move(str(sample)) == sample == again(sample)


@pytest.mark.parametrize("name", FACTS["answer"])
def test_an_answer_has_its_json_fields_as_attributes(protocol, name):
    def attributes(thing, fields):
        if isinstance(fields, dict) and not isinstance(thing, dict):
            return {key: attributes(getattr(thing, key), each) for key, each in fields.items()}
        return list(map(attributes, thing, fields)) if isinstance(fields, list) else thing

    fields = {key: each for key, each in FACTS["answer"][name].items() if key != "seconds"}  # it is rounded
    assert changes(fields, as_plain(attributes(load(protocol, "answer", name), fields))) == []


def test_answers_still_do_their_work(protocol):
    assert "greedy" in load(protocol, "answer", "match").as_html()
    assert all("<svg" in load(protocol, "answer", name).svg() for name in ("packing", "boards", "check"))
    assert load(protocol, "answer", "analysis").best_move.kind == "place"
    assert load(protocol, "value", "sprt").llr([0, 1, 5, 9, 5]) > 0


@pytest.mark.parametrize("name", FACTS["spiel-game"])
def test_an_openspiel_game_starts(protocol, name):
    assert load(protocol, "spiel-game", name).new_initial_state().chance_outcomes()


@pytest.mark.parametrize("name", FACTS["spiel-state"])
def test_an_openspiel_state_plays_on(protocol, name):
    state = load(protocol, "spiel-state", name)
    from hexcore.openspiel import from_state, to_state

    twin = state.get_game().new_initial_state()
    if name == "from-state":
        twin = from_state(to_state(state))
    for action in state.history():
        twin.apply_action(action)
    for _ in range(4):
        assert state.legal_actions() == twin.legal_actions()
        assert state.observation_string(0) == twin.observation_string(0)
        for action in twin.legal_actions()[:1]:
            state.apply_action(action)
            twin.apply_action(action)
    seen = state.information_state_string(0)
    assert state.resample_from_infostate(0, lambda: 0.5).information_state_string(0) == seen
