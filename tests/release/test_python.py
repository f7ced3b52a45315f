"""The release's public names, deals and arrays, and what it told agents."""

import pytest

from tests.release import agents, names, setups
from tests.release.pinned import changes, released


@pytest.mark.parametrize("module", released("names"))
def test_public_names_keep_their_arguments(module):
    if module == "hexcore.openspiel":
        pytest.importorskip("pyspiel")
    then, now = released("names")[module], names.public_names(module)
    assert changes(then, now) == []
    calls = {(name, method) for name, thing in then.items() for method in thing.get("methods", [""])}
    required = {each for each in names.required_arguments(now) if each[:2] in calls}
    assert required <= names.required_arguments(then)


@pytest.mark.parametrize("setup", released("deals"))
def test_a_seed_gives_the_same_deal(setup):
    assert changes(released("deals")[setup], setups.deals(setup)) == []


@pytest.mark.parametrize("setup", released("arrays"))
def test_arrays_keep_their_shapes_and_planes_their_values(setup):
    assert setups.arrays(setup) == released("arrays")[setup]


def test_agents_are_sent_just_what_they_were():
    assert agents.sent_to_agents() == released("agents")
