"""The ends of self-played games, solved one move further back at a time with every tile seen."""

from collections.abc import Iterator

import hexcore
import search
from benchmarks.profiles import deal, play_out, player


def solved_endings(game: str, seed: int, seconds: float) -> Iterator[tuple[hexcore.State, search.Proof]]:
    """From the last move, until a proof takes over half of the `seconds` that each may have."""
    state, searcher = deal(game, seed), search.Searcher(seed=seed)
    play_out(state, [player(searcher, nodes=500)] * 2)
    while state.history:
        state.undo()
        position = hexcore.loads(hexcore.dumps(state))
        try:
            proof = search.solve(position, seconds, clairvoyant=True)
        except hexcore.UnknownTilesError:
            return
        if not proof.finished:
            return
        yield position, proof
        if proof.seconds > seconds / 2:  # the next would hardly fit
            return
