"""Child processes that cannot outlive their parent."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO

# Waits for the end of its input, which comes however the parent dies, and then kills its process group.
_GUARD = ["/bin/sh", "-c", "read -r line; kill -s KILL 0"]
_BOOTSTRAP = "import sys; sys.path.insert(0, sys.argv.pop(1)); import {0} as m; del sys.path[0]; m.main()"


def python_command(module: str, *arguments: str) -> list[str]:
    """Runs `main()` of a module from this copy of hexsolve, whatever the working folder holds."""
    root = Path(__file__).parents[2]
    return [sys.executable, "-P", "-c", _BOOTSTRAP.format(module), str(root), *arguments]


def take_standard_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Keeps a child's pipes for its protocol. Whatever else it prints goes to standard error."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies


class Child:
    """A program on pipes, in a process group that ends when the parent does, even by SIGKILL."""

    def __init__(self, command: list[str], folder: str | None = None, hear_errors: bool = False) -> None:
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        self._guard = subprocess.Popen(_GUARD, stdin=pipe, stdout=nowhere, stderr=nowhere, process_group=0)
        errors = pipe if hear_errors else None
        try:
            self._process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=errors, cwd=folder, process_group=self._guard.pid
            )
        except BaseException:
            self._guard.communicate()
            raise
        assert self._process.stdin and self._process.stdout
        self.input, self.output, self.errors = self._process.stdin, self._process.stdout, self._process.stderr

    def ending(self, patience: float) -> str | None:
        """How the program ended, in words. None if it is still running after that many seconds."""
        try:
            status = self._process.wait(patience)
        except subprocess.TimeoutExpired:
            return None
        return f"exit status {status}" if status >= 0 else f"signal {-status}"

    def kill(self) -> None:
        if self._guard.returncode is None:  # once it is reaped, its number may be another's
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._guard.pid, signal.SIGKILL)
        self._process.kill()  # in case it left the group

    def close(self) -> None:
        self.kill()
        for process in self._process, self._guard:
            with suppress(BrokenPipeError):
                process.__exit__(None, None, None)
