"""Reads what each release wrote, and finds what has been removed or changed since."""

import json
from collections import defaultdict
from pathlib import Path

import pytest

DATA = Path(__file__).with_name("data")
RELEASES = {"9ccbc8d": DATA, "6486a42": DATA / "6486a42"}  # the oldest first
PROTOCOLS = (2, 5)


def released(release, name):
    """A release's table. It lacks the entries that an earlier release has just the same."""
    file = RELEASES[release] / f"{name}.json"
    return json.loads(file.read_text()) if file.exists() else {}


def each_pinned(name):
    """Runs a test for each `key` of that table in each release, with its value as `then`."""
    entries = [
        pytest.param(key, then, id=f"{release}-{key}")
        for release in RELEASES
        for key, then in released(release, name).items()
    ]
    assert entries, f"no release has {name}.json"
    return pytest.mark.parametrize(("key", "then"), entries)


def as_plain(value):
    return json.loads(json.dumps(value))


def changes(then, now, path=""):
    """A line for each value that is gone or different. An object may have gained fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        gone = [f"{path}.{key} is gone" for key in then if key not in now]
        kept = [key for key in then if key in now]
        return gone + [line for key in kept for line in changes(then[key], now[key], f"{path}.{key}")]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [line for n, each in enumerate(then) for line in changes(each, now[n], f"{path}[{n}]")]
    same = then == now and isinstance(then, bool) == isinstance(now, bool)
    return [] if same else [f"{path} was {then!r}, and is {now!r}"]


def field_types(values):
    """The types that each field takes in some JSON values, as in {".moves[].margin": "float|null"}."""
    types = defaultdict(set)

    def visit(value, path):
        types[path].add("null" if value is None else type(value).__name__)
        if isinstance(value, dict):
            for key, each in value.items():
                visit(each, f"{path}.{'*' if key.isdigit() else key}")  # a tile's name is no field
        elif isinstance(value, list):
            for each in value:
                visit(each, f"{path}[]")

    for value in values:
        visit(value, "")
    return {path: "|".join(sorted(names)) for path, names in sorted(types.items())}


def type_changes(then, now):
    """A line for each field that is gone, has a new type, or is now always null."""
    lines = []
    for path, names in then.items():
        allowed = set(names.replace("float", "float|int").split("|"))  # JSON has one kind of number
        if path not in now:
            lines.append(f"{path} is gone")
        elif not allowed.issuperset(now[path].split("|")) or now[path] == "null" != names:
            lines.append(f"{path} was {names}, and is {now[path]}")
    return lines
