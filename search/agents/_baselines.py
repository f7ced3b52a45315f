"""Fixed players to measure the searchers against. Each takes the mover's view and a seed."""

import random

from hexcore import Move, MoveError, State
from hexcore.common import seed_word
from hexcore.native import bridge, game_at, own_game
from search.runtime.rollouts import gains_after_reply

_LOOKAHEAD_DEALS = 8


def random_move(view: State, seed: int) -> Move:
    return _chosen(view, seed, greedy=False)


def greedy_move(view: State, seed: int) -> Move:
    """The most points at once, with ties broken at random."""
    return _chosen(view, seed, greedy=True)


def lookahead_move(view: State, seed: int) -> Move:
    """The most points less those of the next seat's best reply, over sampled hands."""
    game = own_game(view.position.seen_by(view.to_move))
    codes = bridge.legal_codes(game)
    if len(codes) < 2:
        return random_move(view, seed)
    random.Random(seed).shuffle(codes)
    gains = gains_after_reply(game, codes, _LOOKAHEAD_DEALS, seed_word(seed))
    return Move(bridge.text_of(game, codes[gains.index(max(gains))]))


def _chosen(view: State, seed: int, greedy: bool) -> Move:
    move = bridge.choose(game_at(view.position), seed_word(seed), greedy)
    if move is None:
        raise MoveError("the game is over")
    return Move(move)
