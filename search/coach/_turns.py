"""The moves of a record."""

from typing import NamedTuple

from hexcore import Move, State
from hexcore.model import parse_move
from hexcore.play import parse_reveal


class Turn(NamedTuple):
    ply: int
    before: State
    move: Move
    drawn: str  # the tile that the mover then drew, or empty if it drew none that the record names


def turns_of(state: State, seat: int | None = None) -> list[Turn]:
    """The history without the entries that are no move: reveals, and passes that were ignored."""
    steps = ((ply, state.up_to(ply), entry) for ply, entry in enumerate(state.history))
    return [
        Turn(ply, before, Move(parse_move(entry)[0]), entry.partition("+")[2])
        for ply, before, entry in steps
        if seat in (None, before.to_move)
        and not parse_reveal(entry)
        and not (entry == "pass" and before.position.excused)
    ]
