import json
import random

import numpy as np
import pytest

import hexcore

USUAL_SHAPE = 21, 58, 58
SHAPES = {
    "hextup": (25, 114, 114),
    "hextwar1": (48, 58, 58),
    "hextwar2": (48, 58, 58),
    "hexomino": (29, 58, 58),
    "heptalion": (22, 11, 11),
}


def load(**fields):
    return hexcore.loads(json.dumps(fields))


def cells(plane):
    """The marked cells of a plane of the table, by the manual's formula."""
    return {(int(column) - len(plane) // 2, int(row) - len(plane) // 2) for row, column in np.argwhere(plane)}


def flags(plane):
    return np.flatnonzero(plane).tolist()


def constants(planes):
    assert (planes == planes[:, :1, :1]).all()
    return planes[:, 0, 0].tolist()


def random_game(game, players=2, **options):
    state, rng = hexcore.new_game(game, players, seed=1, **options), random.Random(1)
    yield state
    while moves := state.legal_moves():
        state.play(rng.choice(moves))
        yield state


@pytest.mark.parametrize("game", hexcore.GAMES)
def test_the_shape_is_fixed_and_each_position_has_its_own_planes(game):
    seen = {}
    for state in random_game(game):
        planes = state.observe(1)
        assert (planes.shape, planes.dtype) == (SHAPES.get(game, USUAL_SHAPE), np.float32)
        assert (planes == state.view(1).observe(1)).all()
        assert seen.setdefault(hash(planes.tobytes()), state.view(1)) == state.view(1)


def test_the_planes_of_a_hextiles_position():
    board, hands = ["33@0,0:1,0", "35@-1,0:-2,1"], [["00", "02"], ["01", "03", "66"]]
    planes = load(game="hextol", board=board, hands=hands, scores=[4, 9], to_move=1).observe(1)
    assert cells(planes[0]) == {(0, 0), (1, 0), (-1, 0), (-2, 1)}
    assert {pips: cells(planes[1 + pips]) for pips in range(7) if planes[1 + pips].any()} == {
        3: {(0, 0), (1, 0), (-1, 0)},
        5: {(-2, 1)},
    }
    assert list(map(cells, planes[8:11])) == [{(0, 0)}, set(), {(-2, 1)}]
    assert list(map(flags, planes[11:14])) == [[1, 3, 27], [], sorted(set(range(28)) - {1, 3, 27, 18, 20})]
    assert constants(planes[14:]) == [3, 2, 21, 9, 4, 1, 0]


def test_another_hand_shows_only_when_hands_are_open():
    def observed(other, open_hands):
        options = {"open_hands": open_hands}
        return load(game="hextad", options=options, board=["33@0,0:1,0"], hands=[["00"], [other]]).observe(0)

    assert (observed("01", False) == observed("66", False)).all()
    assert flags(observed("66", True)[12]) == [27]


@pytest.mark.parametrize("step", [(1, 0), (0, 1), (1, -1)])
@pytest.mark.parametrize("start", [0, -9000])
def test_a_line_of_every_tile_is_whole_and_its_ends_do_not_meet(step, start):
    line = [f"{start + n * step[0]},{start + n * step[1]}" for n in range(56)]
    tiles = [f"{low}{high}" for low in range(7) for high in range(low, 7)]
    board = [f"{tile}@{line[2 * n]}:{line[2 * n + 1]}" for n, tile in enumerate(tiles)]
    planes = load(game="hextad", board=board, hands=[[], []]).observe(0)
    assert np.count_nonzero(planes[0]) == 56
    assert planes[1:8].sum(axis=(1, 2)).tolist() == [8] * 7
    assert (planes[0] * np.roll(planes[0], step[::-1], axis=(0, 1))).sum() == 55


def test_hextup_shows_heights_and_the_colours_on_top():
    board = ["33@0,0:1,0", "35@2,0:3,0", "33@1,0:2,0"]
    planes = load(game="hextup", board=board, owners=[0, 0, 1], hands=[["00"], ["00"]]).observe(1)
    assert cells(planes[0] == 2) == cells(planes[11]) == {(1, 0), (2, 0)}
    assert cells(planes[0] == 1) == cells(planes[12]) == {(0, 0), (3, 0)}
    assert cells(planes[8]) == {(1, 0)}


def test_hextwar_shows_pawns_buried_tiles_and_the_phase():
    board, pawns = ["34@0,0:1,0", "56@2,0:3,0", "45@1,0:2,0"], [["0,0"], ["3,0"]]
    planes = load(game="hextwar2", board=board, hands=[[], []], phase="step", pawns=pawns).observe(1)
    assert list(map(cells, planes[11:13])) == [{(3, 0)}, {(0, 0)}]
    assert list(map(cells, planes[13:17])) == [{(0, 0), (2, 0)}, set(), set(), {(1, 0)}]
    assert constants(planes[-4:]) == [0, 0, 1, 0]


def test_hexomino_shows_a_value_for_each_corner():
    planes = load(game="hexomino", options={"min_pips": 1}, board=["231@2,-1"], hands=[["111"], 5]).observe(0)
    assert [number for number in range(19) if cells(planes[number]) == {(2, -1)}] == [0, 1 + 1, 7 + 2, 13 + 0]


def test_heptalion_shows_its_board_and_who_is_out():
    *_, state = random_game("heptalion", 3)
    planes = state.observe(2)
    for row, symbols in enumerate(state.options["board"]):
        for column, symbol in enumerate(symbols):
            assert flags(planes[1:8, row, column]) == ([] if symbol == "." else [int(symbol)])
    assert planes[0].sum() == 2 * planes[8:10].sum() == 2 * len(state.history)
    assert constants(planes[-3:]) == [seat not in state.result().winners for seat in (2, 0, 1)]


def test_the_smallest_games_have_room_for_their_tiles():
    assert hexcore.new_game("heptalion", seed=1, board=["01"]).observe(0)[10:12].sum() == 28
    assert hexcore.new_game("hextol", seed=1, max_pips=1, pool_size=1).observe(0).shape == (16, 8, 8)
