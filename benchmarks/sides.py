"""A side of a match between revisions, and the process in which it plays."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import click

from benchmarks.revisions import ROOT

_SCRIPT = Path(__file__).with_name("player.py")
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class Side(NamedTuple):
    name: str
    time: float  # seconds a move
    keywords: dict[str, Any]  # for its Searcher
    python: Path | None = None  # None for the working tree


class Player:
    """A running player.py."""

    def __init__(self, side: Side) -> None:
        self.side = side
        self._errors = tempfile.TemporaryFile("w+", errors="replace")  # noqa: SIM115
        # -I keeps the working tree, which is on PYTHONPATH, away from an installed revision.
        python = [side.python, "-I"] if side.python else [sys.executable, "-P"]
        self._process = subprocess.Popen(
            [*python, _SCRIPT, json.dumps(side.keywords)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
            env=os.environ | _ONE_THREAD | {"PYTHONPATH": str(ROOT)},
            start_new_session=True,  # Ctrl-C is for the referee
        )

    def ask(self, **request: object) -> dict[str, Any]:
        assert self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):
            print(json.dumps(request), file=self._process.stdin, flush=True)
        if line := self._process.stdout.readline():
            return dict(json.loads(line))
        status = self._process.wait()
        self._errors.seek(0)
        last_words = self._errors.read().strip().splitlines()[-1:] if status > 0 else []
        raise click.ClickException(f"{self.side.name} crashed: {''.join(last_words) or f'status {status}'}")

    def kill(self) -> None:
        """Safe from any thread. It ends an `ask` that is waiting."""
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(BrokenPipeError), self._errors, self._process:
            self._process.wait()
