"""A run's folder. It holds one kind of run, for one process at a time, and resumes only the run it began."""

import fcntl
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from hexcore.common import InputError, printable, quoted, replace_bytes, seed_word
from hexcore.formats import decode
from hexcore.model import Rules
from search.dispatch import DispatchError
from search.runs._kinds import KINDS, Kind
from search.runs._stretches import kept_stretches, next_stretch, warning_for

FORMAT = 1

_RESUMES = "put that right, and the same command resumes"
_CURES = {"seed": "leave out --seed", "from": "leave out --from"}


class RunError(InputError):
    """A run cannot start or go on. The message is one line."""


class RunFolder:
    """Locked from when it is made until its `with` ends, or its process dies."""

    def __init__(self, kind: Kind, out: str | os.PathLike[str]) -> None:
        if out == "":  # as from a shell variable that is not set
            raise RunError("out: it is empty; name a folder")
        self.path = path = Path(out)
        self._kind, self._file = kind, path / kind.record
        self.warnings: list[str] = []
        self._unsaved: dict[str, Any] = {}  # what holds only once this build has played
        self._check_kind()
        with writing(path):
            path.mkdir(parents=True, exist_ok=True)
            self._lock = (path / kind.lock).open("ab")
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            self.record = self._read_record()  # empty in a new folder
        except BaseException as error:
            self._lock.close()
            if isinstance(error, BlockingIOError):
                raise RunError(f"{path} is in use by another run; wait for it, or stop it") from None
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._lock.close()
        if isinstance(error, DispatchError):
            raise RunError(f"{error}; {_RESUMES}") from error

    def seed(self, given: int | None) -> int:
        """That given, or else the folder's, or else a new one."""
        seed: int | None = self.record.get("seed") if given is None else given
        return new_seed() if seed is None else seed

    def claim(self, settings: Mapping[str, Any], contents: Mapping[str, str | None], has_games: bool) -> None:
        """Refuses a folder that holds another run, and else makes it this one's.

        `contents` are the digests of the files that decide the games. One stands in for the setting of its
        name, so a file may be renamed. An earlier release's folder lacks them, and takes those of today.
        """
        settings = json.loads(json.dumps(settings))
        correctable = () if has_games else self._kind.correctable
        digests = {} if correctable else self.record.get("contents", {})
        for name, value in settings.items() if self.record else ():
            if self.record.get(name) == value or name in correctable:
                continue
            if not contents.get(name) or contents[name] != digests.get(name):
                raise self.refusal(name, _difference(self.record.get(name), value))
        for name, digest in contents.items():
            if digests.get(name, digest) != digest:
                difference = f"content with the digest {digests[name]}, not {digest}"
                raise self.refusal(name, difference, "put back the file that it began with")
        self._unsaved["contents"] = {**digests, **contents}
        if not has_games:
            self.save(settings)

    def refusal(self, setting: str, difference: str, cure: str = "repeat those") -> RunError:
        cure = _CURES.get(setting, cure)
        return RunError(
            printable(
                f"{self.path} holds {self._kind.noun} with different settings ({setting}: {difference}); "
                f"{cure}, or use another folder"
            )
        )

    def resume_after(self, played: int, **notes: Any) -> None:
        """Warns of the other builds that played so many games. The `notes` say more of this one."""
        stretches, now = kept_stretches(self.record.get("builds"), played), next_stretch(played, notes)
        self.warnings = [warning for each in stretches if (warning := warning_for(each, now))]
        is_new = not stretches or warning_for(stretches[-1], now)
        self._unsaved["builds"] = [*stretches, now] if is_new else stretches

    def note_build(self) -> None:
        """To be called before any game is kept."""
        if self._unsaved:
            self.save({})

    def save(self, fields: Mapping[str, Any]) -> None:
        """Adds to the record."""
        record = {"format": FORMAT, **self.record, **fields, **self._unsaved}
        self.replace(self._file.name, json.dumps(record, indent=2).encode() + b"\n")
        self.record, self._unsaved = record, {}

    def replace(self, name: str, content: bytes) -> None:
        """In one step, so that a kill or a full disk leaves the old file."""
        with writing(self.path / name):
            replace_bytes(self.path / name, content, self.path / ".draft")

    def _check_kind(self) -> None:
        """Before the lock is made, so that a folder which is refused is left just as it was."""
        path = self.path
        if path.exists() and not path.is_dir():
            raise RunError(f"{path} is a file; name a folder")
        if self._file.exists():
            return
        for other in KINDS:
            if (path / other.record).exists():
                raise RunError(f"{path} holds {other.noun}, not {self._kind.noun}; use another folder")
        for file in (file for pattern in self._kind.results for file in path.glob(pattern)):
            if file.stat().st_size:
                raise RunError(
                    f"{path} has {file.relative_to(path)} but no {self._file.name}; use another folder"
                )

    def _read_record(self) -> dict[str, Any]:
        if not self._file.exists():
            return {}
        try:
            record = json.loads(decode(self._file.read_bytes()))
        except json.JSONDecodeError as error:
            raise self.damage(f"broken JSON at line {error.lineno}" if error.doc else "it is empty") from None
        except (ValueError, RecursionError):
            raise self.damage("it is not JSON") from None
        match record:
            case {"format": int(found)} if found != FORMAT:
                raise RunError(f"{self._file}: its format is {quoted(found)}, not {FORMAT}; upgrade hexsolve")
            case {"format": int(), "seed": int()} if isinstance(record.get("contents", {}), dict):
                return dict(record)
        raise self.damage("its format, seed or contents is missing or wrong")

    def damage(self, cause: str) -> RunError:
        return RunError(f"{self._file} is damaged: {cause}; put it back as it was, or use another folder")


def new_seed() -> int:
    return seed_word(None) % 2**53  # exact in any JSON reader


def rules_settings(rules: Rules) -> dict[str, Any]:
    return {"game": rules.game, "players": rules.seats, "options": rules.changed_options()}


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RunError(f"{path}: cannot write it: {error.strerror}; {_RESUMES}") from None


def _difference(stored: object, given: object) -> str:
    show = json.dumps if _shown(stored) == _shown(given) else _shown
    return f"{show(stored)}, not {show(given)}"


def _shown(setting: object) -> str:
    match setting:
        case [{"label": _}, *_]:
            return " and ".join(_shown(agent) for agent in setting)
        case {"label": label, "kind": kind, "options": options} if not str(label).startswith(str(kind)):
            return f"{label} ({kind} {json.dumps(options)})"
        case {"label": label}:
            return str(label)
    return json.dumps(setting)
