"""A view holds nothing hidden, and a sample deals what is hidden fairly."""

import json
import pickle
from collections import Counter
from itertools import permutations, product

import pytest
from scipy.stats import chisquare

import hexcore
from hexcore.games import rules_class
from hexcore.model import mask_of
from hexcore.native import bridge, game_at
from tests.hexcore.positions import SETUPS, deal, fields, load, played, random_game, tile_set

TINY = {"max_pips": 2, "pool_size": 1}


@pytest.mark.parametrize("setup", [setup for setup in SETUPS if setup != "heptalion"])
def test_a_view_is_the_same_whatever_is_hidden(setup):
    state = played(setup, 2, 4)
    state.comment, state.meta = "seed 2", {"seed": 2}
    view = state.view(state.to_move)
    other = view.sample(1)
    assert other.hands != state.hands
    other_view = other.view(state.to_move)
    assert hexcore.dumps(view, record=True) == hexcore.dumps(other_view, record=True)
    assert pickle.dumps(view) == pickle.dumps(other_view)
    assert (view.history, view.comment, view.meta) == ([], None, None)
    assert not fields(view).keys() & {"boneyard", "boneyards"}
    assert [isinstance(hand, list) for hand in view.hands] == [
        s == state.to_move for s in range(state.players)
    ]
    assert view.legal_moves() == state.legal_moves()


@pytest.mark.parametrize("game", hexcore.GAMES)
def test_the_native_view_is_that_of_a_position(game):
    fewest, most = rules_class(game).seat_range
    were_deduced = set()
    for seats, open_hands, seed in product(range(fewest, most + 1), (False, True), range(3)):
        for state in random_game(hexcore.new_game(game, seats, seed, open_hands=open_hands), seed):
            for seat in range(seats):
                seen = state.position.seen_by(seat).holdings
                unseen = [
                    tiles | mask_of(yard or ()) for tiles, yard in zip(seen.unseen, seen.yards, strict=True)
                ]
                counts = [count * (hand is None) for hand, count in zip(seen.hands, seen.counts, strict=True)]
                assert bridge.view_as(game_at(state.position), seat) == (tuple(unseen), tuple(counts))
                if not open_hands:
                    were_deduced.add(any(hand for other, hand in enumerate(seen.hands) if other != seat))
    assert were_deduced == {False, True}


def test_open_hands_show_but_the_order_of_the_boneyard_never_does():
    state = hexcore.new_game("hextol", seed=1, open_hands=True)
    assert state.view(0).hands == state.hands
    assert "boneyard" not in fields(state.view(0))


def test_a_view_needs_a_seat():
    with pytest.raises(ValueError, match="there is no seat 2"):
        deal("hextol", 0).view(2)


def test_a_sample_is_repeatable_and_keeps_what_is_known():
    view = played("hextad", 0, 3).view(0)
    assert view.sample(1) == view.sample(1) != view.sample(2)
    assert view.sample(1).view(0) == view
    assert view.sample(1).sample(2) == view.sample(1)


def deal_of(state):
    position = fields(state)
    return json.dumps([position["hands"], position.get("boneyard", position.get("boneyards", []))])


def assert_samples_match(state, deals):
    seen = Counter(deal_of(state.sample(seed)) for seed in range(25 * len(deals)))
    assert seen.keys() == deals
    assert chisquare(list(seen.values())).pvalue > 1e-4


def test_samples_match_every_deal_of_a_tiny_set():
    state = load(game="hextol", options=TINY, board=["00@0,0:1,0"], hands=[["01"], 2])
    orders = permutations(["02", "11", "12", "22"])
    assert_samples_match(state, {json.dumps([[["01"], sorted(o[:2])], o[2:]]) for o in orders})


def test_samples_keep_the_two_sets_of_hextup_apart():
    options = {"max_pips": 1, "pool_size": 1}
    state = load(game="hextup", options=options, board=["00@0,0:1,0"], owners=[1], hands=[1, 1])
    orders = [(a, b) for a in permutations(tile_set(0, 1)) for b in permutations(["01", "11"])]
    assert_samples_match(state, {json.dumps([[a[:1], b[:1]], [a[1:], b[1:]]]) for a, b in orders})


def test_samples_give_a_seat_that_is_out_only_tiles_that_fit_nowhere():
    unseen, fitting = ["01", "12", "44", "55", "66"], {"01", "12"}
    own = [tile for tile in tile_set() if tile not in unseen]
    state = load(game="heptalion", options={"board": ["0123"]}, hands=[own, 2, 1, 2], out=[1])
    orders = [order for order in permutations(unseen) if fitting.isdisjoint(order[:2])]
    assert_samples_match(
        state, {json.dumps([[own, sorted(o[:2]), o[2:3], sorted(o[3:])], []]) for o in orders}
    )


def test_a_state_at_an_earlier_ply():
    state, earlier = played("hextad", 1, 5), played("hextad", 1, 2)
    state.comment = "kept"
    assert (state.at(2), state.at(2).history, state.at(2).comment) == (earlier, [], None)
    line = state.up_to(2)
    assert (line, line.history, line.comment) == (earlier, earlier.history, "kept")
    assert state.at(5) == state.up_to(5) == state
    state.up_to(5).undo()
    assert len(state.history) == 5


@pytest.mark.parametrize("ply", [-1, 6])
@pytest.mark.parametrize("method", [hexcore.State.at, hexcore.State.up_to])
def test_a_ply_must_be_in_the_history(method, ply):
    with pytest.raises(ValueError, match="use 0 to 5"):
        method(played("hextad", 1, 5), ply)


def test_a_state_says_what_it_does_not_list():
    state = played("hextad", 1, 2)
    assert state.unknowns() == []
    assert state.view(0).unknowns() == ["seat 1's hand", "the order of the boneyard"]
