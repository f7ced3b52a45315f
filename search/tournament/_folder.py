"""A tournament's games and times on disk, which survive a kill at any moment.

Games are appended in the plan's order, so the lines that are whole say where to go on. The other files are
replaced in one step.
"""

import json
import os
import time
from contextlib import suppress

from hexcore.formats import MAX_BYTES, read_object
from search.builds import digest_of
from search.runs import RunFolder, writing
from search.tournament._errors import TournamentError
from search.tournament._outcome import outcome_of
from search.tournament._tally import Tally
from search.tournament._times import Times
from search.tournament.plan import Plan

_TIMES, _TIMES_FORMAT = "times.json", 1
_RECORD_START = b'{"format":'
_SYNC_SECONDS = 1.0


class Folder:
    def __init__(self, run: RunFolder) -> None:
        self._run, self._games, self._synced = run, run.path / "games.jsonl", time.monotonic()
        self._file = self._games.open("ab", buffering=0)

    def close(self) -> None:
        self._file.close()

    def resume(self, plan: Plan) -> Tally:
        """Claims the folder for a plan, and counts the games that it has already."""
        run, tally = self._run, Tally(plan)
        match run.record:
            case {"builds": [*_, {"evaluators": dict(noted)}]} if "contents" not in run.record:
                run.record["contents"] = _contents_as_once_noted(noted)
        run.claim(plan.settings(), _contents(plan), has_games=self._games.stat().st_size > 0)
        self._count_games(tally)
        with suppress(OSError, ValueError, TypeError, OverflowError):  # no result depends on the times
            tally.times = Times.read(read_object((run.path / _TIMES).read_bytes()), len(plan.agents))
        evaluators = {
            label: " ".join(filter(None, [each.name_for(plan.rules), each.digest]))
            for label, each in plan.evaluators.items()
        }
        files = {agent.label: agent.file_digest for agent in plan.agents if agent.file_digest}
        run.resume_after(tally.games, evaluators=evaluators, agent_files=files)
        tally.warnings = run.warnings
        return tally

    def append(self, records: list[bytes], times: Times) -> None:
        self._run.note_build()
        self._write(b"".join(records))
        if time.monotonic() - self._synced > _SYNC_SECONDS:
            self._sync(times)

    def finish(self, times: Times, page: str) -> None:
        self._sync(times)
        self._run.replace("report.html", page.encode())

    def _write(self, data: bytes) -> None:
        with writing(self._games):
            while data:
                data = data[self._file.write(data) :]

    def _sync(self, times: Times) -> None:
        with writing(self._games):
            os.fsync(self._file.fileno())
        self._run.replace(_TIMES, json.dumps({"format": _TIMES_FORMAT, **times._asdict()}).encode() + b"\n")
        self._synced = time.monotonic()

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


def _contents(plan: Plan) -> dict[str, str]:
    contents = {
        f"evaluator of {label}": each.digest for label, each in plan.evaluators.items() if each.digest
    }
    if plan.openings:
        contents["opening records"] = digest_of(json.dumps([each.record for each in plan.openings]).encode())
    return contents


def _contents_as_once_noted(evaluators: dict[str, object]) -> dict[str, str]:
    """An earlier release had a file's digest only after its name, in `builds`."""
    digests = {label: str(noted).split()[1:] for label, noted in evaluators.items()}
    return {f"evaluator of {label}": words[-1] for label, words in digests.items() if words}


def _parsed(line: bytes) -> object:
    try:
        return json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        return None


def _is_torn(line: bytes) -> bool:
    """Whether it is the start of one record, or the zeros that a power cut leaves."""
    text = line.rstrip(b"\0\r\n")
    return _RECORD_START.startswith(text[: len(_RECORD_START)]) and text.count(_RECORD_START) <= 1
