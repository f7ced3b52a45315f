"""Sessions, each kept in a file as it changes."""

import json
import os
import re
from collections import OrderedDict
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import hexcore
from cli.web._files import forfeit_in, names_in
from cli.web._lines import Findings, Line
from cli.web._match import Match
from cli.web._requests import Fields, Refusal
from cli.web._seating import seating_in
from cli.web._session import Session
from hexcore.common import replace_text
from hexcore.formats import fields_of

FORMAT = 1

_KEPT_OPEN = 64
_MOST_RECENT = 50
_ID = re.compile(r"[\w-]{16}", re.ASCII)
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


class Sessions:
    """Those last used are in memory too."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._open: OrderedDict[str, Session] = OrderedDict()
        self._written: dict[str, int | None] = {}  # when each file was, as far as this server knows

    def add(self, session: Session) -> Session:
        self._open[session.id] = session
        if len(self._open) > _KEPT_OPEN:
            self._written.pop(self._open.popitem(last=False)[0], None)
        return session

    def find(self, session_id: str) -> Session:
        """It reads the file again if another server has written it."""
        written = self._written_at(session_id)
        if written is not None and (session_id not in self._open or written != self._written.get(session_id)):
            self.add(self._read(session_id))
            self._written[session_id] = written
        if session_id not in self._open:
            raise Refusal("the server no longer has this game; start a new one, or open a file", 404)
        self._open.move_to_end(session_id)
        return self._open[session_id]

    def save(self, session: Session) -> None:
        """If the disk refuses, play goes on, and the session says so."""
        file = self._file(session.id)
        try:
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            replace_text(file, json.dumps(_stored(session)), draft=file.with_suffix(f".{os.getpid()}.tmp"))
            self._written[session.id], session.unsaved = self._written_at(session.id), None
        except OSError as error:
            session.unsaved = f"This game cannot be kept in {self.folder}: {error.strerror}. Use Save."

    def refresh(self, session: Session) -> None:
        """Saves a session again, unless it was never saved or its file has moved on without it."""
        written = self._written.get(session.id)
        if written and self._open.get(session.id) is session and written == self._written_at(session.id):
            self.save(session)

    def recent(self) -> list[dict[str, Any]]:
        times = {file.stem: self._written_at(file.stem) for file in self.folder.glob("*.json")}
        games = []
        for written, name in sorted(((at, name) for name, at in times.items() if at), reverse=True)[
            :_MOST_RECENT
        ]:
            with suppress(OSError, *_DAMAGE):
                summary = json.loads(self._file(name).read_bytes())["summary"]
                games.append(summary | {"id": name, "changed": written // 10**6})
        return games

    def _file(self, session_id: str) -> Path:
        return self.folder / f"{session_id}.json"

    def _written_at(self, session_id: str) -> int | None:
        with suppress(OSError):
            return self._file(session_id).stat().st_mtime_ns if _ID.fullmatch(session_id) else None
        return None

    def _read(self, session_id: str) -> Session:
        file = self._file(session_id)
        try:
            stored = json.loads(file.read_bytes())
            if stored["format"] != FORMAT:
                raise Refusal(f"{file} has a format that this release does not read; upgrade hexsolve")
            session = _restored(stored)
        except OSError as error:
            raise Refusal(f"{file}: {error.strerror}") from None
        except _DAMAGE as error:
            raise Refusal(f"{file} is damaged, and is left as it is: {error}") from None
        session.id = session_id
        return session


def _stored(session: Session) -> dict[str, Any]:
    game, match, engine = session.main.record, None, None
    if isinstance(session, Match):  # after a take back, the line shown is the one that goes on
        game, match = session.record, session.seating.as_json() | {"seed": session.seed}
        engine = session.seating.engine_name(game.players)
    return {
        "format": FORMAT,
        "summary": {
            "title": game.position.rules.title,
            "names": session.names,
            "moves": len(game.history),
            "over": game.is_over() or bool(forfeit_in(game.meta, game.players)),
            "engine": engine,
            "file": session.source,
        },
        "revision": session.revision,
        "receipt": session.receipt,
        "match": match,
        "names": session.names,
        **_stored_lines(session.lines, session.main),
        "before_mend": session.before_mend and _stored_lines(*session.before_mend),
        **asdict(session.findings),
    }


def _stored_lines(lines: list[Line], main: Line) -> dict[str, Any]:
    stored = [
        {
            "number": line.number,
            "record": fields_of(line.record, record=True),
            "truth": line.truth and fields_of(line.truth, record=True),
        }
        for line in lines
    ]
    return {"lines": stored, "main": lines.index(main)}


def _restored(stored: dict[str, Any]) -> Session:
    match = stored["match"]
    lines, main = _restored_lines(stored, bool(match))
    record, truth = lines[0].record, lines[0].truth
    session = _restored_match(match, record, truth) if truth else Session(record)
    session.lines, session.main = lines, main
    if before := stored.get("before_mend"):
        session.before_mend = _restored_lines(before, bool(match))
    session.revision, session.receipt = int(stored["revision"]), stored.get("receipt")
    session.source = stored["summary"].get("file")
    if (names := names_in(stored, record.players)) is None:
        raise ValueError("its names are not one for each seat")
    session.names = names
    session.findings = Findings(dict(stored["chances"]), dict(stored["judgements"]))
    session.findings.check()
    return session


def _restored_lines(stored: dict[str, Any], has_truth: bool) -> tuple[list[Line], Line]:
    def state_of(fields: object) -> hexcore.State:
        return hexcore.loads(json.dumps(fields))

    lines = [
        Line(int(each["number"]), state_of(each["record"]), state_of(each["truth"]) if has_truth else None)
        for each in stored["lines"]
    ]
    return lines, lines[stored["main"]]


def _restored_match(stored: dict[str, Any], record: hexcore.State, truth: hexcore.State) -> Match:
    try:
        return Match(truth, seating_in(Fields(stored), record.players), record, stored.get("seed"))
    except Refusal as refusal:
        raise ValueError(refusal.detail) from None
