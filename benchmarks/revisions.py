"""Installs a commit beside the working tree, once."""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

import click

ROOT = Path(__file__).resolve().parents[1]
RELEASE = "6486a42"
FIRST_RELEASE = "9ccbc8d"  # the one that the bars for start-up and for batches are set against
REVISIONS = ROOT / "build" / "revisions"

# These would show pip the working tree, or make a kept build depend on the run that made it.
_NOT_INHERITED = ("PYTHONPATH", "HEXSOLVE_CHECKED", "HEXSOLVE_NATIVE")


def commit_of(revision: str) -> str:
    command = ["git", "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}"]
    found = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if found.returncode:
        raise click.ClickException(f"{revision!r} is not a commit here; give one, or . for the working tree")
    return found.stdout.strip()


def python_of(commit: str) -> Path:
    """The interpreter that has that commit installed."""
    folder = REVISIONS / commit
    python, complete = folder / "venv" / "bin" / "python", folder / "complete"
    REVISIONS.mkdir(parents=True, exist_ok=True)
    with (REVISIONS / f"{commit}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (complete.exists() and python.exists()):
            click.echo(f"Installing {commit[:7]} in {folder}, which takes a few minutes", err=True)
            complete.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            _install(commit, folder, lock.fileno())
            complete.touch()
    return python


def _install(commit: str, folder: Path, lock: int) -> None:
    source, archive, log = folder / "source", folder / "source.tar", folder / "install.log"
    source.mkdir(parents=True)
    steps: list[list[str | Path]] = [
        ["git", "-C", ROOT, "archive", "--output", archive, commit],
        ["tar", "-xf", archive, "-C", source],
        [sys.executable, "-m", "venv", folder / "venv"],
        [folder / "venv" / "bin" / "python", "-m", "pip", "install", source],
    ]
    env = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
    with log.open("w") as output:
        for step in steps:
            # A step holds the lock too, in case it outlives a run that was killed.
            done = subprocess.run(step, cwd=folder, env=env, stdout=output, stderr=output, pass_fds=[lock])
            if done.returncode:
                raise click.ClickException(f"{commit[:7]} could not be installed; see {log}")
    archive.unlink()
    shutil.rmtree(source)
