"""A game open in the browser."""

import json
import secrets
from collections import OrderedDict
from typing import Any

from cli.web._requests import Refusal
from hexcore import Result, State, UnknownTilesError, dumps
from hexcore.formats import fields_of
from hexcore.model import Position

_KEPT_SESSIONS = 64
_KEPT_LINES = 12


class Session:
    """A game in which the user moves for every seat.

    All that the browser is told comes from `record`, which is replaced and never changed.
    """

    def __init__(self, record: State) -> None:
        self.id = secrets.token_urlsafe(12)
        self.record = record
        self.other_lines: list[State] = []  # what a different move cut off
        self.wins: dict[Position, float] = {}  # the mover's chance, where a search has found it

    @property
    def length(self) -> int:
        return len(self.record.history)

    def at(self, ply: int) -> State:
        """The position after so many moves, without its history."""
        return self.record.at(ply)

    def controls(self, seat: int) -> bool:
        return True

    def hides(self, seat: int) -> bool:
        return False

    def hands(self, state: State) -> list[list[str] | int]:
        """A hidden hand stays a count even where it could be worked out."""
        counts = state.position.holdings.counts
        return [counts[seat] if self.hides(seat) else hand for seat, hand in enumerate(state.hands)]

    def result(self, ply: int) -> Result | None:
        """None also where the final scores wait for a hand to be revealed."""
        try:
            return self.at(ply).result()
        except UnknownTilesError:
            return None

    def why_unsearchable(self, ply: int) -> str | None:
        state = self.at(ply)
        if state.is_over():
            return "The game is over."
        if not self.controls(state.to_move):
            return "The engine's turns are not analysed."
        if isinstance(state.hands[state.to_move], int):
            return f"Seat {state.to_move}'s hand is unknown, so its turn cannot be analysed."
        return None

    def searchable_plies(self) -> list[int]:
        return [ply for ply in range(self.length + 1) if not self.why_unsearchable(ply)]

    def play(self, ply: int, move: str) -> None:
        line = self.record.up_to(ply)
        line.play(move)
        self._follow(line)

    def reveal(self, ply: int, seat: int, tiles: list[Any]) -> None:
        self._follow(self.record.up_to(ply).reveal(seat, tiles))

    def switch_line(self, number: int) -> None:
        self.record, self.other_lines[number] = self.other_lines[number], self.record

    def file(self, ply: int, as_record: bool) -> str:
        """The whole record, or the position at a ply."""
        state = self.record if as_record else self.record.up_to(ply)
        if not any(map(self.hides, range(state.players))):
            return dumps(state, record=as_record) + "\n"
        fields = fields_of(state, as_record) | {"hands": self.hands(self.at(0 if as_record else ply))}
        shown = {name: value for name, value in fields.items() if not name.startswith("boneyard")}
        return json.dumps(shown, indent=2) + "\n"

    def _follow(self, line: State) -> None:
        played, before = line.history, self.record.history
        if played == before[: len(played)]:
            return
        if before != played[: len(before)]:
            self.other_lines = [self.record, *self.other_lines][:_KEPT_LINES]
        self.record = line


class Sessions:
    """The sessions last used, by their ids."""

    def __init__(self) -> None:
        self._open: OrderedDict[str, Session] = OrderedDict()

    def add(self, session: Session) -> Session:
        self._open[session.id] = session
        if len(self._open) > _KEPT_SESSIONS:
            self._open.popitem(last=False)
        return session

    def find(self, session_id: str) -> Session:
        if session_id not in self._open:
            raise Refusal("the server no longer has this game; start a new one, or open a file", 404)
        self._open.move_to_end(session_id)
        return self._open[session_id]
