"""The native pieces that all games share, and the loading of positions into them."""

from hexcore.native._loading import (
    borrowed_game,
    fresh_deal,
    game_at,
    game_for,
    layout_after,
    own_game,
    redealt,
    settled_layout,
)

__all__ = [
    "borrowed_game",
    "fresh_deal",
    "game_at",
    "game_for",
    "layout_after",
    "own_game",
    "redealt",
    "settled_layout",
]
