"""The files of self-play data, whose names say which games they hold."""

import io
import os
import re
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from hexcore.encoding import encoding_for
from hexcore.model import Rules
from search.runs import RunError, RunFolder
from search.selfplay._examples import Arrays, joined

FORMAT = 1

_GAMES_A_SHARD = 100
_SHARD = re.compile(r"games-(\d+)-(\d+)\.npz")


class Shards:
    def __init__(self, folder: RunFolder, rules: Rules) -> None:
        encoding, self._folder = encoding_for(rules, "compact"), folder
        self._heading = {"format": FORMAT, "action_count": encoding.count, "columns": encoding.columns}
        self.names: list[str] = []
        self._written = 0
        self._waiting: list[Arrays] = []
        matches = filter(None, map(_SHARD.fullmatch, os.listdir(folder.path)))
        for first, last, name in sorted((int(match[1]), int(match[2]), match[0]) for match in matches):
            self._count(name, first, last)

    @property
    def games(self) -> int:
        return self._written + len(self._waiting)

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
            self._folder.note_build()
            self._folder.replace(name, content.getvalue())
            self._written, self._waiting = self.games, []
            self.names.append(name)

    def _count(self, name: str, first: int, last: int) -> None:
        path = self._folder.path
        if first != self._written:
            raise RunError(
                f"{path} has {name} where game {self._written} should come next; put its shards "
                "back as they were, or use another folder"
            )
        if not _holds(path / name, first, last):
            raise RunError(
                f"{path / name} is damaged, or holds other games than its name says; put it back as it was, "
                "or delete it and the later shards to play those again"
            )
        self._written = last + 1
        self.names.append(name)


def _holds(shard: Path, first: int, last: int) -> bool:
    """Some rules can end a game before its first move, and that game has no row."""
    try:
        with zipfile.ZipFile(shard) as archive, archive.open("game.npy") as member:
            numbers = np.load(member)
            return archive.testzip() is None and bool(((first <= numbers) & (numbers <= last)).all())
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError):
        return False
