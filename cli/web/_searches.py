"""Searches, run on threads of their own so that the server goes on answering."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple

import search
from cli.web._session import Session
from hexcore import State
from hexcore.common import seed_word
from search.agents import greedy_move, random_move
from search.runtime import usable_cores

Report = dict[str, Any]
_Job = Callable[[Callable[[Report], None], threading.Event], None]

_WORKERS = 2  # analyses at once, and as many of the engine's moves; others wait
_BEST_MOVES = 4
_GRAPH_SECONDS = 0.15  # for each position


class Strength(NamedTuple):
    name: str
    about: str
    seconds: float = 0
    baseline: Callable[[State, int], str] | None = None


STRENGTHS = (
    Strength("Beginner", "plays at random", baseline=random_move),
    Strength("Casual", "takes the most points", baseline=greedy_move),
    Strength("Quick", "thinks for 0.02 s", 0.02),
    Strength("Strong", "thinks for 0.5 s", 0.5),
    Strength("Strongest", "thinks for 3 s", 3),
)


class Searches:
    def __init__(self, max_seconds: float, threads: int | None = None, memory: float = 512) -> None:
        self.max_seconds = max_seconds
        self._threads = threads or max(1, usable_cores() - 1)
        self._memory = max(1, memory / (2 * _WORKERS))
        self._analysts = ThreadPoolExecutor(_WORKERS, "analysis")
        self._players = ThreadPoolExecutor(_WORKERS, "engine")
        self._running: dict[tuple[str, str], threading.Event] = {}
        self._closed = threading.Event()

    def close(self) -> None:
        """Stops every search, now and to come."""
        self._closed.set()
        for stop in list(self._running.values()):
            stop.set()

    async def engine_move(self, view: State, strength: Strength) -> str:
        if strength.baseline:
            return strength.baseline(view, seed_word(None))
        if len(moves := view.legal_moves()) == 1:
            return moves[0]
        seconds = min(strength.seconds, self.max_seconds)
        think = partial(self._searcher().analyze, view, seconds, top=1, until=self._closed)
        return str((await asyncio.wrap_future(self._players.submit(think))).best_move)

    def analysis(self, session: Session, ply: int) -> AsyncIterator[Report]:
        """Ever better rankings of the moves at a ply."""
        state = session.record.up_to(ply)
        with_lines = not any(map(session.hides, range(state.players)))  # a line names the engine's tiles

        def job(tell: Callable[[Report], None], stop: threading.Event) -> None:
            def report(found: search.Analysis) -> None:
                if found.moves and found.nodes:
                    session.wins[state.position] = found.moves[0].win
                ranking = found.as_json()
                if not with_lines:
                    ranking["moves"] = [entry | {"line": []} for entry in ranking["moves"]]
                tell(ranking)

            searcher = self._searcher()
            report(searcher.analyze(state, self.max_seconds, top=_BEST_MOVES, progress=report, until=stop))

        return self._reports((session.id, "analysis"), job)

    def graph(self, session: Session) -> AsyncIterator[Report]:
        """The mover's chance at each ply that lacks it. It too ends at the time limit."""
        plies = session.searchable_plies()
        wanted = {
            ply: session.record.up_to(ply) for ply in plies if session.at(ply).position not in session.wins
        }
        seconds = min(_GRAPH_SECONDS, self.max_seconds)

        def job(tell: Callable[[Report], None], stop: threading.Event) -> None:
            deadline = time.monotonic() + self.max_seconds
            for ply, state in wanted.items():
                found = self._searcher().analyze(state, seconds, top=1, until=stop)
                if stop.is_set():
                    return
                session.wins[state.position] = found.moves[0].win
                tell({"ply": ply, "seat": state.to_move, "win": found.moves[0].win})
                if time.monotonic() + seconds > deadline:
                    return

        return self._reports((session.id, "graph"), job)

    def _searcher(self) -> search.Searcher:
        return search.Searcher(threads=self._threads, memory=self._memory)

    async def _reports(self, key: tuple[str, str], job: _Job) -> AsyncIterator[Report]:
        """What a job tells. It stops when the reader leaves, or when another starts under the same key."""
        loop, stop = asyncio.get_running_loop(), threading.Event()
        reports: asyncio.Queue[Report | None] = asyncio.Queue()

        def tell(report: Report) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(reports.put_nowait, report)

        if key in self._running:
            self._running[key].set()
        self._running[key] = stop
        if self._closed.is_set():
            stop.set()
        work = loop.run_in_executor(self._analysts, job, tell, stop)
        work.add_done_callback(lambda _: reports.put_nowait(None))
        try:
            while (report := await reports.get()) is not None:
                yield report
            await work
        finally:
            stop.set()
            if self._running.get(key) is stop:
                del self._running[key]
