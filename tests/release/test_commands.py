"""The release's flags, JSON fields and UGI options."""

import json

import pytest

from tests.cli.running import run
from tests.release import agents, commands
from tests.release.pinned import as_plain, changes, released, type_changes


@pytest.mark.parametrize("command", released("flags"))
def test_a_command_keeps_its_flags_and_needs_no_more(command):
    then, now = released("flags")[command], as_plain(commands.parameters()[command])
    assert changes(then, now) == []
    assert [name for name in now if name not in then and "optional" not in now[name]] == []


@pytest.mark.parametrize("command", released("json-fields"))
def test_json_keeps_its_fields(command):
    if command == "puzzle pack":
        pytest.importorskip("ortools")
    assert type_changes(released("json-fields")[command], commands.json_fields(command)) == []


def test_new_gives_the_deal_of_its_seed():
    out = run("new", "hexomino", "--players", 3, "-o", "side=colours", "--seed", 1)[1]
    assert changes(released("deals")["hexomino-3"]["1"], json.loads(out)) == []


def test_the_engine_keeps_its_options():
    assert changes(released("ugi-options"), agents.ugi_options()) == []
