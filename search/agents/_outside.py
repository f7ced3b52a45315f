"""The referee's side of the Universal Game Interface. A user's Python function is reached through it too."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

import hexcore
from hexcore.common import quoted
from hexcore.model import parse_move
from search.agents._child import python_command
from search.agents._conversation import Conversation
from search.agents._spec import UGI_OPTION, Spec
from search.agents._turn import Choice, Clock, Crash, Forfeit, SetUpError
from search.agents._ugi_options import Offer, is_refusal
from search.builds import digest_of_file

FAILURE = "info string failure "  # how the host of a Python function says what it raised

_STARTUP = 10.0
_SCORE = re.compile(r"info\b.*?\bscore\s+cp\s+(-?\d{1,9})\b")


class OutsidePlayer:
    """Starts its program for its first move, and again after a forfeit."""

    def __init__(self, spec: Spec, move_timeout: float, folder: str) -> None:
        self._spec, self._timeout = spec, move_timeout
        self._startup = spec.options.get("startup", max(_STARTUP, move_timeout))
        self._folder = folder if os.path.isdir(folder) else None
        self._program: Conversation | None = None
        self._takes_seed = False
        self._refusal: str | None = None  # what it last said against this turn

    def start(self) -> None:
        """Raises SetUpError. Until a program has greeted us, nothing shows that it is an agent at all."""
        try:
            self._greet()
        except Forfeit as forfeit:
            cause = forfeit.args[0] if isinstance(forfeit, Crash) else forfeit
            raise SetUpError(f"it did not start: {cause}") from None
        except ValueError as error:
            raise SetUpError(str(error)) from None

    def begin(self, seed: int) -> None:
        if self._program is None:
            self.start()
        seeding = [f"setoption name Seed value {seed % (1 << 31)}"] * self._takes_seed
        for _ in self._ask([*seeding, "uginewgame", "isready"], "readyok", self._startup):
            pass

    def show(self, view: hexcore.State) -> None:
        """Comes before each `move`, off the clock."""
        position = hexcore.dumps(view, record=self._spec.gets_history, one_line=True)
        heard = self._ask([f"position fen {position}", "isready"], "readyok", self._timeout)
        self._refusal = next(reversed(list(filter(is_refusal, heard))), None)

    def move(self, view: hexcore.State, clocks: Sequence[Clock | None]) -> Choice:
        clock, refusal = clocks[view.to_move], self._refusal
        value: dict[str, float] | None = None
        for line in self._ask([self._go(clock, clocks)], "bestmove", clock.left if clock else self._timeout):
            value = {"cp": int(score[1])} if (score := _SCORE.match(line)) else value
            refusal = line if is_refusal(line) else refusal
        move = line.removeprefix("bestmove").partition(" ponder ")[0].strip()
        if refusal and move == "none":
            raise SetUpError(f"it would not search: {refusal.removeprefix('info string ')}")
        check_move(view, move)
        return Choice(move, value)

    def close(self, politely: bool = False) -> None:
        program, self._program = self._program, None
        if program and politely:
            with suppress(SetUpError):  # the games are played, so a full log can spoil none
                program.ask(["quit"], "exit", 0)
        if program:
            program.close(patience=1 if politely else 0)

    def _greet(self) -> None:
        options = self._spec.options
        if digest := self._spec.file_digest:
            path = os.path.abspath(os.path.join(self._folder or "", os.path.expanduser(options["path"])))
            if digest_of_file(path) not in (digest, None):
                raise ValueError(f"{path} is another build: it differs from the file that the run began with")
        command = options.get("cmd") or python_command(
            "search.agents._host", options["path"], options["name"]
        )
        self._program = Conversation(command, self._folder, options.get("log"))
        offer = Offer(self._ask(["ugi"], "ugiok", self._startup))
        chosen = {key.removeprefix(UGI_OPTION): options[key] for key in options if key.startswith(UGI_OPTION)}
        offer.check(chosen)
        self._takes_seed = "seed" in offer and "seed" not in map(str.lower, chosen)
        settings = [f"setoption name {name} value {value}" for name, value in chosen.items()]
        for line in self._ask([*settings, "isready"], "readyok", self._startup):
            if chosen and is_refusal(line):
                raise ValueError(f"the program refused an option: {line.removeprefix('info string ')}")

    def _go(self, own: Clock | None, clocks: Sequence[Clock | None]) -> str:
        """UGI allows clocks or a limit, not both. A clock that is not sent still runs."""
        limits = self._spec.picked("nodes", "depth")
        if self._spec.time or not (limits or own):
            limits["movetime"] = max(1, round(1000 * (self._spec.time or min(1, self._timeout / 2))))
        if own and not limits:  # a seat without a clock is said to have one like the mover's
            both = list(enumerate((clock or own for clock in clocks[:2]), 1))
            limits |= {f"p{player}time": max(1, int(1000 * clock.left)) for player, clock in both}
            limits |= {f"p{player}inc": int(1000 * clock.increment) for player, clock in both}
        return " ".join(["go", *(f"{name} {value}" for name, value in limits.items())])

    def _ask(self, lines: list[str], awaited: str, patience: float) -> Iterator[str]:
        """Yields what the program says, up to the line that starts with `awaited`."""
        assert self._program
        self._program.ask(lines, awaited, patience)
        while True:
            line = self._program.next_line().strip().lstrip("\ufeff")
            if self._spec.kind == "python" and line.startswith(FAILURE):
                raise Crash(line.removeprefix(FAILURE))
            yield line
            if line.split(maxsplit=1)[:1] == [awaited]:
                return


def check_move(view: hexcore.State, move: str) -> None:
    """Judges on the view, where a move can neither choose its draw nor be a pass that play would ignore."""
    try:
        view.points(move)
    except hexcore.MoveError as error:
        raise Forfeit(f"illegal move: {error}") from None
    if parse_move(move, view.position.rules.symbols)[1]:
        raise Forfeit(f"illegal move: {quoted(move)} names the tile to draw")
