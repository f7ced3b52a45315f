"""The engine's side of the Universal Game Interface."""

import json
import math
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import hexcore
from hexcore.common import printable, quoted, read_integer, suggestion
from hexcore.games import game_name, rules_for
from hexcore.model import Rules
from hexcore.play import deal
from search.agents._clock import allowance
from search.builds import version_and_build
from search.evaluation import EvaluatorChoice
from search.levels import TOP_LEVEL, Opponent
from search.results import Analysis
from search.searcher import SEARCHERS, Searcher
from search.settings import SETTING_NAMES, read_setting

_DEFAULTS = {
    "Game": hexcore.GAMES[0],
    "Searcher": "auto",
    "Threads": 1,
    "Hash": 512,
    "Seed": -1,
    "Evaluator": "auto",
    "MoveOverhead": 10,
    "Level": TOP_LEVEL,
}
_OPTIONS = {name.lower(): name for name in (*_DEFAULTS, *SETTING_NAMES)}
_RANGES = {
    "Threads": (1, 256),
    "Hash": (1, 1 << 20),
    "Seed": (-1, (1 << 31) - 1),
    "MoveOverhead": (0, 10_000),
    "Level": (1, TOP_LEVEL),
}
_GO_WORDS = ("movetime", "nodes", "depth", "p1time", "p2time", "p1inc", "p2inc", "movestogo")
_SHORTEST = 0.001

_Think = Callable[[threading.Event], str | None]


class _Search(NamedTuple):
    """One that is running, or is waiting for the one before it."""

    done: Future[None]
    stop: threading.Event
    is_endless: bool


class Engine:
    """Obeys commands on the caller's thread, and searches on another. Each `go` gets one `bestmove`."""

    def __init__(self, write_line: Callable[[str], object]) -> None:
        self._write_line, self._writing = write_line, threading.Lock()
        self._options: dict[str, Any] = dict(_DEFAULTS)
        self._settings: dict[str, Any] = {}
        self._searcher: Searcher | None = None
        self._state: hexcore.State | None = None
        self._warm: set[Rules] = set()  # those that it has searched under the present options
        self._thinker = ThreadPoolExecutor(1)
        self._searches: list[_Search] = []
        self._commands: dict[str, Callable[[str], object]] = {
            "ugi": self._introduce,
            "isready": self._get_ready,
            "setoption": self._set_option,
            "uginewgame": self._forget,
            "position": self._set_position,
            "go": self._go,
            "stop": lambda _: self._finish(stop=True),
            "query": self._answer,
        }

    def serve(self, lines: Iterable[str]) -> None:
        """Returns at `quit`, or once the lines and the last search have ended."""
        try:
            for line in filter(str.strip, lines):
                command, *rest = line.strip().split(maxsplit=1)
                if command.lower() == "quit":
                    return
                self._obey(command.lower(), "".join(rest))
            self._finish()
        finally:
            self._finish(stop=True)
            self._thinker.shutdown()

    def _obey(self, command: str, rest: str) -> None:
        try:
            if command not in self._commands:
                raise ValueError(f"{quoted(command)} is not a command; {suggestion(command, self._commands)}")
            self._commands[command](rest)
        except ValueError as error:
            self._say(f"info string error: {error}")
            # The other side is waiting. With no position the game must end, or a referee would ask for ever.
            if command == "query":
                self._say("response true" if rest.lower() == "gameover" else "response none")
            elif command == "go":
                self._queue(lambda _: self._say("bestmove none"), is_endless=False)
                if len(self._searches) == 1:
                    self._finish()

    def _say(self, line: str) -> None:
        with self._writing:
            self._write_line(printable(line))

    def _introduce(self, _: str) -> None:
        self._say(f"id name hexsolve {version_and_build()}")
        self._say("id author the hexsolve developers")
        for name, choices in ("Game", hexcore.GAMES), ("Searcher", SEARCHERS):
            self._say(f"option name {name} type combo default {_DEFAULTS[name]} var {' var '.join(choices)}")
        for name, (least, most) in _RANGES.items():
            self._say(f"option name {name} type spin default {_DEFAULTS[name]} min {least} max {most}")
        for name in ("Evaluator", *SETTING_NAMES):
            self._say(f"option name {name} type string default auto")
        self._say("ugiok")

    def _set_option(self, text: str) -> None:
        words = text.split(maxsplit=3)
        if len(words) != 4 or (words[0].lower(), words[2].lower()) != ("name", "value"):
            raise ValueError(f"write setoption name NAME value VALUE, for one of {', '.join(_DEFAULTS)}")
        name, value = _OPTIONS.get(words[1].lower()), words[3]
        if name is None:
            raise ValueError(f"{quoted(words[1])} is not an option; {suggestion(words[1], _OPTIONS)}")
        if name in _DEFAULTS:
            self._options[name] = _read_option(name, value)
        elif value.lower() == "auto":
            self._settings.pop(name, None)
        else:
            self._settings[name] = read_setting(name, value)[1]
        self._searcher = None
        if name != "Seed":
            self._warm.clear()

    def _get_ready(self, _: str) -> None:
        """Loads now what the first `go` would, on the clock. That will report any fault."""
        rules = self._state.position.rules if self._state else rules_for(self._options["Game"], {}, 2)
        if all(each.done.done() for each in self._searches):
            with suppress(ValueError, MemoryError):
                self._searcher = self._searcher or self._new_searcher()
                if rules not in self._warm:
                    self._warm.add(rules)
                    trial = partial(self._new_searcher().analyze, hexcore.State(deal(rules, 0)), nodes=1)
                    self._thinker.submit(trial).result()
        self._say("readyok")

    def _new_searcher(self) -> Searcher:
        options = self._options
        return Searcher(
            options["Searcher"],
            threads=options["Threads"],
            seed=self._seed,
            memory=options["Hash"],
            evaluator=options["Evaluator"],
            settings=self._settings,
        )

    @property
    def _seed(self) -> int | None:
        return self._options["Seed"] if self._options["Seed"] >= 0 else None

    def _forget(self, _: str) -> None:
        self._searcher = self._state = None

    def _set_position(self, text: str) -> None:
        self._state = None  # never search the last position in place of one that was refused
        self._state = _read_position(text, self._options["Game"], max(0, self._options["Seed"]))

    def _position(self) -> hexcore.State:
        if self._state is None:
            raise ValueError("there is no position; send position startpos, or position fen JSON")
        return self._state

    def _answer(self, question: str) -> None:
        state = self._position()
        match question.lower():
            case "p1turn":
                answer = json.dumps(state.to_move == 0)
            case "gameover":
                answer = json.dumps(state.is_over())
            case "result":
                result = state.result()
                winners = result.winners if result else []
                answer = f"p{winners[0] + 1}win" if len(winners) == 1 else "draw" if winners else "none"
            case _:
                raise ValueError(f"{quoted(question)} is not a query; use p1turn, gameover or result")
        self._say(f"response {answer}")

    def _go(self, text: str) -> None:
        state, options = self._position(), self._options
        limits = _read_limits(text.lower().split(), state.to_move, options["MoveOverhead"] / 1000)
        is_endless = limits.get("time") == math.inf
        if options["Level"] < TOP_LEVEL and not state.is_over():
            opponent = Opponent(options["Level"], self._seed, options["Evaluator"])
            think: _Think = partial(opponent.move, state.copy(), None)
        else:
            self._searcher = self._searcher or self._new_searcher()
            think = partial(self._search, self._searcher, state.copy(), limits)
        self._queue(partial(self._move, think, is_endless), is_endless)

    def _queue(self, work: Callable[[threading.Event], None], is_endless: bool) -> None:
        self._searches = [each for each in self._searches if not each.done.done()]
        self._stop(endless_only=True)
        stop = threading.Event()
        self._searches.append(_Search(self._thinker.submit(work, stop), stop, is_endless))

    def _move(self, think: _Think, is_endless: bool, stop: threading.Event) -> None:
        move = None
        with suppress(BrokenPipeError):  # the other side has gone, and the input ends next
            try:
                move = think(stop)
            except (ValueError, MemoryError) as error:
                self._say(f"info string error: {str(error) or 'there is not enough memory; lower Hash'}")
            if is_endless:
                stop.wait()
            self._say(f"bestmove {move or 'none'}")

    def _search(
        self, searcher: Searcher, state: hexcore.State, limits: dict[str, Any], stop: threading.Event
    ) -> str | None:
        found = searcher.analyze(state, **limits, top=1, progress=self._inform, until=stop)
        for warning in found.warnings:
            self._say(f"info string warning: {warning}")
        self._inform(found)
        return found.best_move

    def _inform(self, found: Analysis) -> None:
        for best in found.moves:
            score = 2 * best.win - 1 if best.margin is None else best.margin
            speed = round(found.nodes / max(found.seconds, 1e-6))
            self._say(
                f"info score cp {round(100 * score)} time {round(1000 * found.seconds)} "
                f"nodes {found.nodes} nps {speed} pv {' '.join(best.line)}"
            )

    def _finish(self, stop: bool = False) -> None:
        self._stop(endless_only=not stop)
        while self._searches:
            self._searches[0].done.result()
            del self._searches[0]

    def _stop(self, endless_only: bool) -> None:
        for search in self._searches:
            if search.is_endless or not endless_only:
                search.stop.set()


def _read_option(name: str, value: str) -> str | int:
    if name == "Evaluator":
        EvaluatorChoice(value)  # a bad file is refused now, and not at the next go
        return value
    if name == "Game":
        return game_name(value)
    if name == "Searcher":
        if value.lower() not in SEARCHERS:
            raise ValueError(f"{quoted(value)} is not a searcher; {suggestion(value, SEARCHERS)}")
        return value.lower()
    least, most = _RANGES[name]
    if not least <= read_integer(value) <= most:
        raise ValueError(f"{name} must be from {least} to {most}")
    return read_integer(value)


def _read_position(text: str, game: str, seed: int) -> hexcore.State:
    kind, *rest = text.split(maxsplit=1) or [""]
    if kind.lower() == "startpos":
        state, words = hexcore.new_game(game, seed=seed), "".join(rest).split()
    elif kind.lower() == "fen" and rest:
        position, brace, tail = rest[0].rpartition("}")  # no move holds a brace
        state, words = hexcore.loads(position + brace or tail), tail.split()
    else:
        raise ValueError("send position startpos, or position fen JSON; `hexsolve new` prints the JSON")
    if state.players != 2:
        raise ValueError(f"UGI is for two seats, not {state.players}")
    if words and words[0].lower() != "moves":
        raise ValueError(f"{quoted(words[0])} follows the position; write moves, and then each move")
    for move in words[1:]:
        state.play(move)
    return state


def _read_limits(words: list[str], seat: int, overhead: float) -> dict[str, Any]:
    if "infinite" in words:
        return {"time": math.inf}
    if len(words) % 2 or not set(words[::2]) <= set(_GO_WORDS):
        raise ValueError(f"go takes infinite, or a number after any of {', '.join(_GO_WORDS)}")
    given = dict(zip(words[::2], map(read_integer, words[1::2]), strict=True))
    limits: dict[str, Any] = {name: given[name] for name in ("nodes", "depth") if name in given}
    if limits.get("depth") == 0:  # UGI allows it, and a move must still be chosen
        limits["depth"] = 1
    most = max(_SHORTEST, given["movetime"] / 1000) if "movetime" in given else math.inf
    if (left := given.get(f"p{seat + 1}time")) is not None:
        increment = given.get(f"p{seat + 1}inc", 0)
        allowed = allowance(left / 1000, increment / 1000, given.get("movestogo"), overhead)
        limits |= {"time": min(allowed.time, most), "longest": min(allowed.longest, most)}
    elif "movetime" in given:
        limits["time"] = most
    return limits
