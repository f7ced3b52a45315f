"""Rule sets, by their headings in search/settings.json, and a game between some players."""

from collections.abc import Callable, Sequence
from typing import Any

import hexcore
import search
from hexcore.games import rules_class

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
        f"{name}-{seats}": (game, options | {"players": seats})
        for name, (game, options) in PROFILES.items()
        for seats in range(3, rules_class(game).seat_range[1] + 1)
    },
    **{
        f"heptalion-{seats}-hidden": ("heptalion", {"players": seats, "open_hands": False})
        for seats in (3, 4)
    },
}
PUBLISHED = sorted(name for name in RULE_SETS if not name.startswith(("hextad-lenient", "hextiles")))

RECIPES: dict[str, dict[str, Any]] = {  # the options that make `hextiles` a named game
    "hextol": {"must_match": "all", "score": "areas"},
    "hextad": {"match": "any", "must_match": "all", "corners": "sums", "score": "sums"},
    "hextend": {"least_matches": 2, "score": "none"},
    "hextvi": {"match": "sum", "least_matches": 2, "score": "none"},
}
HELD_OUT: list[dict[str, Any]] = [  # every `score` that its network has never met, with placing of each kind
    {"score": "matches+sides"},
    {"score": "matches+areas", "match": "sum"},
    {"score": "matches+sums", "match": "step"},
    {"score": "sides+areas", "must_match": "all"},
    {"score": "sides+sums", "match": "any", "corners": "sums"},
    {"score": "areas+sums", "ends": "out"},
    {"score": "matches+sides+areas", "least_matches": 2},
    {"score": "matches+sides+sums", "match": "sum", "ends": "out"},
    {"score": "matches+areas+sums", "match": "step", "must_match": "all"},
    {"score": "sides+areas+sums"},
]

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
