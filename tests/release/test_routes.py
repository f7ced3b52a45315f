"""The release's routes."""

import pytest

from tests.release.pinned import released, type_changes

pytest.importorskip("starlette")

from tests.release.routes import route_fields


def test_routes_keep_their_fields():
    then, now = released("routes"), route_fields()
    assert {route: now[route]["media"] for route in then} == {route: then[route]["media"] for route in then}
    changed = {route: type_changes(then[route]["fields"], now[route]["fields"]) for route in then}
    assert {route: lines for route, lines in changed.items() if lines} == {}
