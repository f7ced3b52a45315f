"""A record's `builds`: a stretch of games for each build that played some."""

from typing import Any

from hexcore.common import printable
from search.builds import version_and_build

Stretch = dict[str, Any]


def next_stretch(played: int, notes: dict[str, Any]) -> Stretch:
    return {"first_game": played + 1, "build": version_and_build(), **notes}


def kept_stretches(stored: object, played: int) -> list[Stretch]:
    """Those that have games still. Earlier releases did not always note any."""
    kept = [
        each
        for each in (stored if isinstance(stored, list) else [])
        if isinstance(each, dict) and isinstance(each.get("first_game"), int) and each["first_game"] <= played
    ]
    return kept or [{"first_game": 1, "build": None}] * (played > 0)


def warning_for(earlier: Stretch, now: Stretch) -> str | None:
    if (build := earlier.get("build")) is None:
        other = "an earlier build of hexsolve, which did not note its name"
    elif build != now["build"]:
        other = f"another build of hexsolve, {build}; this is {now['build']}"
    elif earlier.get("agent_files") != now.get("agent_files"):
        other = "another build of a python: agent, whose file has changed since"
    else:
        return None
    return printable(f"The games from number {earlier['first_game']} were begun by {other}.")
