"""A game at the terminal: who sits where, the record that is saved, and the deal behind it."""

import random
from collections.abc import Sequence

from hexcore import Move, MoveError, State
from hexcore.common import seed_word
from hexcore.state import dealt_afresh, follow
from search.coach import turns_of


class Sitting:
    """The record lists every hand. After a move is taken back, only the deal has the boneyard's order."""

    def __init__(self, record: State, people: Sequence[int], seed: int | None) -> None:
        self.record, self.people = record, people
        self._rng = random.Random(seed_word(seed))
        self._deal = record.sample(self._rng.getrandbits(64)) if record.unknowns() else record

    @property
    def has_secrets(self) -> bool:
        """Whether people must hide their hands from each other."""
        return len(self.people) > 1 and not (self.record.options["open_hands"] or self.record.is_over())

    def view(self, seat: int) -> State:
        return self.record.view(seat, history=True)

    def play(self, move: Move) -> None:
        self.record, self._deal = follow(self.record, self._deal, move)

    def take_back(self) -> tuple[int, Move]:
        """The last choice that a person made, and whose it was."""
        own = [
            turn
            for turn in turns_of(self.record)
            if (seat := turn.before.to_move) in self.people and isinstance(turn.before.hands[seat], list)
        ]
        if not own:
            raise MoveError("you have no move to take back")
        _, before, move, _ = ([turn for turn in own if len(turn.before.legal_moves()) > 1] or own)[-1]
        seen, self._deal = dealt_afresh(before, self.people, self._rng.getrandbits(64))
        for seat, hand in enumerate(self._deal.hands):
            if isinstance(seen.hands[seat], int) and isinstance(hand, list):
                seen.reveal(seat, hand)
        self.record = before if before == self._deal else seen  # where nothing is unseen, nothing is lost
        return before.to_move, move
