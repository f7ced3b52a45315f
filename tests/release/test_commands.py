"""The releases' flags, JSON fields, CSV columns and UGI options."""

import json

import pytest

from tests.cli.running import run
from tests.release import agents, commands
from tests.release.pinned import as_plain, changes, each_pinned, released, type_changes


@each_pinned("flags")
def test_a_command_keeps_its_flags_and_needs_no_more(key, then):
    now = as_plain(commands.parameters()[key])
    assert changes(then, now) == []
    assert [name for name in now if name not in then and "optional" not in now[name]] == []


@each_pinned("json-fields")
def test_json_keeps_its_fields(key, then):
    if key == "puzzle pack":
        pytest.importorskip("ortools")
    assert type_changes(then, commands.json_fields(key)) == []


@each_pinned("csv-columns")
def test_csv_keeps_its_columns_in_their_order(key, then):
    assert [name for name in commands.csv_columns(key) if name in then] == then


def test_new_gives_the_deal_of_its_seed():
    out = run("new", "hexomino", "--players", 3, "-o", "side=colours", "--seed", 1)[1]
    assert changes(released("9ccbc8d", "deals")["hexomino-3"]["1"], json.loads(out)) == []


@each_pinned("ugi-options")
def test_the_engine_keeps_its_option(key, then):
    assert changes(then, agents.ugi_options()[key]) == []
