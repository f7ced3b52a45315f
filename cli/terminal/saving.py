"""The file that a game in the terminal is kept in."""

import itertools
import os
import tempfile
from pathlib import Path

import click

import hexcore
from cli.files import write_atomically


class SaveFile:
    """Without a `path`, the first save takes a name that no file has, so it replaces nothing."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path

    def save(self, state: hexcore.State) -> Path:
        if self.path is None:
            self.path = _claim_name(state.game)
        write_atomically(self.path, _record(state))
        return self.path

    def save_as(self, name: str, state: hexcore.State) -> Path:
        """Moves on to another file, which must be new."""
        path = Path(os.path.expanduser(name))
        try:
            taken = path.exists() and not (self.path and self.path.resolve() == path.resolve())
        except (OSError, ValueError, RuntimeError) as error:
            raise click.ClickException(f"{name}: cannot write it: {error}") from None
        if taken:
            raise click.ClickException(f"{name} already exists; name a new file")
        write_atomically(path, _record(state))
        self.path = path
        return path


def _record(state: hexcore.State) -> str:
    return hexcore.dumps(state, record=True) + "\n"


def _claim_name(game: str) -> Path:
    try:
        return _new_file(Path(), game)
    except OSError:  # the working folder may be read-only
        return _new_file(Path(tempfile.gettempdir()), game)


def _new_file(folder: Path, game: str) -> Path:
    for number in itertools.count(1):
        path = folder / f"{game}-{number}.json"
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            continue
        return path
    raise AssertionError("the count has no end")
