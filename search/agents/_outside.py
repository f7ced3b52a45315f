"""The referee's side of the Universal Game Interface. A user's Python function is reached through it too."""

import os
import re
from collections.abc import Iterator

import hexcore
from hexcore.common import quoted
from hexcore.model import parse_move
from search.agents._child import python_command
from search.agents._conversation import Conversation, Forfeit
from search.agents._spec import UGI_OPTION, Spec

FAILURE = "info string failure "  # how the host of a Python function says what it raised

_STARTUP = 10.0
_OPTION = re.compile(r"option\s+name\s+(.+?)\s+type\b")


class OutsidePlayer:
    """Starts its program for its first move, and again after a forfeit."""

    def __init__(self, spec: Spec, move_timeout: float, folder: str) -> None:
        self._spec, self._timeout = spec, move_timeout
        self._startup = spec.options.get("startup", max(_STARTUP, move_timeout))
        self._folder = folder if os.path.isdir(folder) else None
        self._program: Conversation | None = None
        self._takes_seed = False

    def begin(self, seed: int) -> None:
        if self._program is None:
            self._start()
        seeding = [f"setoption name Seed value {seed % (1 << 31)}"] * self._takes_seed
        list(self._ask([*seeding, "uginewgame", "isready"], "readyok", self._startup))

    def move(self, view: hexcore.State) -> str:
        position = hexcore.dumps(view, record=self._spec.gets_history, one_line=True)
        lines = [f"position fen {position}", self._go()]
        *_, answer = self._ask(lines, "bestmove", self._timeout)
        move = answer.removeprefix("bestmove").partition(" ponder ")[0].strip()
        check_move(view, move)
        return move

    def close(self, politely: bool = False) -> None:
        program, self._program = self._program, None
        if program and politely:
            program.ask(["quit"], "exit", 0)
        if program:
            program.close(patience=1 if politely else 0)

    def _start(self) -> None:
        options = self._spec.options
        command = options.get("cmd") or python_command(
            "search.agents._host", options["path"], options["name"]
        )
        self._program = Conversation(command, self._folder, options.get("log"))
        greeting = map(_OPTION.match, self._ask(["ugi"], "ugiok", self._startup))
        offered = {match[1].lower() for match in greeting if match}
        chosen = {key.removeprefix(UGI_OPTION): options[key] for key in options if key.startswith(UGI_OPTION)}
        self._takes_seed = "seed" in offered - set(map(str.lower, chosen))
        settings = [f"setoption name {name} value {value}" for name, value in chosen.items()]
        list(self._ask([*settings, "isready"], "readyok", self._startup))

    def _go(self) -> str:
        limits = self._spec.picked("nodes", "depth")
        if "time" in self._spec.options or not limits:
            limits["movetime"] = max(
                1, round(1000 * self._spec.options.get("time", min(1, self._timeout / 2)))
            )
        return " ".join(["go", *(f"{name} {value}" for name, value in limits.items())])

    def _ask(self, lines: list[str], awaited: str, patience: float) -> Iterator[str]:
        """Yields the options that the program offers, and last the line that starts with `awaited`."""
        assert self._program
        self._program.ask(lines, awaited, patience)
        while True:
            line = self._program.next_line().strip().lstrip("\ufeff")
            if self._spec.kind == "python" and line.startswith(FAILURE):
                raise Forfeit(f"crashed: {line.removeprefix(FAILURE)}")
            if line.split(maxsplit=1)[:1] == [awaited]:
                yield line
                return
            if awaited == "ugiok":
                yield line


def check_move(view: hexcore.State, move: str) -> None:
    """Judges on the view, where a move can neither choose its draw nor be a pass that play would ignore."""
    try:
        view.points(move)
    except hexcore.MoveError as error:
        raise Forfeit(f"illegal move: {error}") from None
    if parse_move(move, view.position.rules.symbols)[1]:
        raise Forfeit(f"illegal move: {quoted(move)} names the tile to draw")
