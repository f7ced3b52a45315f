"""The listening socket, and uvicorn on it."""

import socket
from ipaddress import ip_address
from pathlib import Path
from types import FrameType

import click
import platformdirs
import uvicorn

from cli.web._app import make_app
from cli.web._searches import Searches
from cli.web._store import Sessions
from hexcore.common import quoted


class BoardServer(uvicorn.Server):
    """Listens from the moment it is made, so `url` can be opened at once."""

    def __init__(self, host: str, port: int, searches: Searches, data: Path | None = None) -> None:
        self.sessions = Sessions(data or platformdirs.user_data_path("hexsolve") / "games")
        app = make_app(self.sessions, searches, host)
        super().__init__(
            uvicorn.Config(
                app, log_level="warning", lifespan="off", proxy_headers=False, timeout_graceful_shutdown=3
            )
        )
        self._searches = searches
        self._listener = _listen(host, port)
        name, port = self._listener.getsockname()[:2]
        address = ip_address(name)
        self.is_private = address.is_loopback
        name = "localhost" if address.is_unspecified else f"[{name}]" if address.version == 6 else name
        self.url = f"http://{name}:{port}/"

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        with self._listener:
            super().run([self._listener])

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._searches.close()  # or uvicorn would wait for each open analysis to run its time
        super().handle_exit(sig, frame)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", None) or "it is not an address").partition(" (")[0]
        raise click.ClickException(
            f"cannot listen on port {port} of {quoted(host)}: {cause}; choose another --port or --host"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
    return listener
