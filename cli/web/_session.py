"""A game open in the browser."""

import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cli.typed_moves import with_marks
from cli.web._lines import Findings, Line
from cli.web._requests import Refusal
from hexcore import MoveError, Result, State, UnknownTilesError, dumps
from hexcore.common import tidy
from hexcore.formats import fields_of, reloadable
from hexcore.model import Position

_OF_ONE_LINE = ("result", "moves")  # what a tournament's `meta` says that no other line shares


class Session:
    """A game in which the user moves for every seat. All that the browser is told comes from the records."""

    def __init__(self, record: State, truth: State | None = None) -> None:
        self.id = secrets.token_urlsafe(12)
        self.revision = 0  # counts the changes, so that a page can tell when it is behind
        self.lines = [Line(0, record, truth)]  # the one shown, and then the others
        self.main = self.lines[0]
        self.names: list[str | None] = [None] * record.players
        self.findings = Findings()
        self.unsaved: str | None = None  # why the disk lacks the last change

    @property
    def record(self) -> State:
        return self.lines[0].record

    @property
    def length(self) -> int:
        return len(self.record.history)

    def at(self, ply: int) -> State:
        """The position after so many moves, without its history."""
        return self.record.at(ply)

    def controls(self, seat: int) -> bool:
        return True

    def hides(self, seat: int) -> bool:
        """Whether a hand is kept off the screen."""
        return False

    def withholds(self, seat: int) -> bool:
        """Whether it is kept out of the record too."""
        return False

    def hands(self, state: State) -> list[list[str] | int]:
        return _hands(state, self.hides)

    def whole_position(self, ply: int) -> Position:
        """With all the hands that may be shown once the game is over."""
        return self.at(ply).position

    def result(self, ply: int) -> Result | None:
        """None also where the final scores wait for a hand to be revealed."""
        try:
            return State(self.whole_position(ply)).result()
        except UnknownTilesError:
            return None

    def why_unsearchable(self, ply: int) -> str | None:
        state = self.at(ply)
        if state.is_over():
            return "The game is over."
        if isinstance(state.hands[state.to_move], int):
            return f"Seat {state.to_move}'s hand is unknown, so its turn cannot be analysed."
        return None

    def searchable_plies(self) -> list[int]:
        return [ply for ply in range(self.length + 1) if not self.why_unsearchable(ply)]

    def play(self, ply: int, move: str) -> int:
        """Returns the ply that it leads to."""
        line = self.record.up_to(ply)
        _enter(line, move)
        self._follow(line)
        return len(line.history)

    def reveal(self, ply: int, seat: int, tiles: list[Any]) -> None:
        self._follow(self.record.up_to(ply).reveal(seat, tiles))

    def correct(self, ply: int, entry: str) -> str | None:
        """Replaces the entry after a ply, or with "" removes it. Later moves stay while they are legal.

        If one is not, it says which, and the old line is kept beside the new one.
        """
        if ply == self.length:
            raise Refusal("ply: no move follows it, so there is none to correct")
        old, *later = self.record.history[ply:]
        line, fault = self.record.up_to(ply), None
        if entry:
            _enter_with_draw(line, entry, old.partition("+")[2])
        for number, move in enumerate(later, ply + 2):
            try:
                _replay(line, move)
            except (MoveError, UnknownTilesError) as error:
                fault = (
                    f"Move {number} cannot follow now: {error}. From there on, the old moves are a side line."
                )
                break
        shown, was_main = self.lines[0], self.lines[0] is self.main
        if line.history != self.record.history:
            self._show(self._branch(line))
            self.main = self.lines[0] if was_main else self.main
            if not fault:
                self.lines.remove(shown)
            self._drop_repeats()
        return fault

    def switch_line(self, number: int) -> None:
        """`number` counts the lines that are not shown."""
        self.lines[0], self.lines[number + 1] = self.lines[number + 1], self.lines[0]
        self._drop_repeats()

    def promote(self) -> None:
        self.main = self.lines[0]
        self._drop_repeats()

    def prune(self) -> None:
        if self.lines[0] is self.main:
            raise Refusal("the main line cannot be deleted; make another line the main one first")
        del self.lines[0]
        self._show(self.main)

    def file(self, ply: int, as_record: bool) -> str:
        """The whole record, or the position at a ply."""
        state = self.record.copy() if as_record else self.record.up_to(ply)
        if as_record and (notes := self._notes()):
            state.meta = (state.meta or {}) | notes
        is_left_out = self.withholds if as_record else self.hides
        if not any(map(is_left_out, range(state.players))):
            return reloadable(dumps(state, record=as_record) + "\n")
        fields = fields_of(state, as_record) | {
            "hands": _hands(self.at(0 if as_record else ply), is_left_out)
        }
        shown = {name: value for name, value in fields.items() if not name.startswith("boneyard")}
        return reloadable(json.dumps(shown, indent=2) + "\n")

    def _notes(self) -> dict[str, Any]:
        """What a record's `meta` needs for it to open again as it is."""
        meta = self.record.meta or {}
        is_told = self.names == meta.get("agents") or not any(self.names)
        return {} if is_told and "names" not in meta else {"names": self.names}

    def _follow(self, record: State, truth: State | None = None) -> None:
        """Shows a line that has those moves, and makes one if there is none."""
        moves, shown = record.history, self.lines[0]
        if truth is None and (
            lines := [line for line in (shown, self.main, *self.lines) if line.starts_with(moves)]
        ):
            self._show(lines[0])
        elif moves[: self.length] == shown.record.history:
            shown.record, shown.truth = _without_result(record), truth
        else:
            self._show(self._branch(record, truth))
        self._drop_repeats()

    def _branch(self, record: State, truth: State | None = None) -> Line:
        return Line(1 + max(line.number for line in self.lines), _without_result(record), truth)

    def _show(self, shown: Line) -> None:
        self.lines = [shown, *(line for line in self.lines if line is not shown)]

    def _drop_repeats(self) -> None:
        """A line that the main one or the one shown has in full is no line of its own."""
        shown = self.lines[0]
        if shown.record.history == self.main.record.history:
            self.main = shown
        self.lines = [
            line
            for line in self.lines
            if line in (shown, self.main)
            or not any(kept.starts_with(line.record.history) for kept in (shown, self.main))
        ]


def _hands(state: State, is_hidden: Callable[[int], bool]) -> list[list[str] | int]:
    """A hidden hand stays a count even where it could be worked out."""
    counts = state.position.holdings.counts
    return [counts[seat] if is_hidden(seat) else hand for seat, hand in enumerate(state.hands)]


def _without_result(record: State) -> State:
    if record.meta and any(name in record.meta for name in _OF_ONE_LINE):
        record.meta = {name: value for name, value in record.meta.items() if name not in _OF_ONE_LINE}
    return record


def _enter(line: State, typed: str) -> None:
    """A `pass` is the mover's if it can be. A record first needs one for each seat just put out."""
    move = with_marks(typed, line)
    while tidy(move) == "pass" and line.position.excused and "pass" in line.legal_moves():
        line.play("pass")
    line.play(move)


def _enter_with_draw(line: State, typed: str, drawn: str) -> None:
    """The tile that was drawn stays, unless another is named or it cannot have been."""
    if drawn and "+" not in typed:
        with suppress(MoveError):
            _enter(line, f"{typed}+{drawn}")
            return
    _enter(line, typed)


def _replay(line: State, entry: str) -> None:
    """A hand that is unseen again has no draws to name."""
    is_unseen = isinstance(line.hands[line.to_move], int)
    line.play(entry.partition("+")[0] if is_unseen else entry)
