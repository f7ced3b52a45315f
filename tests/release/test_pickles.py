"""What each release pickled still loads, and loads whole."""

import copy
import dataclasses
import json
import pickle
import zipfile

import pytest

import hexcore
import search
from tests.release.pinned import PROTOCOLS, RELEASES, as_plain, changes, released
from tests.release.samples import facts_of

FACTS = {release: released(release, "pickles") for release in RELEASES}
pytestmark = pytest.mark.parametrize("protocol", PROTOCOLS)


def each_of(*kinds):
    """Runs a test for each `release`, `kind` and `name` of a sample: of those kinds, or of all."""
    samples = [
        (release, kind, name)
        for release, facts in FACTS.items()
        for kind in kinds or facts
        for name in facts[kind]
    ]
    return pytest.mark.parametrize(("release", "kind", "name"), samples)


def load(release, protocol, kind, name):
    if kind.startswith("spiel"):
        pytest.importorskip("pyspiel")
    with zipfile.ZipFile(RELEASES[release] / "pickles.zip") as archive:
        return pickle.loads(archive.read(f"{protocol}/{kind}/{name}"))


def again(sample):
    return pickle.loads(pickle.dumps(sample))


def read_record(release, name):
    return hexcore.loads(json.dumps(FACTS[release]["state"][name]["record"]))


@each_of()
def test_it_shows_what_it_did_and_pickles_again(release, protocol, kind, name):
    sample = load(release, protocol, kind, name)
    for each in (sample, again(sample), copy.deepcopy(sample)):
        assert changes(FACTS[release][kind][name], facts_of(kind, each)) == []
        assert repr(each) or name == "undealt"  # which has no event to list


@each_of("state")
def test_a_state_is_its_record_all_the_way_back(release, protocol, kind, name):
    state, twin = load(release, protocol, kind, name), read_record(release, name)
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


@each_of("state")
def test_a_state_is_searched_and_plays_on(release, protocol, kind, name):
    state, twin = load(release, protocol, kind, name), read_record(release, name)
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


@pytest.mark.parametrize("release", RELEASES)
def test_a_pass_is_still_ignored_for_the_seat_that_went_out(release, protocol):
    state = load(release, protocol, "state", "seat-out")
    state.play("pass")
    assert state == read_record(release, "seat-out")


@pytest.mark.parametrize("release", RELEASES)
def test_a_swap_still_hides_the_order_of_the_bag(release, protocol):
    with pytest.raises(hexcore.UnknownTilesError, match="swap"):
        search.solve(load(release, protocol, "state", "swapped"), time=1, clairvoyant=True)


@each_of("value", "answer")
def test_a_value_or_an_answer_has_every_field_of_its_class(release, protocol, kind, name):
    sample = load(release, protocol, kind, name)
    if dataclasses.is_dataclass(sample):
        assert dataclasses.replace(sample) == sample == again(sample)
        assert dataclasses.asdict(sample) == dataclasses.asdict(again(sample))
    elif isinstance(sample, hexcore.Playouts):
        scores, shares = sample
        assert scores.shape == shares.shape == (4, 3)
    else:
        assert hexcore.Move(str(sample)) == sample == again(sample)


@each_of("answer")
def test_an_answer_has_its_json_fields_as_attributes(release, protocol, kind, name):
    def attributes(thing, fields):
        if isinstance(fields, dict) and not isinstance(thing, dict):
            return {key: attributes(getattr(thing, key), each) for key, each in fields.items()}
        return list(map(attributes, thing, fields)) if isinstance(fields, list) else thing

    fields = {
        key: each for key, each in FACTS[release]["answer"][name].items() if key != "seconds"
    }  # it is rounded
    assert changes(fields, as_plain(attributes(load(release, protocol, kind, name), fields))) == []


@pytest.mark.parametrize("release", RELEASES)
def test_answers_still_do_their_work(release, protocol):
    assert "greedy" in load(release, protocol, "answer", "match").as_html()
    assert all(
        "<svg" in load(release, protocol, "answer", name).svg() for name in ("packing", "boards", "check")
    )
    assert load(release, protocol, "answer", "analysis").best_move.kind == "place"
    assert load(release, protocol, "value", "sprt").llr([0, 1, 5, 9, 5]) > 0


@each_of("spiel-game")
def test_an_openspiel_game_starts(release, protocol, kind, name):
    assert load(release, protocol, kind, name).new_initial_state().chance_outcomes()


@each_of("spiel-state")
def test_an_openspiel_state_plays_on(release, protocol, kind, name):
    state = load(release, protocol, kind, name)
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
