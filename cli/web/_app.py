"""The server's routes. Sessions change only on the event loop, so they need no locks.

The routes to a session keep the release's name for it, `tables`.
"""

import io
import json
from collections.abc import AsyncIterator, Awaitable, Callable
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
from cli.web._guard import Guard
from cli.web._match import Match
from cli.web._requests import MAX_UPLOAD, Fields, Refusal, body_of, fields_from
from cli.web._searches import STRENGTHS, Report, Searches
from cli.web._session import Session, Sessions
from cli.web._setup import describe_draft
from cli.web._snapshot import drawable_tiles, snapshot, table_picture
from hexcore.common import UnknownDrawError
from hexcore.formats import blank_fields, decode, line_of, read_object
from hexcore.games import rules_class, rules_for
from hexcore.model import parse_values
from hexcore.pictures import tile_svg
from hexcore.play import deal

_Endpoint = Callable[[Request], Awaitable[Response]]
_SessionAction = Callable[[Session, int, Fields], Awaitable[Response]]
_REFUSED = (hexcore.PositionError, hexcore.MoveError, hexcore.UnknownTilesError, ClientDisconnect)


def make_app(sessions: Sessions, searches: Searches, host: str) -> ASGIApp:
    api = _Api(sessions, searches)
    reads = {"": api.show, "/preview": api.preview, "/file": api.file}
    changes = (
        api.move,
        api.reveal,
        api.reply,
        api.takeback,
        api.switch,
        api.challenge,
        api.analysis,
        api.graph,
    )
    routes = [
        Route("/api/games", _games),
        Route("/api/blank", _blank, methods=["POST"]),
        Route("/api/draft", _draft, methods=["POST"]),
        Route("/api/text", _text, methods=["POST"]),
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
            return await action(
                session, fields.number("ply", session.length, below=session.length + 1), fields
            )

        return endpoint

    async def new(self, request: Request) -> Response:
        fields = await fields_from(request)
        state = _deal(fields)
        if "strength" not in fields:
            return _shown(self._sessions.add(Session(state)))
        return self._start_match(state, fields.number("seat", 0, below=state.players), fields)

    async def open(self, request: Request) -> Response:
        fields, data = Fields(dict(request.query_params)), await body_of(request, MAX_UPLOAD)
        try:
            text = line_of(io.BytesIO(data), fields.number("game")) if "game" in fields else data
            session = Session(await run_in_threadpool(hexcore.loads, text))
        except hexcore.PositionError as error:
            raise Refusal(f"{fields.get('name', str, 'the position')}: {error}") from None
        return _shown(self._sessions.add(session))

    async def show(self, session: Session, ply: int, fields: Fields) -> Response:
        return _shown(session, ply)

    async def preview(self, session: Session, ply: int, fields: Fields) -> Response:
        state, move = session.at(ply), fields.get("move", str)
        if not session.controls(state.to_move) or move not in state.legal_moves():
            raise Refusal("move: it is not one of your legal moves here")
        return JSONResponse({"board": table_picture(state, move)})

    async def file(self, session: Session, ply: int, fields: Fields) -> Response:
        as_record = "record" in fields
        name = f"{session.record.game}-{'record' if as_record else 'position'}.json"
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return Response(session.file(ply, as_record), headers=headers, media_type="application/json")

    async def move(self, session: Session, ply: int, fields: Fields) -> Response:
        try:
            session.play(ply, fields.get("move", str))
        except UnknownDrawError:
            return JSONResponse({"whichDrawn": drawable_tiles(session.at(ply))})
        return _shown(session, session.length if isinstance(session, Match) else ply + 1)

    async def reveal(self, session: Session, ply: int, fields: Fields) -> Response:
        session.reveal(ply, fields.number("seat"), fields.get("tiles", list))
        return _shown(session, ply + 1)

    async def reply(self, session: Session, ply: int, fields: Fields) -> Response:
        """One move by the engine, if it is to move."""
        match, record = _as_match(session), session.record
        if view := match.engine_view():
            move = await self._searches.engine_move(view, STRENGTHS[match.strength])
            if match.record is record:  # nothing was played or taken back meanwhile
                match.advance(move)
        return _shown(match)

    async def takeback(self, session: Session, ply: int, fields: Fields) -> Response:
        match = _as_match(session)
        if (turn := match.last_turn()) is None:
            raise Refusal("you have made no move to take back")
        match.rewind(turn)
        return _shown(match)

    async def switch(self, session: Session, ply: int, fields: Fields) -> Response:
        if not session.other_lines:
            raise Refusal("this game has no other line")
        session.switch_line(fields.number("line", below=len(session.other_lines)))
        return _shown(session)

    async def challenge(self, session: Session, ply: int, fields: Fields) -> Response:
        """A new game against the engine, with all that the user's seat cannot see dealt afresh."""
        state = session.record.up_to(ply)
        seat = fields.number("seat", state.to_move, below=state.players)
        if not session.controls(seat):
            raise Refusal("that seat is the engine's")
        return self._start_match(state.view(seat, history=True).sample(), seat, fields)

    async def analysis(self, session: Session, ply: int, fields: Fields) -> Response:
        if reason := session.why_unsearchable(ply):
            raise Refusal(reason)
        return _streamed(self._searches.analysis(session, ply))

    async def graph(self, session: Session, ply: int, fields: Fields) -> Response:
        return _streamed(self._searches.graph(session))

    def _start_match(self, state: hexcore.State, seat: int, fields: Fields) -> Response:
        return _shown(self._sessions.add(Match(state, seat, fields.number("strength", below=len(STRENGTHS)))))


async def _games(request: Request) -> Response:
    games = [
        {
            "game": each.game,
            "title": each.title,
            "goal": each.goal,
            "seats": each.seat_range,
            "options": each.option_defaults,
            "choices": each.option_choices,
        }
        for each in map(rules_class, hexcore.GAMES)
    ]
    return JSONResponse({"games": games, "strengths": [f"{s.name}: {s.about}" for s in STRENGTHS]})


async def _blank(request: Request) -> Response:
    fields = await fields_from(request)
    state = _deal(fields)
    return JSONResponse(blank_fields(state, fields.number("seat", 0, below=state.players)))


async def _draft(request: Request) -> Response:
    return JSONResponse(describe_draft(await fields_from(request)))


async def _text(request: Request) -> Response:
    """A text file, such as a Heptalion board, in whichever encoding it was saved."""
    return JSONResponse({"text": decode(await body_of(request, MAX_UPLOAD >> 4))})


async def _tile(request: Request) -> Response:
    fields = await fields_from(request)
    rules = rules_for(fields.get("game", str), read_object(fields.get("options", str, "{}")), 2)
    values = parse_values(fields.get("values", str))
    rules.tile_number(values)
    picture = tile_svg(rules, values, fields.number("seat", 0, below=4))
    return Response(picture, headers={"Cache-Control": "max-age=3600"}, media_type="image/svg+xml")


def _deal(fields: Fields) -> hexcore.State:
    rules = rules_for(fields.get("game", str), fields.get("options", dict, {}), fields.number("players", 2))
    return hexcore.State(deal(rules, fields.number("seed") if "seed" in fields else None))


def _as_match(session: Session) -> Match:
    if not isinstance(session, Match):
        raise Refusal("the engine has no seat in this game")
    return session


def _shown(session: Session, ply: int | None = None) -> Response:
    return _json(snapshot(session, session.length if ply is None else ply))


def _streamed(reports: AsyncIterator[Report]) -> Response:
    lines = (json.dumps(report) + "\n" async for report in reports)
    return StreamingResponse(lines, media_type="application/x-ndjson")


async def _refuse(request: Request, error: Exception) -> Response:
    status, message = (error.status_code, error.detail) if isinstance(error, HTTPException) else (400, error)
    return _json({"error": " ".join(str(message).split())}, status)


def _json(value: object, status: int = 200) -> Response:
    """In ASCII, since a file's text may hold half a surrogate pair, which UTF-8 cannot."""
    return Response(json.dumps(value, separators=(",", ":")), status, media_type="application/json")
