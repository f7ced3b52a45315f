"""Writes self-play data to a folder, in shards whose names say which games they hold."""

import io
import json
import os
import re
import threading
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np

from hexcore.common import prefixing, quoted, seed_word
from hexcore.encoding import Compact
from hexcore.formats import read_object
from hexcore.games import rules_for
from hexcore.model import Rules
from search.dispatch import batches, workers_for
from search.evaluation import EvaluatorChoice
from search.evaluation.own import file_of
from search.training._examples import Arrays, ExampleGames, joined
from search.training._folder import LockedFolder
from search.training._history import TrainingError

FORMAT = 1
SETTINGS = "selfplay.json"

_GAMES_A_SHARD = 100
_SHARD = re.compile(r"games-(\d+)-(\d+)\.npz")


def write_examples(
    game: str,
    out: str,
    games: int,
    *,
    players: int,
    options: Mapping[str, object],
    nodes: int,
    evaluator: str | None,
    settings: Mapping[str, object],
    seed: int | None,
    jobs: int,
    scheduler: str | None,
    progress: Callable[[int], object],
    until: threading.Event,
) -> dict[str, Any]:
    """Plays until the folder has so many games, and returns its settings with its `games` and `shards`."""
    rules, choice = rules_for(game, options, players), EvaluatorChoice(evaluator)
    rules_fields = {"game": rules.game, "players": rules.seats, "options": rules.changed_options()}
    search_fields = {"nodes": nodes, "evaluator": choice.name_for(rules), "settings": settings}
    with closing(_Shards(Path(out), rules)) as shards:
        stored = shards.claim(json.loads(json.dumps(rules_fields | search_fields)), seed)
        if shards.games < games:
            work = ExampleGames(
                rules, stored["seed"], games, nodes, evaluator and _anywhere(evaluator), settings
            )
            with closing(workers_for(jobs, scheduler)) as workers:
                try:
                    for batch in batches(work, shards.games, workers):
                        shards.add(batch.games if batch else [])
                        progress(shards.games)
                        if until.is_set():
                            break
                finally:
                    shards.flush()
        return stored | {"games": shards.games, "shards": shards.names}


def _anywhere(evaluator: str) -> str:
    """A worker may have another working folder."""
    return os.path.abspath(evaluator) if os.path.isfile(file_of(evaluator)) else evaluator


class _Shards(LockedFolder):
    def __init__(self, path: Path, rules: Rules) -> None:
        super().__init__(path)
        encoding = Compact(rules)
        self._heading = {"format": FORMAT, "action_count": encoding.count, "columns": encoding.columns}
        self.names: list[str] = []
        self._written = 0
        self._waiting: list[Arrays] = []

    @property
    def games(self) -> int:
        return self._written + len(self._waiting)

    def claim(self, settings: dict[str, Any], seed: int | None) -> dict[str, Any]:
        """Returns the folder's settings, with its seed."""
        file = self._path / SETTINGS
        self._find_shards()
        if not file.exists() and self.names:
            raise TrainingError(f"{self._path} has shards but no {SETTINGS}; name another folder")
        if not self.names:
            stored = {"format": FORMAT, **settings, "seed": seed_word(seed)}
            self._replace(SETTINGS, json.dumps(stored, indent=1).encode() + b"\n")
        with prefixing(str(file), TrainingError):
            stored = read_object(file.read_bytes())
            if stored.get("format") != FORMAT:
                raise ValueError(f"this release reads format {FORMAT} only; upgrade hexsolve")
            if type(stored.get("seed")) is not int:
                raise ValueError("seed is missing or wrong")
        for name, value in (settings | ({} if seed is None else {"seed": seed_word(seed)})).items():
            if stored.get(name) != value:
                raise TrainingError(
                    f"{self._path} holds games with different settings ({name}: {quoted(stored.get(name))}, "
                    f"not {quoted(value)}); repeat those, or name another folder"
                )
        return stored

    def add(self, games: list[Arrays]) -> None:
        for game in games:
            self._waiting.append(game)
            if not self.games % _GAMES_A_SHARD:
                self.flush()

    def flush(self) -> None:
        if self._waiting:
            name, content = f"games-{self._written:07}-{self.games - 1:07}.npz", io.BytesIO()
            arrays: dict[str, Any] = self._heading | joined(self._waiting)
            np.savez_compressed(content, **arrays)
            self._replace(name, content.getvalue())
            self._written, self._waiting = self.games, []
            self.names.append(name)

    def _find_shards(self) -> None:
        matches = filter(None, map(_SHARD.fullmatch, os.listdir(self._path)))
        for first, last, name in sorted((int(match[1]), int(match[2]), match[0]) for match in matches):
            if first != self._written:
                raise TrainingError(
                    f"{self._path} has {name} where game {self._written} should come next; put its shards "
                    "back as they were, or name another folder"
                )
            self._written = last + 1
            self.names.append(name)
