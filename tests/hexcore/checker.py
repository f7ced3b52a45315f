"""The checker that every game joins: the plain reading, undo, copy, pickle, hash and files at each ply."""

import copy
import pickle
import random
from collections import Counter

import hexcore
from hexcore.model import parse_move
from hexcore.native import bridge, own_game, playouts
from hexcore.native._loading import hold
from tests.hexcore.positions import fields, load
from tests.reference.games import reading_of

_PERFT_BUDGET = 12  # the most moves from which the plain reading looks further ahead


def at_random(reading, moves, rng):
    return rng.choice(sorted(moves))


def check_game(state, seed=0, choose=at_random, plies=1000):
    """Plays on from a position that lists every tile. Returns how often each kind of move was played."""
    rng, reading = random.Random(seed), reading_of(fields(state))
    start, kinds, ply = state.copy(), Counter(), 0
    running = own_game(state.position)
    while (moves := check_position(state, reading, running, rng)) and ply < plies:
        move = choose(reading, moves, rng)
        before = state.copy()
        state.play(move)
        after = state.copy()
        state.undo()
        assert state == before != after
        assert hexcore.dumps(state, record=True) == hexcore.dumps(before, record=True)
        assert state.legal_moves() == sorted(moves)
        state.play(move)
        assert state == after
        reading.play(move)
        bridge.enact(running, bridge.find(running, parse_move(move)[0]))
        hold(running, state.position.holdings)
        bridge.settle(running)
        if move.startswith("swap"):
            shuffled = fields(state)["boneyard"]
            assert sorted(shuffled) == sorted(reading.boneyard)
            reading.boneyard = shuffled
        kinds[hexcore.Move(move).kind] += 1
        ply += 1
        is_free_swap = move.startswith("swap") and not moves[move]  # its shuffle depends on the history
        if (
            ply % 16 == 0 or is_free_swap
        ):  # replaying costs a whole game, so the plies between extend the last replay
            replayed = hexcore.loads(hexcore.dumps(state, record=True))
        else:
            replayed = load(fields(before), moves=state.history[-1:])
        assert replayed == state
    replayed, rewound = hexcore.loads(hexcore.dumps(state, record=True)), state.copy()
    assert replayed == state
    assert replayed.history == state.history
    for _ in range(ply):
        rewound.undo()
    assert rewound == start
    return kinds


def check_position(state, reading, running, rng):
    """`running` is a native game that has followed the moves and was never reloaded, as in a search."""
    moves, written = reading.moves(), fields(state)
    assert written == written | reading.fields()
    assert state.legal_moves() == sorted(moves), written
    tried = rng.sample(sorted(moves), min(len(moves), 8))
    assert {move: state.points(move) for move in tried} == {move: moves[move] for move in tried}, written
    result = state.result()
    assert (result and (result.scores, result.winners)) == reading.result(), written
    assert state.is_over() == (not moves)
    for twin in (state.copy(), copy.deepcopy(state), pickle.loads(pickle.dumps(state)), load(written)):
        assert twin == state
        assert hash(twin) == hash(state)
        assert fields(twin) == written
    assert twin.legal_moves() == sorted(moves)
    for native in (running, own_game(state.position)):
        codes = bridge.legal_codes(native)
        assert len(codes) == len(moves)
        assert {bridge.text_of(native, code): bridge.points(native, code) for code in codes} == moves, written
        assert not moves or {bridge.text_of(native, c) for c in playouts.random_codes(native, 20, 0)} <= set(
            moves
        )
    _check_perft(state, reading, moves, rng)
    return moves


def _check_perft(state, reading, moves, rng):
    """Searches play with native hands, save and restore, and so does this count."""
    if 0 < len(moves) <= _PERFT_BUDGET and rng.random() < 0.1:
        try:
            counted = state.perft(2)
        except hexcore.UnknownTilesError:
            assert any(move.startswith("swap") for move in [*state.history, *moves])
        else:
            assert counted == reading.perft(2), fields(state)
