"""Searches, run on threads of their own so that the server goes on answering."""

import asyncio
import threading
import time
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import search
from cli.web._history import move_called
from cli.web._lines import PROVEN, keys_of
from cli.web._session import Session
from hexcore import State
from search import coach
from search.levels import Opponent
from search.runtime import usable_cores

Report = dict[str, Any]
Reports = AsyncGenerator[Report, None]
_Job = Callable[[Callable[[Report], None], threading.Event], None]

_WORKERS = 2  # analyses at once, and as many of the engine's moves; others wait
_BEST_MOVES = 4
_ENGINE_SECONDS = 1.0  # at the top level
_GRAPH_SECONDS = 0.15  # for each position
_PROOFS_A_MOVE = 6  # a review's longest search takes so many times its time for a move


class Searches:
    def __init__(self, max_seconds: float, threads: int | None = None, memory: float = 512) -> None:
        self.max_seconds = max_seconds
        self._review_seconds = min(coach.DEFAULT_SECONDS, max_seconds / _PROOFS_A_MOVE)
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

    async def engine_move(self, view: State, level: int, seed: int) -> str:
        if len(moves := view.legal_moves()) == 1:
            return moves[0]
        opponent = Opponent(level, seed, threads=self._threads, memory=self._memory)
        think = partial(opponent.move, view, min(_ENGINE_SECONDS, self.max_seconds), self._closed)
        return await asyncio.wrap_future(self._players.submit(think))

    async def weighed(self, state: State, move: str) -> coach.Judgement:
        """An answer to a quiz."""
        limits = coach.Effort(self._review_seconds, until=self._closed)
        work = self._players.submit(coach.weigh, state, move, self._searcher(), limits)
        return await asyncio.wrap_future(work)

    def analysis(self, session: Session, ply: int, asked: list[str]) -> Reports:
        """Ever better rankings of the moves at a ply, with their reasons."""
        state, key = session.record.up_to(ply), keys_of(session.record)[ply]
        has_secrets = any(map(session.hides, range(state.players)))  # a guessed line names the engine's tiles

        def job(tell: Callable[[Report], None], stop: threading.Event) -> None:
            def report(found: search.Analysis) -> None:
                ranking = coach.explained(found, state).as_json()
                for row in ranking["moves"] if has_secrets else ():
                    row |= {} if row["exact"] else {"line": [], "line_points": []}
                effort = PROVEN if found.exact else found.seconds
                notes = coach.hand_notes(state, found.hands, move_called)
                tell(ranking | {"notes": notes, "key": key, "effort": effort})

            searcher = self._searcher()
            report(
                searcher.analyze(
                    state, self.max_seconds, top=_BEST_MOVES, moves=asked, progress=report, until=stop
                )
            )

        def keep(report: Report) -> None:
            if report["nodes"] or report["exact"]:
                session.findings.note_chance(key, report["moves"][0]["win"], report["effort"])

        return self._reports((session.id, "analysis"), job, keep)

    def graph(self, session: Session) -> Reports:
        """The mover's chance at each ply that lacks it. It too ends at the time limit."""
        record, keys = session.record, keys_of(session.record)
        wanted = [ply for ply in session.searchable_plies() if keys[ply] not in session.findings.chances]
        seconds = min(_GRAPH_SECONDS, self.max_seconds)

        def job(tell: Callable[[Report], None], stop: threading.Event) -> None:
            deadline = time.monotonic() + self.max_seconds
            for ply in wanted:
                state = record.up_to(ply)
                found = self._searcher().analyze(state, seconds, top=1, until=stop)
                if stop.is_set():
                    return
                chance = {"win": found.moves[0].win, "effort": PROVEN if found.exact else seconds}
                tell({"ply": ply, "seat": state.to_move, "key": keys[ply], **chance})
                if time.monotonic() + seconds > deadline:
                    return

        def keep(report: Report) -> None:
            session.findings.note_chance(report["key"], report["win"], report["effort"])

        return self._reports((session.id, "graph"), job, keep)

    def review(self, session: Session) -> Reports:
        """A judgement of each of the user's moves that lacks one. It takes the place of a graph."""
        record, keys, findings = session.record, keys_of(session.record), session.findings
        seconds = self._review_seconds
        wanted = {
            ply
            for ply in range(session.length)
            if session.controls(session.at(ply).to_move) and keys[ply + 1] not in findings.judgements
        }

        def job(tell: Callable[[Report], None], stop: threading.Event) -> None:
            coach.review(
                record, self._searcher(), seconds, None, lambda move: tell(move.as_json()), stop, plies=wanted
            )

        def keep(move: Report) -> None:
            findings.judgements[keys[move["ply"] + 1]] = move
            if move["best_win"] is not None and not move["partial"]:
                findings.note_chance(
                    keys[move["ply"]], move["best_win"], seconds if move["error"] else PROVEN
                )

        return self._reports((session.id, "graph"), job, keep)

    def _searcher(self) -> search.Searcher:
        return search.Searcher(threads=self._threads, memory=self._memory)

    async def _reports(self, key: tuple[str, str], job: _Job, keep: Callable[[Report], None]) -> Reports:
        """What a job tells. It stops when the reader leaves, or when another starts under the same key.

        `keep` gets each report first, on the event loop.
        """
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
                keep(report)
                yield report
            await work
        finally:
            stop.set()
            if self._running.get(key) is stop:
                del self._running[key]
