"""Whether a game is over, and how it ended."""

from dataclasses import dataclass

from hexcore.common import UnknownTilesError
from hexcore.model import Position
from hexcore.native import bridge, game_at


@dataclass(frozen=True)
class Result:
    """How a game ended: the final scores, and every seat that shares first place."""

    __module__ = "hexcore"

    scores: list[int]
    winners: list[int]


def is_over(position: Position) -> bool:
    return bridge.is_over(game_at(position))


def result_of(position: Position) -> Result | None:
    """None until the game is over."""
    game = game_at(position)
    if not bridge.is_over(game):
        return None
    if position.rules.counts_hands and None in position.holdings.hands:
        hands = " and ".join(position.unknown_hands())
        raise UnknownTilesError(f"the final scores need {hands}: reveal them")
    return Result(*bridge.result(game))
