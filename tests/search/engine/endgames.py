"""Random endgames, and plain minimax to judge them by."""

import random

import hexcore
from tests.hexcore.positions import deal

# Small sets reach an endgame in which the moves are few enough for plain minimax to go several plies deep.
SMALL = {"max_pips": 3, "pool_size": 3}
SETUPS = {
    **{game: (game, 2, {}) for game in hexcore.GAMES},
    "hextol": ("hextol", 2, SMALL),
    "hextad": ("hextad", 2, {"max_pips": 2, "pool_size": 2}),
    "hextad-lenient": ("hextad", 2, {"max_pips": 2, "pool_size": 2, "strict": False}),
    "hextup": ("hextup", 2, {"max_pips": 2, "pool_size": 2, "sequential": True}),
    "hexomino-3": ("hexomino", 3, {"open_hands": True}),
    "hexomino-4": ("hexomino", 4, {"open_hands": True, "side": "colours"}),
    "heptalion-3": ("heptalion", 3, {}),
    "heptalion-4": ("heptalion", 4, {}),
    "hextiles": ("hextiles", 2, SMALL | {"must_match": "all", "score": "matches+areas"}),
}


class TooLargeError(Exception):
    pass


def final_margin(state, seat):
    result = state.result()
    if not state.position.rules.has_points:
        return int(result.winners == [seat]) if seat in result.winners else -1
    return result.scores[seat] - max(result.scores[:seat] + result.scores[seat + 1 :])


def margins_by_move(state, most_nodes):
    """Plain minimax, with every other seat against the mover."""
    seat, nodes = state.to_move, 0

    def after(move):
        nonlocal nodes
        nodes += 1
        if nodes > most_nodes:
            raise TooLargeError
        state.play(move)
        try:
            margins = [after(reply) for reply in state.legal_moves()]
            return (max if state.to_move == seat else min)(margins) if margins else final_margin(state, seat)
        finally:
            state.undo()

    return {move: after(move) for move in state.legal_moves()}


def endgame(setup, seed, most_nodes=6000):
    """A random game's first position that hides nothing and that minimax can do, with its margins."""
    game, players, options = SETUPS[setup]
    rng = random.Random(seed)
    while True:
        state, found = hexcore.new_game(game, players, rng.getrandbits(32), **options), None
        while moves := state.legal_moves():
            state.play(rng.choice(moves))
        while state.history:
            state.undo()
            if state.view(state.to_move).unknowns() or state.position.holdings.yard_sizes[0]:
                break
            try:
                found = state.copy(), margins_by_move(state, most_nodes)
            except TooLargeError:
                break
        if found and len(found[1]) > 1:
            return found


def outcome_of(margin):
    return "win" if margin > 0 else "loss" if margin < 0 else "tie"


def before_the_end(setup, seed, plies):
    state, rng = deal(setup, seed), random.Random(seed)
    while moves := state.legal_moves():
        state.play(rng.choice(moves))
    for _ in range(plies):
        state.undo()
    return state
