"""Many whole games from one state, as arrays."""

import operator
import random
from typing import TYPE_CHECKING, Literal, NamedTuple

from hexcore.common import quoted, seed_word
from hexcore.native import own_game
from hexcore.native.playouts import play_on
from hexcore.state._state import State, check_state

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_SLICE = 256  # games between two chances for Ctrl-C. It is fixed, so that a seed always gives the same games


class Playouts(NamedTuple):
    """A row for each game and a column for each seat."""

    scores: "NDArray[np.intc]"
    shares: "NDArray[np.float64]"


def playouts(
    state: State, games: int, policy: Literal["random", "greedy"] = "random", seed: int | None = None
) -> Playouts:
    """Plays games to the end, without the GIL, and returns the final scores and shares of first place.

    Tiles that the state does not list are dealt afresh for each game.
    """
    import numpy as np

    check_state(state)
    if policy not in ("random", "greedy"):
        raise ValueError(f"{quoted(policy)} is not a policy; use random or greedy")
    if operator.index(games) < 0:
        raise ValueError(f"the number of games must be 0 or more, not {quoted(games)}")
    seeds = random.Random(seed_word(seed))
    game = own_game(state.position)
    scores = np.empty((games, state.players), np.intc)
    shares = np.empty((games, state.players), np.float64)
    for start in range(0, games, _SLICE):
        rows = slice(start, start + _SLICE)
        play_on(game, seeds.getrandbits(64), policy == "greedy", scores[rows], shares[rows])
        shares[rows] /= shares[rows].sum(axis=1, keepdims=True)  # the game's thirds are single precision
    return Playouts(scores, shares)
