"""The rules that have weights and settings of their own, and a game between two players."""

from collections.abc import Callable, Sequence

import hexcore
import search

PROFILES: dict[str, tuple[str, dict[str, object]]] = {
    **{game: (game, {}) for game in hexcore.GAMES},
    "hextad-lenient": ("hextad", {"strict": False}),
    "hextup-sequential": ("hextup", {"sequential": True}),
    "hexomino-colours": ("hexomino", {"side": "colours"}),
}

Player = Callable[[hexcore.State], str]


def deal(profile: str, seed: int) -> hexcore.State:
    game, options = PROFILES[profile]
    return hexcore.new_game(game, seed=seed, **options)


def player(
    searcher: search.Searcher, *, time: float | None = None, nodes: int | None = None, top: int = 1
) -> Player:
    return lambda state: searcher.analyze(state, time, nodes=nodes, top=top).moves[0].move


def play_out(state: hexcore.State, players: Sequence[Player]) -> tuple[list[float], list[int]]:
    """Each seat's share of first place, and its final score."""
    while (result := state.result()) is None:
        state.play(players[state.to_move](state))
    return [(seat in result.winners) / len(result.winners) for seat in range(state.players)], result.scores
