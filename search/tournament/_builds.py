"""Which build of hexsolve, and which evaluators, played a folder's games."""

import hashlib
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from hexcore.common import printable
from search.evaluation import EvaluatorChoice
from search.evaluation.own import file_of
from search.searcher import SEARCHERS
from search.tournament._plan import Plan

_PLAYING_FILES = (".py", ".so", ".json", ".npz")


def build_for(plan: Plan) -> dict[str, Any]:
    evaluators = {}
    for agent in plan.agents:
        if agent.kind in SEARCHERS:
            asked = agent.options.get("evaluator", "auto")
            name, file = EvaluatorChoice(asked).name_for(plan.rules), Path(file_of(asked)).expanduser()
            evaluators[agent.label] = f"{name} {_digest([file])}" if file.is_file() else name
    return {"build": _this_build(), "evaluators": evaluators}


def warnings_for(earlier: list[Any], now: dict[str, Any]) -> list[str]:
    """A line for each other build that played some of the games."""
    warnings = []
    for stretch in earlier:
        match stretch:
            case {"build": None}:
                other = "an earlier build of hexsolve, which did not note its name"
            case {"build": build} if build != now["build"]:
                other = f"another build of hexsolve, {build}; this is {now['build']}"
            case {"evaluators": evaluators} if evaluators != now["evaluators"]:
                other = "the same build, but with other evaluators than now"
            case _:
                continue
        warnings.append(
            printable(f"The games from number {stretch.get('first_game')} were begun by {other}.")
        )
    return warnings


@cache
def _this_build() -> str:
    root = Path(__file__).parents[2]
    files = (path for package in ("hexcore", "search") for path in (root / package).rglob("*"))
    return f"{version('hexsolve')} {_digest(sorted(path for path in files if path.suffix in _PLAYING_FILES))}"


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
