"""Rule sets, by their headings in search/settings.json, and a game between some players."""

from collections.abc import Callable, Sequence
from typing import Any

import hexcore
import search

RuleSets = dict[str, tuple[str, dict[str, Any]]]

PROFILES: RuleSets = {  # for two seats
    **{game: (game, {}) for game in hexcore.GAMES},
    "hextad-lenient": ("hextad", {"strict": False}),
    "hextup-sequential": ("hextup", {"sequential": True}),
    "hexomino-colours": ("hexomino", {"side": "colours"}),
}
RULE_SETS: RuleSets = {
    **PROFILES,
    **{
        f"{name}-{seats}": (PROFILES[name][0], PROFILES[name][1] | {"players": seats})
        for name in ("hexomino", "hexomino-colours", "heptalion")
        for seats in (3, 4)
    },
    **{
        f"heptalion-{seats}-hidden": ("heptalion", {"players": seats, "open_hands": False})
        for seats in (3, 4)
    },
}
PUBLISHED = sorted(RULE_SETS.keys() - {"hextad-lenient"})

Player = Callable[[hexcore.State], str]


def deal(rule_set: str, seed: int) -> hexcore.State:
    game, options = RULE_SETS[rule_set]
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
