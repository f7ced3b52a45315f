"""Whether play dies at once under some rules. Such games are mostly tied, and would pass for fair."""

from collections.abc import Iterable

from hexcore import State
from hexcore.model import Rules, parse_move
from hexcore.native import bridge, game_at
from hexcore.play import deal
from search.tournament.elo import Sample, interval

TILES_A_SEAT = 2  # a game in which fewer are laid has died at once

_RANDOM_GAMES = 100


def is_short(moves: Iterable[str], seats: int) -> bool:
    return sum(parse_move(move)[0].kind == "place" for move in moves) < TILES_A_SEAT * seats


def death_in_random_play(rules: Rules) -> str | None:
    """In words, if most games die. The deals are always the same, so every study of the rules agrees."""
    lived = 0
    for seed in range(_RANDOM_GAMES):
        lived += not _dies(rules, seed)
        if 2 * lived >= _RANDOM_GAMES:
            return None
    return _words(rules, f"{_RANDOM_GAMES - lived} of {_RANDOM_GAMES} random games")


def death_in_self_play(rules: Rules, early_ends: Sample) -> str | None:
    """In words, if most games surely die: good players may end at once what random ones do not."""
    if interval(early_ends)[0] <= 0.5:
        return None
    return _words(rules, f"{early_ends.mean:.0%} of the engine's games")


def _dies(rules: Rules, seed: int) -> bool:
    state = State(deal(rules, seed))
    while is_short(state.history, rules.seats):
        move = bridge.choose(game_at(state.position), seed * rules.longest_game + len(state.history), False)
        if move is None:
            return True
        state.play(move)
    return False


def _words(rules: Rules, games: str) -> str:
    return f"the seats laid fewer than {TILES_A_SEAT * rules.seats} tiles in {games}"
