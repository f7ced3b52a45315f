"""No key may match an empty slot, another board's entry, or an entry of the other format."""

import random
from functools import cache

import pytest

import hexcore
import search
from tests.hexcore.positions import load, tile_set
from tests.search.engine.endgames import margins_by_move, outcome_of

BOARDS_A_TEST = 1000


def mover_wins(rows, hands):
    """Plain minimax. A placement needs two squares and a tile, and excludes all that need any of them."""
    squares = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."}
    needs = [
        frozenset({(x, y), other, "".join(sorted(squares[x, y] + squares[other]))})
        for x, y in squares
        for other in ((x + 1, y), (x, y + 1))
        if other in squares
    ]

    @cache
    def wins(mine, theirs):
        return any(
            not wins(*(tuple(filter(move.isdisjoint, side)) for side in (theirs, mine))) for move in mine
        )

    return wins(*(tuple(need for need in needs if need & set(hand)) for hand in hands))


def test_a_board_whose_checksum_ends_in_a_zero_byte():
    hand = ["00", "03", "06", "11", "14", "15", "16", "22", "25", "26", "33", "46", "55", "56"]
    hands = [hand, [tile for tile in tile_set() if tile not in hand]]
    state = load(game="heptalion", options={"board": ["466", "232"]}, hands=hands)
    assert max(margins_by_move(state, 100).values()) == -1
    assert search.solve(state).outcome == "loss"


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_small_boards_agree_with_plain_minimax(seed):
    """One searcher meets them all in a table of a few lines, with both kinds of kernel."""
    rng, searcher, solved = random.Random(seed), search.Searcher(memory=1e-3), 0
    while solved < BOARDS_A_TEST:
        width, height = rng.randint(2, 4), rng.randint(2, 3)
        rows = ["".join(rng.choices("0123456", k=width)) for _ in range(height)]
        state = hexcore.new_game("heptalion", seed=rng.getrandbits(32), board=rows)
        if state.is_over():
            continue
        wins = mover_wins(rows, state.hands)
        assert searcher.solve(state).outcome == outcome_of(1 if wins else -1), hexcore.dumps(state)
        best = searcher.analyze(state, depth=8, top=1).moves[0]
        assert (best.exact, best.win) == (True, wins), hexcore.dumps(state)
        solved += 1


@pytest.mark.parametrize("seed", range(40))
def test_duels_on_ragged_boards_agree_with_plain_minimax(seed):
    """Holes make safe placements, and few symbols give a tile many places."""
    rng = random.Random(seed)
    marks = ".." + "0123456"[: rng.randint(3, 7)] * 2
    rows = ["".join(rng.choices(marks, k=5)) for _ in range(5)]
    state = hexcore.new_game("heptalion", seed=seed, board=rows)
    assert not state.is_over()
    assert search.solve(state).outcome == ("win" if mover_wins(rows, state.hands) else "loss")
