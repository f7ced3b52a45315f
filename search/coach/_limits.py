"""The limits of a search, to be shared among several."""

import threading
from typing import Any, NamedTuple


class Effort(NamedTuple):
    time: float | None = None
    nodes: int | None = None
    until: threading.Event | None = None

    @property
    def are_cut_short(self) -> bool:
        return self.until is not None and self.until.is_set()

    def times(self, factor: float, fewest_nodes: int = 1) -> dict[str, Any]:
        """As a searcher's keywords."""
        nodes = self.nodes and max(fewest_nodes, int(self.nodes * factor))
        return {"time": self.time and self.time * factor, "nodes": nodes, "until": self.until}
