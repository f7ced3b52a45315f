"""A tournament's folder, which survives a kill at any moment.

Games are appended in the plan's order, so the lines that are whole say where to go on. The other files are
replaced in one step.
"""

import fcntl
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from hexcore.common import replace_text
from hexcore.formats import MAX_BYTES, read_object
from search.tournament._builds import build_for, warnings_for
from search.tournament._errors import TournamentError, blaming
from search.tournament._outcome import outcome_of
from search.tournament._plan import Plan
from search.tournament._tally import Tally
from search.tournament._times import Times

FORMAT = 1

_RECORD_START = b'{"format":'
_SYNC_SECONDS = 1.0


class Folder:
    """Locked from when it is made until it is closed, or its process dies."""

    def __init__(self, path: Path) -> None:
        self._settings, self._games = path / "tournament.json", path / "games.jsonl"
        self._times, self._report = path / "times.json", path / "report.html"
        self._path, self._synced = path, time.monotonic()
        self._new_settings: dict[str, Any] | None = None  # to be written before this build's first game
        if path.exists() and not path.is_dir():
            raise TournamentError(f"{path} is a file; name a folder")
        path.mkdir(parents=True, exist_ok=True)
        self._file = self._games.open("ab", buffering=0)
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self.close()
            raise TournamentError(f"{path} is in use by another run; wait for it, or stop it") from None

    def close(self) -> None:
        self._file.close()

    def seed(self) -> int | None:
        """The seed of the tournament that it holds."""
        seed = (self._stored_settings() or {}).get("seed")
        return seed if isinstance(seed, int) else None

    def resume(self, plan: Plan) -> Tally:
        """Claims the folder for a plan, and counts the games that it has already."""
        stored, tally, build = self._claim(plan), Tally(plan), build_for(plan)
        self._count_games(tally)
        with suppress(OSError, ValueError, TypeError, OverflowError):  # no result depends on the times
            tally.times = Times.read(read_object(self._times.read_bytes()), len(plan.agents))
        match stored.get("builds"):
            case [_, *_] as builds if all(isinstance(each, dict) for each in builds):
                builds = builds if tally.games else []
            case _:
                builds = [{"first_game": 1, "build": None}] if tally.games else []
        tally.warnings = warnings_for(builds, build)
        if not (builds and build.items() <= builds[-1].items()):
            self._new_settings = stored | {"builds": [*builds, {"first_game": tally.games + 1, **build}]}
        return tally

    def append(self, records: list[bytes], times: Times) -> None:
        if self._new_settings:
            replace_file(self._settings, json.dumps(self._new_settings, indent=2) + "\n")
            self._new_settings = None
        self._write(b"".join(records))
        if time.monotonic() - self._synced > _SYNC_SECONDS:
            self._sync(times)

    def finish(self, times: Times, page: str) -> None:
        self._sync(times)
        replace_file(self._report, page)

    def _write(self, data: bytes) -> None:
        with _writing(self._games):
            while data:
                data = data[self._file.write(data) :]

    def _sync(self, times: Times) -> None:
        with _writing(self._games):
            os.fsync(self._file.fileno())
        replace_file(self._times, json.dumps({"format": FORMAT, **times._asdict()}) + "\n")
        self._synced = time.monotonic()

    def _stored_settings(self) -> dict[str, Any] | None:
        if not self._settings.exists():
            return None
        with blaming(str(self._settings)):
            stored = read_object(self._settings.read_bytes())
            if stored.get("format") != FORMAT:
                raise ValueError(f"this release reads format {FORMAT} only; upgrade hexsolve")
        return stored

    def _claim(self, plan: Plan) -> dict[str, Any]:
        """Returns the settings as the folder has them."""
        stored, settings = self._stored_settings(), plan.settings()
        has_games = self._games.stat().st_size > 0
        if stored is None and has_games:
            raise TournamentError(f"{self._path} has games but no {self._settings.name}; use another folder")
        stored = {"format": FORMAT, **settings} if stored is None else stored
        if not has_games:  # so that a mistyped option of an agent can be put right
            stored["agents"] = settings["agents"]
        check_same(stored, settings, f"{self._path} holds a tournament")
        if not has_games:
            replace_file(self._settings, json.dumps(stored, indent=2) + "\n")
        return stored

    def _count_games(self, tally: Tally) -> None:
        kept, ends_in_newline = 0, True
        with self._games.open("rb") as stream:
            for number, line in enumerate(iter(lambda: stream.readline(MAX_BYTES), b""), 1):
                if line.strip():
                    record = _parsed(line)
                    if record is None and _is_torn(line) and not stream.read(MAX_BYTES).strip(b"\0\r\n"):
                        break
                    outcome = None if tally.finished else outcome_of(tally.plan, tally.games, record)
                    if outcome is None:
                        raise TournamentError(
                            f"{self._games}: line {number} is not game {tally.games + 1} of this tournament, "
                            "in UTF-8; restore the file, or delete from that line on to play those again"
                        )
                    tally.add(outcome)
                kept, ends_in_newline = kept + len(line), line.endswith(b"\n")
        if kept < self._games.stat().st_size:
            self._file.truncate(kept)
        if not ends_in_newline:
            self._write(b"\n")


def check_same(stored: dict[str, Any], settings: dict[str, Any], holder: str) -> None:
    for name, value in settings.items():
        if stored.get(name) != value:
            raise TournamentError(
                f"{holder} with different settings ({name}: "
                f"{_shown(stored.get(name))}, not {_shown(value)}); repeat those, or use another folder"
            )


def _parsed(line: bytes) -> object:
    try:
        return json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        return None


def _is_torn(line: bytes) -> bool:
    """Whether it is the start of one record, or the zeros that a power cut leaves."""
    text = line.rstrip(b"\0\r\n")
    return _RECORD_START.startswith(text[: len(_RECORD_START)]) and text.count(_RECORD_START) <= 1


def _shown(setting: object) -> str:
    match setting:
        case [{"label": _}, *_]:
            return " and ".join(_shown(agent) for agent in setting)
        case {"label": label, "kind": kind, "options": options} if not str(label).startswith(str(kind)):
            return f"{label} ({kind} {json.dumps(options)})"
        case {"label": label}:
            return str(label)
    return json.dumps(setting)


def replace_file(path: Path, text: str) -> None:
    with _writing(path):
        replace_text(path, text, draft=path.with_name(f".{path.name}.tmp"))


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TournamentError(
            f"{path}: cannot write it: {error.strerror}; put that right, and the same command resumes"
        ) from None
