"""A game against the engine."""

from typing import Any

from cli.typed_moves import with_marks
from cli.web._requests import Refusal
from cli.web._session import Session
from hexcore import State
from hexcore.model import Position, parse_move
from hexcore.state import follow


class Match(Session):
    """The user has one seat, and the engine the others.

    A line's `record` is the game as someone in the user's seat would write it down, so nothing drawn from it
    can give a tile away. The deal itself is in its `truth`, which only makes moves and ends the game.
    """

    def __init__(self, deal: State, seat: int, strength: int, record: State | None = None) -> None:
        super().__init__(record or deal.view(seat), deal)
        self.seat, self.strength = seat, strength

    @property
    def truth(self) -> State:
        assert self.lines[0].truth is not None
        return self.lines[0].truth

    def controls(self, seat: int) -> bool:
        return seat == self.seat

    def hides(self, seat: int) -> bool:
        return seat != self.seat and not self.record.options["open_hands"]

    def whole_position(self, ply: int) -> Position:
        return self.truth.position if ply == self.length and self.truth.is_over() else self.at(ply).position

    def engine_view(self) -> State | None:
        """What the engine may see, if it is to move."""
        truth = self.truth
        is_its_turn = not (truth.is_over() or self.controls(truth.to_move))
        return truth.view(truth.to_move, history=True) if is_its_turn else None

    def play(self, ply: int, move: str) -> int:
        seen = self.at(ply)
        if not self.controls(seen.to_move):
            raise Refusal("it is the engine's turn")
        action, drawn = parse_move(with_marks(move, seen), seen.position.rules.symbols)
        if drawn:
            raise Refusal(f"{action}: the tile is drawn for you; leave out the +tile")
        seen.points(str(action))  # an illegal move is explained from what the user sees
        if ply < self.length:
            self.rewind(ply)
        self.advance(str(action))
        return self.length

    def reveal(self, ply: int, seat: int, tiles: list[Any]) -> None:
        raise Refusal("no hand is revealed in a game against the engine")

    def correct(self, ply: int, entry: str) -> str | None:
        raise Refusal("a game against the engine is not corrected; take the move back")

    def rewind(self, ply: int) -> None:
        """Starts a line with the unseen tiles dealt afresh, since the moves taken back have shown some.

        A main line that was played to its end stays the main one.
        """
        record, takes_over = self.record.up_to(ply), self.lines[0] is self.main and not self.truth.is_over()
        self._show(self._branch(record, record.sample()))
        self.main = self.lines[0] if takes_over else self.main
        self._drop_repeats()

    def last_turn(self) -> int | None:
        """The ply at which the user last moved."""
        return next((ply for ply in reversed(range(self.length)) if self.at(ply).to_move == self.seat), None)

    def advance(self, move: str) -> None:
        self._follow(*follow(self.record, self.truth, move))

    def _notes(self) -> dict[str, Any]:
        ending = {"hands": self.truth.hands} if self.truth.is_over() else {}
        return super()._notes() | {"match": {"seat": self.seat, "strength": self.strength, **ending}}
