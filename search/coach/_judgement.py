"""What a review says of one move."""

from dataclasses import dataclass
from typing import Any

from hexcore import Move

FAULTS = {"blunder": 0.2, "mistake": 0.1, "inaccuracy": 0.05}  # the least win chance that each one loses


@dataclass(frozen=True)
class Judgement:
    """Chances and margins are the mover's, and None where the verdict is `unknown`."""

    ply: int  # the entries of the record before this move, as --ply counts them
    seat: int
    move: Move
    verdict: str  # best, good, inaccuracy, mistake, blunder, forced or unknown
    best_move: Move | None = None
    win: float | None = None
    best_win: float | None = None
    lost: float | None = None
    margin: float | None = None
    best_margin: float | None = None
    exact: bool = False  # the position's best result and the move's are proven, margins and all
    partial: bool = False  # the hand was a count, so only other places for the same tile were weighed
    error: float | None = None  # the standard error of `lost`; 0 if that is proven
    unsure: bool = False  # another verdict lies within the error
    luck: float | None = None  # what the tile drawn after it added to the win chance
    why: list[str] | None = None  # once explained: how the move differs from the best

    def as_json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "why" or value is not None}


def verdict_for(lost: float) -> str:
    return next((name for name, least in FAULTS.items() if lost >= least), "good")
