"""The compact encoding, read back by the manual's words alone."""

import itertools

import numpy as np
import pytest

import hexcore
from hexcore.encoding import Compact, encoding_for
from hexcore.encoding.encoder import sites
from hexcore.model import DIRECTIONS, levels
from tests.hexcore.positions import HEXTILES, SETUPS, deal, fields, load, played, random_game


def rows_of(state, seat):
    columns = Compact(state.position.rules).columns
    return [
        dict(zip(columns, row, strict=True)) for row in state.observe(seat, "compact").astype(int).tolist()
    ]


def cells_of(row):
    return tuple((row[f"q_{half}"], row[f"r_{half}"]) for half in (0, 1) if f"q_{half}" in row)


def values_of(row):
    return tuple(value for name, value in row.items() if name.startswith("value_"))


def turned(cell, times):
    return turned((cell[0] + cell[1], -cell[0]), times - 1) if times else cell


@pytest.mark.parametrize("setup", SETUPS)
def test_an_observation_holds_the_whole_view_and_says_whose_it_is(setup):
    for state in random_game(deal(setup, 3), 3):
        seat = len(state.history) % state.players
        rules, layout, *_ = state.position
        seats = [(seat + turn) % state.players for turn in range(state.players)]
        rows, hands = rows_of(state, seat), state.view(seat).hands
        names = rules.names * rules.set_count
        laid = {
            (values_of(row), cells_of(row), row["height"] - 1, seats[number // len(rules.names)])
            for number, row in enumerate(rows)
            if row["height"]
        }
        owners = layout.owners or [seat] * len(layout.board)
        tiles = zip(layout.board, levels(layout.board), owners, strict=True)
        assert laid == {(tile.values, tile.cells, level, owner) for tile, level, owner in tiles}
        top = rows[-1]
        for turn, each in enumerate(seats):
            held = [name for name, row in zip(names, rows, strict=True) if row[f"held_{turn}"]]
            assert hands[each] == (held or (top[f"count_{turn}"] or []))
            assert top[f"score_{turn}"] == state.scores[each]
            assert (top[f"to_move_{turn}"], top[f"is_seat_{turn}"]) == (each == state.to_move, turn == seat)
            assert top.get(f"out_{turn}", 0) == (each in layout.out)
            pawns = [cells_of(r)[half] for r in rows for half in (0, 1) if r.get(f"pawn_on_{half}_{turn}")]
            assert sorted(pawns) == list(dict(enumerate(layout.pawns)).get(each, ()))
        boneyards = [top[f"boneyard_{number}"] for number in range(rules.set_count)]
        assert (
            boneyards
            == [state.position.holdings.yard_sizes[rules.set_of(s)] for s in seats][: len(boneyards)]
        )
        assert sum(row["unseen"] for row in rows) == sum(boneyards) + sum(
            h for h in hands if isinstance(h, int)
        )
        due = [kind for kind in ("pawn", "step", "take") if top.get(f"{kind}_due")]
        assert due == list(filter(None, [rules.kind_due(layout)]))


@pytest.mark.parametrize("setup", SETUPS)
def test_nothing_hidden_and_no_order_of_play_shows(setup):
    for plies in (0, 7, 20):
        state = played(setup, 4, plies)
        view = state.view(state.to_move)
        twin = view.sample(1)
        twin = hexcore.State(twin.position._replace(layout=twin.position.layout.canonical()))
        for other in (view, twin):
            assert (other.observe(state.to_move, "compact") == state.observe(state.to_move, "compact")).all()
            assert other.legal_actions() == state.legal_actions()


@pytest.mark.parametrize("encoding", ["compact", "planes"])
@pytest.mark.parametrize("setup", SETUPS)
def test_moves_and_actions_match_one_to_one(setup, encoding):
    for state in random_game(deal(setup, 5), 5):
        actions, moves = state.legal_actions(encoding), state.legal_moves()
        assert len(set(actions)) == len(moves)
        assert all(0 <= each < encoding_for(state.position.rules, encoding).count for each in actions)
        for move in moves[:: len(moves) // 2 + 1]:
            assert state.move_of(state.action_of(move, encoding), encoding) == move


@pytest.mark.parametrize("setup", ["hextol", "hextad", "hextup", "hextwar2"])
def test_a_placement_is_its_anchor_its_site_and_its_values(setup):
    places = sites()
    for state in itertools.islice(random_game(deal(setup, 6), 6), 0, 20, 3):
        rows = rows_of(state, state.to_move)
        for text, action in Compact(state.position.rules).numbers(state.position).items():
            if action < len(rows) * 30 * 49:
                anchor, site, *values = np.unravel_index(action, (len(rows), 30, 7, 7))
                (q, r), (other_q, other_r) = cells_of(rows[anchor])
                turn = DIRECTIONS.index((other_q - q, other_r - r))
                cells = [(q + dq, r + dr) for dq, dr in (turned(cell, turn) for cell in places[site])]
                move = hexcore.Move(text)
                assert dict(zip(cells, values, strict=True)) == dict(
                    zip(move.cells, move.values, strict=True)
                )


def test_the_longest_and_furthest_layout_is_not_clipped():
    tiles = hexcore.new_game("hextend", max_pips=9).position.rules.names
    board = [f"{tile}@{2 * n + 9890},-9999:{2 * n + 9891},-9999" for n, tile in enumerate(tiles[:-2])]
    state = load(game="hextend", options={"max_pips": 9}, board=board, hands=[[tiles[-2]], [tiles[-1]]])
    assert cells_of(rows_of(state, 0)[52]) == ((9994, -9999), (9995, -9999))
    assert sorted(map(state.move_of, state.legal_actions())) == state.legal_moves() != []


@pytest.mark.parametrize("game", HEXTILES)
def test_it_is_small(game):
    state = hexcore.new_game(game)
    compact, planes = (encoding_for(state.position.rules, name) for name in ("compact", "planes"))
    assert 10 * compact.count <= planes.count
    assert 20 * state.observe(0, "compact").nbytes <= state.observe(0).nbytes


def test_refusals():
    state = deal("hextol", 1)
    for action in (-1, 0, 10**30):
        with pytest.raises(hexcore.MoveError, match="illegal here"):
            state.move_of(action)
    with pytest.raises(hexcore.MoveError, match="must place"):
        state.action_of("pass")
    with pytest.raises(ValueError, match="did you mean 'compact'"):
        state.observe(0, "compcat")
    with pytest.raises(hexcore.UnknownTilesError, match="a count"):
        load(fields(state.view(1 - state.to_move))).legal_actions()
