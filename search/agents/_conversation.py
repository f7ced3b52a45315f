"""Lines of text to and from a program that may crash, stall or babble."""

import os
import selectors
import time
from collections import deque
from contextlib import suppress

from hexcore.common import quoted
from search.agents._child import Child
from search.agents._turn import Crash, Forfeit, SetUpError

_LONGEST_LINE = 1 << 16
_LONGEST_WAIT = 3600.0  # one call to select cannot wait for ever so long


class Conversation:
    def __init__(self, command: list[str], folder: str | None, log: str | None) -> None:
        self._log = os.path.join(folder or "", log) if log else None
        self._note("started", time.ctime().encode())
        try:
            self._child = Child(command, folder, hear_errors=True)
        except OSError as error:
            raise SetUpError(f"cannot start {quoted(command[0])}: {error.strerror}") from None
        assert self._child.errors
        self._input, self._output = self._child.input.fileno(), self._child.output.fileno()
        self._errors = self._child.errors.fileno()
        self._selector = selectors.PollSelector()
        for descriptor in self._input, self._output, self._errors:
            os.set_blocking(descriptor, False)
        self._selector.register(self._output, selectors.EVENT_READ)
        self._selector.register(self._errors, selectors.EVENT_READ)
        self._lines: deque[bytes] = deque()
        self._unsent = self._partial = self._last_words = b""
        self._awaited, self._patience, self._deadline = "", 0.0, 0.0
        self._is_late = False

    def ask(self, lines: list[str], awaited: str, patience: float) -> None:
        """Sends lines, and starts the clock that `next_line` obeys."""
        self._awaited, self._patience, self._deadline = awaited, patience, time.monotonic() + patience
        self._is_late = False
        self._unsent += "".join(f"{line}\n" for line in lines).encode()
        self._note("sent", self._unsent)
        self._send()

    def next_line(self) -> str:
        while not self._lines:
            left = self._deadline - time.monotonic()
            if self._is_late:
                raise Forfeit(f"timeout: no {self._awaited} within {self._patience:.3g} s")
            self._is_late = left <= 0  # one last look, since it may be the referee that was held up
            for key, _ in self._selector.select(min(max(left, 0), _LONGEST_WAIT)):
                {self._input: self._send, self._output: self._hear, self._errors: self._overhear}[key.fd]()
        return self._lines.popleft().decode(errors="replace")

    def close(self, patience: float = 0) -> None:
        """Lets the program end by itself for that long, and then kills it with all that it started."""
        self._child.ending(patience)
        self._selector.close()
        self._child.close()

    def _send(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._input, self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._unsent = b""  # the end of its output, or its silence, will tell
        watched = self._input in self._selector.get_map()
        if self._unsent and not watched:
            self._selector.register(self._input, selectors.EVENT_WRITE)
        elif watched and not self._unsent:
            self._selector.unregister(self._input)

    def _hear(self) -> None:
        heard = os.read(self._output, _LONGEST_LINE)
        if not heard:
            raise self._crash()
        self._note("heard", heard)
        *lines, partial = (self._partial + heard).split(b"\n")
        self._lines.extend(lines)
        self._partial = partial[:_LONGEST_LINE]

    def _overhear(self) -> None:
        with suppress(BlockingIOError):
            heard = os.read(self._errors, _LONGEST_LINE)
            self._note("stderr", heard)
            self._last_words = (self._last_words + heard)[-_LONGEST_LINE:]
            if not heard and self._errors in self._selector.get_map():
                self._selector.unregister(self._errors)

    def _crash(self) -> Forfeit:
        ending = self._child.ending(patience=2) or "it closed its output"
        self._overhear()
        last_line = self._last_words.decode(errors="replace").strip().splitlines()[-1:]
        return Crash(": ".join([ending, *last_line]))

    def _note(self, tag: str, text: bytes) -> None:
        if not self._log:
            return
        try:
            with open(self._log, "ab") as log:
                log.write(b"".join(b"%s: %s\n" % (tag.encode(), line) for line in text.splitlines()))
        except OSError as error:
            name, self._log = self._log, None  # so that the program can still be told to quit
            raise SetUpError(f"log: cannot write {quoted(name)}: {error.strerror}") from None
