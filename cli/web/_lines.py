"""The lines of a game, which branch as a tree, and what searches have found along them."""

import hashlib
import itertools
from dataclasses import dataclass, field
from typing import Any

from hexcore import State
from search.coach import Judgement, summary_of

PROVEN = 1e9  # the effort behind a figure that no search can better


@dataclass(eq=False)
class Line:
    """The game from its start to one end. Its states are replaced, and never changed."""

    number: int  # in order of making
    record: State
    truth: State | None = None  # against the engine: the deal behind the record

    def starts_with(self, moves: list[str]) -> bool:
        return self.record.history[: len(moves)] == moves


def keys_of(record: State) -> list[str]:
    """A name for each ply, which lines share for as long as their moves are the same."""

    def extended(key: str, entry: str) -> str:
        return hashlib.blake2b(f"{key} {entry}".encode(), digest_size=6).hexdigest()

    return list(itertools.accumulate(record.history, extended, initial="start"))


@dataclass
class Findings:
    """By the key of a ply."""

    chances: dict[str, dict[str, float]] = field(default_factory=dict)  # the mover's `win`, and its `effort`
    judgements: dict[str, dict[str, Any]] = field(default_factory=dict)  # of the move that led to it

    def check(self) -> None:
        """Raises LookupError, TypeError or ValueError if what a file held would fail later."""
        for chance in self.chances.values():
            float(chance["win"] + chance["effort"])
        judged = [Judgement(**each) for each in self.judgements.values()]
        for seat in {each.seat for each in judged}:
            summary_of(judged, seat)

    def note_chance(self, key: str, win: float, effort: float) -> None:
        """A deep figure is never replaced by a shallow one. Effort is in seconds."""
        if key not in self.chances or effort >= self.chances[key]["effort"]:
            self.chances[key] = {"win": win, "effort": effort}
