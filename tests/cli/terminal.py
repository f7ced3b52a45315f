"""Runs the command on a real terminal."""

import fcntl
import os
import select
import termios
import time
from contextlib import contextmanager
from pathlib import Path

from tests.cli.running import spawn

PATIENCE = 120
CTRL_C, CTRL_D = "\x03", "\x04"


class Terminal:
    def __init__(self, process, descriptor):
        self.process, self._descriptor = process, descriptor
        self._unread = b""

    def type(self, keys):
        os.write(self._descriptor, keys.encode())

    def expect(self, words):
        """All that is printed from here up to the end of `words`."""
        deadline = time.monotonic() + PATIENCE
        while words.encode() not in self._unread:
            ready = select.select([self._descriptor], [], [], max(0, deadline - time.monotonic()))[0]
            try:
                data = os.read(self._descriptor, 1 << 16) if ready else b""
            except OSError:  # the command has ended
                data = b""
            assert data, f"no {words!r} in {self._unread.decode(errors='replace')!r}"
            self._unread += data
        before, found, self._unread = self._unread.partition(words.encode())
        return (before + found).decode()

    def wait_until_idle(self):
        """Python's readline misses a signal that comes between echoing a key and waiting for the next."""
        stat = Path(f"/proc/{self.process.pid}/stat")
        time.sleep(0.2)
        while stat.exists() and stat.read_text().rpartition(")")[2].split()[0] == "R":
            time.sleep(0.01)

    def status(self):
        return self.process.wait(PATIENCE)


@contextmanager
def on_terminal(*args, cwd=None, columns=80, **variables):
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, columns))
    env = {name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "COLUMNS", "LINES")}
    process = spawn(
        *args,
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        cwd=cwd,
        env=env | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | variables,
        start_new_session=True,
        preexec_fn=_take_terminal,
    )
    os.close(theirs)
    try:
        yield Terminal(process, ours)
    finally:
        process.kill()
        process.wait()
        os.close(ours)


def _take_terminal():
    """So that a typed Ctrl-C becomes a signal."""
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
