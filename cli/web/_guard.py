"""Keeps other web sites away from the server, and the page away from other sites."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_LOOPBACK = frozenset({"localhost", "127.0.0.1", "::1"})
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::[0-9]{1,5})?")
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Guard:
    """Starlette's TrustedHostMiddleware knows neither Origin nor the address that a request came to."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app = app
        self._names = _LOOPBACK | {host.lower()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        fault = self._fault(scope)
        answer = JSONResponse({"error": fault}, 403) if fault else self._app
        await answer(scope, receive, send_guarded)

    def _fault(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        parts = _HOST.fullmatch(host)
        reached = (scope.get("server") or [None])[0]
        if not parts or (parts[1] or parts[2]) not in {*self._names, reached}:
            return "the Host header names another site; use the address that `hexsolve serve` printed"
        foreign = headers.get("origin", f"http://{host}").lower() != f"http://{host}"
        if scope["path"] != "/":  # a link from elsewhere may lead to the page, but no further
            foreign |= headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        return (
            "the request comes from another site, and only the board's own page may ask" if foreign else None
        )
