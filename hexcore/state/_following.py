"""A game as someone in one seat would write it down."""

from hexcore.model import Move
from hexcore.state._state import State


def follow(record: State, truth: State, move: str) -> tuple[State, State]:
    """Both after a legal move. `truth` lists every tile, and `record` began as one seat's view of it.

    The record learns only what that seat would: its own draws, and who goes out.
    """
    record, truth = record.copy(), truth.copy()
    truth.play(move)
    unseen = isinstance(record.hands[record.to_move], int)
    as_seen = "swap" if Move(move).kind == "swap" else move
    record.play(as_seen if unseen else truth.history[-1])
    while record.position.layout.out != truth.position.layout.out:
        record.play("pass")  # how a record says that a seat with an unseen hand went out
    return record, truth
