"""The releases' routes."""

import pytest

from tests.release.pinned import RELEASES, released, type_changes

pytest.importorskip("starlette")

from tests.release.routes import route_fields


def test_routes_keep_their_fields():
    now = route_fields()
    for release in RELEASES:
        for route, then in released(release, "routes").items():
            changed = type_changes(then["fields"], now[route]["fields"])
            assert (now[route]["media"], changed) == (then["media"], []), f"{route}, of {release}"
