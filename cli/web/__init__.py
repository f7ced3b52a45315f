"""The board in the browser: a small server, and the page in static/. Nothing here is public."""

from cli.web._searches import Searches
from cli.web._server import BoardServer

__all__ = ["BoardServer", "Searches"]
