"""A game that is played at the screen, against the engine or between people."""

from collections.abc import Sequence
from typing import Any

from cli.typed_moves import with_marks
from cli.web._requests import Refusal
from cli.web._seating import Seating
from cli.web._session import Session
from hexcore import State
from hexcore.common import seed_word
from hexcore.model import Position, parse_move
from hexcore.state import dealt_afresh, follow, record_of

_NOT_CORRECTED = "a game against the engine is not corrected; take the move back"


class Match(Session):
    """People have some seats, and the engine the others.

    A line's `record` is the game as those people would write it down, so nothing drawn from it can give the
    engine's tiles away. The deal itself is in its `truth`, which only makes moves and ends the game.
    """

    def __init__(
        self, deal: State, seating: Seating, record: State | None = None, seed: int | None = None
    ) -> None:
        super().__init__(record or record_of(deal, seating.people), deal)
        self.seating, self.seed = seating, seed_word(seed)  # the seed is the engine's, and is never sent
        self._uncovered: int | None = None

    @property
    def truth(self) -> State:
        assert self.lines[0].truth is not None
        return self.lines[0].truth

    @property
    def people(self) -> Sequence[int]:
        return self.seating.people

    @property
    def awaited(self) -> int | None:
        """The person who is to move, while that hand is still covered."""
        return self.truth.to_move if self._covers(self.truth.to_move) else None

    def uncover(self, seat: int) -> None:
        if seat != self.truth.to_move or seat not in self.people:
            raise Refusal("a hand is uncovered only on its own player's turn")
        self._uncovered = seat

    def controls(self, seat: int) -> bool:
        return seat in self.people and not self._covers(seat)

    def hides(self, seat: int) -> bool:
        return self.withholds(seat) or self._covers(seat)

    def withholds(self, seat: int) -> bool:
        return seat not in self.people and not self.record.options["open_hands"]

    def why_unsearchable(self, ply: int) -> str | None:
        state = self.at(ply)
        if state.is_over() or self.controls(state.to_move):
            return super().why_unsearchable(ply)
        is_person = state.to_move in self.people
        return "The hand to move is covered." if is_person else "The engine's turns are not analysed."

    def whole_position(self, ply: int) -> Position:
        return self.truth.position if ply == self.length and self.truth.is_over() else self.at(ply).position

    def engine_view(self) -> State | None:
        """What the engine may see, if it is to move."""
        truth = self.truth
        is_its_turn = not (truth.is_over() or truth.to_move in self.people)
        return truth.view(truth.to_move, history=True) if is_its_turn else None

    def play(self, ply: int, move: str) -> int:
        seen = self.at(ply)
        if seen.to_move not in self.people:
            raise Refusal("it is the engine's turn")
        if self._covers(seen.to_move):
            raise Refusal("the hand to move is covered; its player uncovers it first")
        action, drawn = parse_move(with_marks(move, seen), seen.position.rules.symbols)
        if drawn:
            raise Refusal(f"{action}: the tile is drawn for you; leave out the +tile")
        seen.view(seen.to_move).points(str(action))  # an illegal move is explained from what its player sees
        if ply < self.length:
            self.rewind(ply)
        self.advance(str(action))
        return self.length

    def reveal(self, ply: int, seat: int, tiles: list[Any], answers: list[str] | None = None) -> str | None:
        raise Refusal("no hand is revealed in a game against the engine")

    def correct(
        self, ply: int, entry: str, inserts: bool = False, answers: list[str] | None = None
    ) -> str | None:
        raise Refusal(_NOT_CORRECTED)

    def with_start(self, start: State, answers: list[str] | None) -> tuple[Session, str | None]:
        raise Refusal(_NOT_CORRECTED)

    def rewind(self, ply: int) -> None:
        """Starts a line with the unseen tiles dealt afresh. A main line that has ended stays the main one."""
        takes_over = self.lines[0] is self.main and not self.truth.is_over()
        self._show(self._branch(*dealt_afresh(self.record.up_to(ply), self.people)))
        self.main = self.lines[0] if takes_over else self.main
        self.before_mend = None
        self._drop_repeats()
        self._cover_unless_to_move()

    def last_turn(self) -> int | None:
        """The ply at which a person last moved."""
        plies = reversed(range(self.length))
        return next((ply for ply in plies if self.at(ply).to_move in self.people), None)

    def advance(self, move: str) -> None:
        self._follow(*follow(self.record, self.truth, move))
        self._cover_unless_to_move()

    def _covers(self, seat: int) -> bool:
        """Whether a person's hand is kept from the other people."""
        has_secrets = len(self.people) > 1 and not (self.record.options["open_hands"] or self.truth.is_over())
        return has_secrets and seat in self.people and not seat == self._uncovered == self.truth.to_move

    def _cover_unless_to_move(self) -> None:
        if self._uncovered != self.truth.to_move:
            self._uncovered = None

    def _notes(self) -> dict[str, Any]:
        ending = {"hands": self.truth.hands} if self.truth.is_over() else {}
        return super()._notes() | {"match": self.seating.as_json() | ending}
