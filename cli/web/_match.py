"""A game against the engine."""

from typing import Any

from cli.web._requests import Refusal
from cli.web._session import Session
from hexcore import Result, State
from hexcore.model import parse_move
from hexcore.state import follow


class Match(Session):
    """The user has one seat, and the engine the others.

    `record` is the game as someone in the user's seat would write it down, so nothing drawn from it can
    give a tile away. The deal itself is in `_truth`, which only makes moves and the final scores.
    """

    def __init__(self, deal: State, seat: int, strength: int) -> None:
        super().__init__(deal.view(seat))
        self.seat, self.strength = seat, strength
        self._truth = deal

    def controls(self, seat: int) -> bool:
        return seat == self.seat

    def hides(self, seat: int) -> bool:
        return seat != self.seat and not self.record.options["open_hands"]

    def result(self, ply: int) -> Result | None:
        return self._truth.result() if ply == self.length else None

    def engine_view(self) -> State | None:
        """What the engine may see, if it is to move."""
        truth = self._truth
        is_its_turn = not (truth.is_over() or self.controls(truth.to_move))
        return truth.view(truth.to_move, history=True) if is_its_turn else None

    def play(self, ply: int, move: str) -> None:
        seen = self.at(ply)
        if not self.controls(seen.to_move):
            raise Refusal("it is the engine's turn")
        action, drawn = parse_move(move, seen.position.rules.symbols)
        if drawn:
            raise Refusal(f"{action}: the tile is drawn for you; leave out the +tile")
        seen.points(move)  # an illegal move is explained from what the user sees
        if ply < self.length:
            self.rewind(ply)
        self.advance(str(action))

    def reveal(self, ply: int, seat: int, tiles: list[Any]) -> None:
        raise Refusal("no hand is revealed in a game against the engine")

    def rewind(self, ply: int) -> None:
        """Deals the unseen tiles afresh, since the moves taken back have shown some of them."""
        self.record = self.record.up_to(ply)
        self._truth = self.record.sample()

    def last_turn(self) -> int | None:
        """The ply at which the user last moved."""
        return next((ply for ply in reversed(range(self.length)) if self.at(ply).to_move == self.seat), None)

    def advance(self, move: str) -> None:
        self.record, self._truth = follow(self.record, self._truth, move)
