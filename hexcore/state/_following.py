"""A game as the people in some of its seats would write it down, beside the deal that lies behind it."""

from collections.abc import Sequence

from hexcore.model import Move
from hexcore.state._state import State, record_of


def follow(record: State, truth: State, move: str) -> tuple[State, State]:
    """Both after a legal move. `truth` lists every tile, and `record` began as some seats' view of it.

    The record learns only what they would: their own draws, and who goes out.
    """
    record, truth = record.copy(), truth.copy()
    truth.play(move)
    unseen = isinstance(record.hands[record.to_move], int)
    as_seen = "swap" if Move(move).kind == "swap" else move
    record.play(as_seen if unseen else truth.history[-1])
    while record.position.layout.out != truth.position.layout.out:
        record.play("pass")  # how a record says that a seat with an unseen hand went out
    return record, truth


def dealt_afresh(state: State, seats: Sequence[int], seed: int | None = None) -> tuple[State, State]:
    """Those seats' record, and a new deal of all that they cannot see, for when a move is taken back.

    With the old deal they would know what they are about to draw, and some of the other hands.
    """
    record = record_of(state, seats)
    record.comment, record.meta = state.comment, state.meta
    return record, record.sample(seed)
