"""A game open in the browser."""

import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cli.typed_moves import with_marks
from cli.web._lines import Findings, Line
from cli.web._mending import carry_over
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
        self.source: str | None = None  # the name of the file that it came from
        self.findings = Findings()
        self.before_mend: tuple[list[Line], Line] | None = None  # the lines and the main one, for an undo
        self.receipt: str | None = None  # the page's name for the last change that it asked for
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

    def reveal(self, ply: int, seat: int, tiles: list[Any], answers: list[str] | None = None) -> str | None:
        """The later moves stay, as in a correction. If they cannot, the reveal starts a side line."""
        line = self.record.up_to(ply).reveal(seat, tiles)
        if ply == self.length:
            self._follow(line)
            return None
        return self._mend(line, ply, answers, outranks=False)

    def correct(
        self, ply: int, entry: str, inserts: bool = False, answers: list[str] | None = None
    ) -> str | None:
        """Replaces the entry after a ply, removes it with "", or inserts one before it.

        Later moves stay while they are legal. Returns what the user should know, and may raise a Question.
        """
        if ply == self.length:
            raise Refusal("ply: no move follows it, so there is none to correct")
        line = self.record.up_to(ply)
        if entry:
            _enter_with_draw(line, entry, "" if inserts else self.record.history[ply].partition("+")[2])
        return self._mend(line, ply + (not inserts), answers, outranks=True)

    def with_start(self, start: State, answers: list[str] | None) -> tuple["Session", str | None]:
        """A new session with these moves and names, after another set-up. This one stays as it is."""
        if start.position.rules is not self.record.position.rules:
            raise Refusal("position: a corrected set-up keeps its game, options and seats")
        start = start.at(0)
        start.comment, start.meta = self.main.record.comment, self.main.record.meta
        changes, fault = carry_over(self.main.record, 0, main := start.copy(), answers)
        twin = Session(_without_result(main) if fault else main)
        twin.names, twin.source = list(self.names), self.source
        for other in (line for line in self.lines if line is not self.main):
            carry_over(other.record, 0, side := start.copy(), None)
            twin.lines.append(twin._branch(side))
        twin._drop_repeats()
        return twin, _notice(changes, fault, "The game as it was is still under Open.")

    def undo(self) -> None:
        if self.before_mend is None:
            raise Refusal("there is no correction to undo")
        (self.lines, self.main), self.before_mend = self.before_mend, None

    def switch_line(self, number: int) -> None:
        """`number` counts the lines that are not shown."""
        self.lines[0], self.lines[number + 1] = self.lines[number + 1], self.lines[0]
        self._drop_repeats()

    def promote(self) -> None:
        self.main, self.before_mend = self.lines[0], None
        self._drop_repeats()

    def prune(self) -> None:
        if self.lines[0] is self.main:
            raise Refusal("the main line cannot be deleted; make another line the main one first")
        self.before_mend = list(self.lines), self.main
        del self.lines[0]
        self._show(self.main)

    def file(self, ply: int, as_record: bool) -> str:
        """The whole record, or the position at a ply."""
        state = self.record.copy() if as_record else _without_result(self.record.up_to(ply))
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

    def _mend(self, line: State, kept_from: int, answers: list[str] | None, outranks: bool) -> str | None:
        """Puts a changed line in place of the one shown, or beside it if some moves cannot be kept."""
        changes, fault = carry_over(self.record, kept_from, line, answers)
        if line.history == self.record.history:
            return None
        shown, self.before_mend = self.lines[0], (list(self.lines), self.main)
        self._show(self._branch(line))
        if shown is self.main and (outranks or not fault):
            self.main = self.lines[0]
        if not fault:
            self.lines.remove(shown)
        self._drop_repeats()
        beside = "From there on, the old moves are a side line." if outranks else "So this is a side line."
        return _notice(changes, fault, beside)

    def _follow(self, record: State, truth: State | None = None) -> None:
        """Shows a line that has those moves, and makes one if there is none."""
        moves, shown, self.before_mend = record.history, self.lines[0], None
        if truth is None and (
            lines := [line for line in (shown, self.main, *self.lines) if line.starts_with(moves)]
        ):
            self._show(lines[0])
        elif moves[: self.length] == shown.record.history and not _has_result(shown.record):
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
        if self.record.history == self.main.record.history:
            self.main = self.main if _has_result(self.main.record) else self.lines[0]
            self._show(self.main)
        shown = self.lines[0]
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


def _has_result(record: State) -> bool:
    """Whether a tournament has ended it, perhaps by a forfeit with moves still to play."""
    return "result" in (record.meta or {})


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


def _notice(changes: list[str], fault: str | None, comfort: str) -> str | None:
    return " ".join([*changes, *([fault, comfort] if fault else [])]) or None
