"""The server's routes. Sessions change only on the event loop, so they need no locks.

The routes to a session keep the release's name for it, `tables`.
"""

import io
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

import hexcore
from cli.typed_moves import read_weighed_move
from cli.web._catalogue import catalogue, lessons_for
from cli.web._files import LONGEST_NAME, games_in, names_in, session_from
from cli.web._guard import Guard
from cli.web._match import Match
from cli.web._mending import Question, drawable_tiles
from cli.web._requests import MAX_UPLOAD, Fields, Refusal, body_of, fields_from
from cli.web._searches import Reports, Searches
from cli.web._seating import asks_for_match, seating_asked
from cli.web._session import Session
from cli.web._setup import describe_draft
from cli.web._snapshot import line_picture, snapshot, table_picture
from cli.web._store import Sessions
from hexcore.common import UnknownDrawError, printable
from hexcore.formats import blank_fields, decode, line_of, read_object
from hexcore.games import rules_for
from hexcore.model import Rules, parse_values
from hexcore.pictures import tile_svg
from hexcore.play import deal
from hexcore.state import dealt_afresh

_Endpoint = Callable[[Request], Awaitable[Response]]
_SessionAction = Callable[[Session, int, Fields], Awaitable[Response]]
_REFUSED = (hexcore.PositionError, hexcore.MoveError, hexcore.UnknownTilesError, ClientDisconnect)
_LONGEST_LINE = 300


def make_app(sessions: Sessions, searches: Searches, host: str) -> ASGIApp:
    api = _Api(sessions, searches)
    reads = {"": api.show, "/preview": api.preview, "/line": api.line, "/file": api.file}
    changes = (
        *(api.move, api.reveal, api.correct, api.undo, api.name),
        *(api.switch, api.promote, api.prune),
        *(api.reply, api.takeback, api.challenge, api.uncover),
        *(api.analysis, api.graph, api.review, api.quiz),
    )
    routes = [
        Route("/api/games", _games),
        Route("/api/rules", _rules, methods=["POST"]),
        Route("/api/recent", api.recent),
        Route("/api/blank", _blank, methods=["POST"]),
        Route("/api/draft", _draft, methods=["POST"]),
        Route("/api/text", _text, methods=["POST"]),
        Route("/api/list", _list, methods=["POST"]),
        Route("/api/new", api.new, methods=["POST"]),
        Route("/api/open", api.open, methods=["POST"]),
        *(Route("/api/tables/{id}" + path, api.on_session(action)) for path, action in reads.items()),
        *(
            Route("/api/tables/{id}/" + act.__name__, api.on_session(act), methods=["POST"])
            for act in changes
        ),
        Route("/tile.svg", _tile),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
    ]
    handlers: dict[Any, Any] = dict.fromkeys((HTTPException, *_REFUSED), _refuse)
    return Guard(Starlette(routes=routes, exception_handlers=handlers), host)


class _Api:
    def __init__(self, sessions: Sessions, searches: Searches) -> None:
        self._sessions, self._searches = sessions, searches

    def on_session(self, action: _SessionAction) -> _Endpoint:
        """Hands an action its session and the ply that the request names, by default the last."""

        async def endpoint(request: Request) -> Response:
            fields = await fields_from(request)
            session = self._sessions.find(request.path_params["id"])
            if fields.number("revision", session.revision) != session.revision:
                raise Refusal("the game has changed since this page showed it, as in another tab", 409)
            ply = fields.number("ply", session.length, below=session.length + 1)
            try:
                return await action(session, ply, fields)
            except UnknownDrawError:
                return JSONResponse({"whichDrawn": drawable_tiles(session.at(ply).position)})
            except Question as question:
                return JSONResponse({"question": vars(question)})

        return endpoint

    async def recent(self, request: Request) -> Response:
        return _json({"games": self._sessions.recent(), "folder": str(self._sessions.folder)})

    async def new(self, request: Request) -> Response:
        fields = await fields_from(request)
        state = _deal(fields)
        if asks_for_match(fields):
            return self._begun(
                Match(state, seating_asked(fields, state.players), seed=_seed_in(fields)), fields
            )
        if "backdrop" in fields:
            return _shown(self._sessions.add(Session(state)))
        return self._begun(Session(state), fields)

    async def open(self, request: Request) -> Response:
        fields, data = Fields(dict(request.query_params)), await body_of(request, MAX_UPLOAD)
        try:
            text = line_of(io.BytesIO(data), fields.number("game")) if "game" in fields else data
            session = await run_in_threadpool(session_from, text)
        except hexcore.PositionError as error:
            raise Refusal(f"{fields.get('name', str, 'the position')}: {error}") from None
        if "name" in fields:
            line = f", game {fields.number('game')}" if "game" in fields else ""
            session.source = printable(fields.get("name", str)[:LONGEST_NAME]) + line
        return self._begun(session, fields)

    async def show(self, session: Session, ply: int, fields: Fields) -> Response:
        return _shown(session, ply)

    async def preview(self, session: Session, ply: int, fields: Fields) -> Response:
        state, move = session.at(ply), fields.get("move", str)
        if not session.controls(state.to_move) or move not in state.legal_moves():
            raise Refusal("move: it is not one of your legal moves here")
        return JSONResponse({"board": table_picture(state, move)})

    async def line(self, session: Session, ply: int, fields: Fields) -> Response:
        if reason := session.why_unsearchable(ply):
            raise Refusal(reason)
        moves = fields.get("moves", str).split()[:_LONGEST_LINE]
        return JSONResponse({"board": line_picture(session.at(ply), moves)})

    async def file(self, session: Session, ply: int, fields: Fields) -> Response:
        as_record = "record" in fields
        name = f"{session.record.game}-{'record' if as_record else 'position'}.json"
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return Response(session.file(ply, as_record), headers=headers, media_type="application/json")

    async def move(self, session: Session, ply: int, fields: Fields) -> Response:
        return self._changed(session, fields, session.play(ply, fields.get("move", str)))

    async def reveal(self, session: Session, ply: int, fields: Fields) -> Response:
        notice = session.reveal(ply, fields.number("seat"), fields.get("tiles", list), _answers_in(fields))
        return self._changed(session, fields, ply + 1, notice=notice)

    async def correct(self, session: Session, ply: int, fields: Fields) -> Response:
        if "position" in fields:
            start = hexcore.loads(json.dumps(fields.get("position", dict)))
            twin, notice = session.with_start(start, _answers_in(fields))
            return self._changed(self._sessions.add(twin), fields, notice=notice)
        notice = session.correct(
            ply, fields.get("move", str), fields.get("insert", bool, False), _answers_in(fields)
        )
        return self._changed(session, fields, notice=notice)

    async def undo(self, session: Session, ply: int, fields: Fields) -> Response:
        session.undo()
        return self._changed(session, fields)

    async def name(self, session: Session, ply: int, fields: Fields) -> Response:
        name = printable(fields.get("name", str).strip()[:LONGEST_NAME])
        session.names[fields.number("seat", below=len(session.names))] = name or None
        return self._changed(session, fields, ply)

    async def switch(self, session: Session, ply: int, fields: Fields) -> Response:
        if len(session.lines) == 1:
            raise Refusal("this game has no other line")
        number = fields.number("line", below=len(session.lines) - 1)
        length = len(session.lines[number + 1].record.history)
        ply = fields.number("to", length, below=length + 1)
        session.switch_line(number)
        return self._changed(session, fields, ply)

    async def promote(self, session: Session, ply: int, fields: Fields) -> Response:
        session.promote()
        return self._changed(session, fields, ply)

    async def prune(self, session: Session, ply: int, fields: Fields) -> Response:
        session.prune()
        return self._changed(session, fields, min(ply, session.length))

    async def reply(self, session: Session, ply: int, fields: Fields) -> Response:
        """One move by the engine, if it is to move."""
        match, record = _as_match(session), session.record
        if view := match.engine_view():
            move = await self._searches.engine_move(view, match.seating.level, match.seed)
            if self._sessions.find(match.id).record is record:  # nothing was played or taken back meanwhile
                match.advance(move)
                return self._changed(match, fields)
        return _shown(self._sessions.find(match.id))

    async def takeback(self, session: Session, ply: int, fields: Fields) -> Response:
        match = _as_match(session)
        if (turn := match.last_turn()) is None:
            raise Refusal("you have made no move to take back")
        match.rewind(turn)
        return self._changed(match, fields)

    async def challenge(self, session: Session, ply: int, fields: Fields) -> Response:
        """A new game against the engine, with all that the user's seat cannot see dealt afresh."""
        state = session.record.up_to(ply)
        seating = seating_asked(fields, state.players, state.to_move)
        if not all(map(session.controls, seating.people)):
            raise Refusal("that seat is the engine's, or its hand is covered")
        match = Match(dealt_afresh(state, seating.people)[1], seating)
        match.names = [name if seat in seating.people else None for seat, name in enumerate(session.names)]
        return self._begun(match, fields)

    async def uncover(self, session: Session, ply: int, fields: Fields) -> Response:
        _as_match(session).uncover(fields.number("seat"))
        return self._changed(session, fields)

    async def analysis(self, session: Session, ply: int, fields: Fields) -> Response:
        if reason := session.why_unsearchable(ply):
            raise Refusal(reason)
        asked = [read_weighed_move(fields.get("move", str), session.at(ply))] if "move" in fields else []
        return self._streamed(session, self._searches.analysis(session, ply, [*asked]), saves_each=False)

    async def graph(self, session: Session, ply: int, fields: Fields) -> Response:
        return self._streamed(session, self._searches.graph(session))

    async def review(self, session: Session, ply: int, fields: Fields) -> Response:
        return self._streamed(session, self._searches.review(session))

    async def quiz(self, session: Session, ply: int, fields: Fields) -> Response:
        """Weighs an answer, and changes nothing."""
        if reason := session.why_unsearchable(ply):
            raise Refusal(reason)
        move = read_weighed_move(fields.get("move", str), session.at(ply))
        return _json((await self._searches.weighed(session.record.up_to(ply), move)).as_json())

    def _begun(self, session: Session, fields: Fields) -> Response:
        given = {"names": fields.get("names", list, [])}
        session.names = names_in(given, session.record.players) or session.names
        return self._changed(self._sessions.add(session), fields)

    def _changed(self, session: Session, fields: Fields, ply: int | None = None, **more: object) -> Response:
        session.revision += 1
        session.receipt = str(fields.get("receipt", object, "")) or session.receipt
        self._sessions.save(session)
        return _shown(session, ply, **more)

    def _streamed(self, session: Session, reports: Reports, saves_each: bool = True) -> Response:
        """What the search has found is saved with the game, however the stream ends."""

        async def lines() -> AsyncIterator[str]:
            try:
                async with aclosing(reports):
                    async for report in reports:
                        if saves_each:  # or a kill would lose a long review
                            self._sessions.refresh(session)
                        yield json.dumps(report) + "\n"
            finally:
                self._sessions.refresh(session)

        return StreamingResponse(lines(), media_type="application/x-ndjson")


async def _games(request: Request) -> Response:
    return JSONResponse(catalogue())


async def _rules(request: Request) -> Response:
    return JSONResponse(await run_in_threadpool(lessons_for, _rules_in(await fields_from(request))))


async def _blank(request: Request) -> Response:
    fields = await fields_from(request)
    state = _deal(fields)
    return JSONResponse(blank_fields(state, fields.number("seat", 0, below=state.players)))


async def _draft(request: Request) -> Response:
    return JSONResponse(describe_draft(await fields_from(request)))


async def _text(request: Request) -> Response:
    """A text file, such as a Heptalion board, in whichever encoding it was saved."""
    return JSONResponse({"text": decode(await body_of(request, MAX_UPLOAD >> 4))})


async def _list(request: Request) -> Response:
    return _json(await run_in_threadpool(games_in, await body_of(request, MAX_UPLOAD)))


async def _tile(request: Request) -> Response:
    fields = await fields_from(request)
    rules = rules_for(fields.get("game", str), read_object(fields.get("options", str, "{}")), 2)
    values = parse_values(fields.get("values", str))
    rules.tile_number(values)
    picture = tile_svg(rules, values, fields.number("seat", 0, below=4))
    return Response(picture, headers={"Cache-Control": "max-age=3600"}, media_type="image/svg+xml")


def _rules_in(fields: Fields) -> Rules:
    return rules_for(fields.get("game", str), fields.get("options", dict, {}), fields.number("players", 2))


def _seed_in(fields: Fields) -> int | None:
    return fields.number("seed") if "seed" in fields else None


def _deal(fields: Fields) -> hexcore.State:
    return hexcore.State(deal(_rules_in(fields), _seed_in(fields)))


def _answers_in(fields: Fields) -> list[str] | None:
    return list(map(str, fields.get("answers", list))) if "answers" in fields else None


def _as_match(session: Session) -> Match:
    if not isinstance(session, Match):
        raise Refusal("the engine has no seat in this game")
    return session


def _shown(session: Session, ply: int | None = None, **more: object) -> Response:
    return _json(snapshot(session, session.length if ply is None else ply) | more)


async def _refuse(request: Request, error: Exception) -> Response:
    status, message = (error.status_code, error.detail) if isinstance(error, HTTPException) else (400, error)
    return _json({"error": " ".join(str(message).split())}, status)


def _json(value: object, status: int = 200) -> Response:
    """In ASCII, since a file's text may hold half a surrogate pair, which UTF-8 cannot."""
    return Response(json.dumps(value, separators=(",", ":")), status, media_type="application/json")
