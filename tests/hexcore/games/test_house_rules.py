"""Hexomino's `hand_size` and `blocked_cost`."""

import random
import zlib

import pytest

import hexcore
import search
from hexcore.games import rules_for, rules_with
from hexcore.model import mask_of
from hexcore.native import bridge, game_at, own_game
from search.evaluation._fits import misfit
from tests.hexcore.checker import check_game
from tests.hexcore.positions import fields, load, random_game

EXTREMES = [(2, 1, 0), (2, 28, 100), (3, 18, 100), (4, 14, 0), (4, 1, 100)]


def deal(seats, hand_size, blocked_cost, seed=0, **options):
    return hexcore.new_game(
        "hexomino", seats, seed, hand_size=hand_size, blocked_cost=blocked_cost, **options
    )


@pytest.mark.slow
@pytest.mark.parametrize("side", ["numbers", "colours"])
@pytest.mark.parametrize("extreme", EXTREMES)
def test_whole_games_agree_with_the_plain_reading(extreme, side):
    assert check_game(deal(*extreme, side=side))["place"]


@pytest.mark.parametrize(("seats", "hand_size", "blocked_cost"), EXTREMES)
def test_both_deals_fill_the_hands_as_far_as_the_set_goes(seats, hand_size, blocked_cost):
    pyspiel = pytest.importorskip("pyspiel", reason="the openspiel extra is not installed")
    from hexcore.openspiel import to_state

    game = f"hexsolve_hexomino(players={seats},hand_size={hand_size},blocked_cost={blocked_cost})"
    dealing = pyspiel.load_game(game).new_initial_state()
    while dealing.is_chance_node():
        dealing.apply_action(dealing.chance_outcomes()[0][0])
    for state in (deal(seats, hand_size, blocked_cost), to_state(dealing)):
        counts = [hand_size] * seats
        counts[state.to_move - 1] -= seats * hand_size == 56
        assert list(map(len, state.hands)) == counts
        assert state.options["blocked_cost"] == blocked_cost


@pytest.mark.parametrize(
    ("seats", "options", "words"),
    [
        (2, {"hand_size": 0}, "hand_size must be from 1 to 28 with 2 seats"),
        (3, {"hand_size": 19}, "hand_size must be from 1 to 18 with 3 seats"),
        (2, {"blocked_cost": -1}, "blocked_cost must be from 0 to 100"),
        (2, {"blocked_cost": 101}, "blocked_cost must be from 0 to 100"),
    ],
)
def test_a_bad_value_is_refused(seats, options, words):
    with pytest.raises(hexcore.PositionError, match=words):
        hexcore.new_game("hexomino", seats, **options)


def test_rules_from_before_the_house_rules_are_the_same_rules():
    identity = "hexomino", (("open_hands", False), ("side", "numbers"), ("min_pips", 0)), 2
    rules = rules_with(*identity)
    assert rules is rules_for("hexomino", {}, 2)
    assert rules.digest == zlib.crc32(repr(identity).encode()) << 32 != rules.changed(hand_size=6).digest


def stuck_with_a_bag_of_two():
    """The fields of a late position in which only one tile fits, and it is at the bottom of the bag."""
    for state in (state for seed in range(100) for state in random_game(deal(2, 1, 0, seed), seed)):
        rules, _, holdings = state.position[:3]
        left = sum(holdings.hands) + mask_of(holdings.yards[0])
        fitting = bridge.placeable(game_at(state.position), left)
        idle = rules.names_of(left & ~fitting)
        if fitting.bit_count() == 1 and len(idle) >= 3:
            return fields(state) | {
                "hands": [idle[2:], idle[:1]],
                "boneyard": [idle[1], *rules.names_of(fitting)],
            }
    raise AssertionError("no such position")


@pytest.mark.slow
def test_free_swaps_do_not_go_round_for_ever():
    stuck = stuck_with_a_bag_of_two()
    for score in range(200):  # each has other shuffles
        state = load(stuck, scores=[score, 0])
        native = own_game(state.position)
        for _ in range(30):
            if (move := state.legal_moves()[0]).kind == "swap":
                state.play(move)
            if bridge.text_of(native, code := bridge.legal_codes(native)[0]).startswith("swap"):
                bridge.play_for_record(native, code)
        assert state.legal_moves()[0].kind == "place"
        assert not bridge.legal_texts(native)[0].startswith("swap")


@pytest.mark.parametrize("extreme", EXTREMES)
def test_the_network_plays_on_but_is_not_called_fitted(extreme):
    state = deal(*extreme)
    found = search.Searcher(threads=1, memory=16).analyze(state, nodes=100)
    assert (found.evaluator, found.fitted) == ("network", False)
    assert found.moves[0].move in state.legal_moves()
    rules, rng = state.position.rules, random.Random(0)
    assert all(rules.variation(rng).seats <= rules.largest().seats for _ in range(10))


@pytest.mark.slow
@pytest.mark.parametrize("evaluator", ["network", "linear"])
@pytest.mark.parametrize("extreme", EXTREMES)
def test_views_are_searched_and_encoded_to_the_end(extreme, evaluator):
    searcher = search.Searcher(threads=1, memory=16, evaluator=evaluator)
    state = deal(*extreme)
    shapes = {
        name: hexcore.new_game("hexomino", state.players).observe(0, name).shape
        for name in ("planes", "compact")
    }
    while not state.is_over():
        view = state.view(state.to_move, history=True)
        assert not view.warnings()
        assert {name: view.observe(state.to_move, name).shape for name in shapes} == shapes
        move = searcher.analyze(view, nodes=200).moves[0].move
        state.play(state.move_of(state.action_of(move)))
    assert hexcore.loads(hexcore.dumps(state, record=True)).result() == state.result()


def test_a_network_trained_under_a_house_rule_is_for_that_rule():
    usual = rules_for("hexomino", {}, 2)
    small = usual.changed(hand_size=3)
    assert misfit(small, {}, usual) == "hand_size=3, not 5"
    assert misfit(small, {}, small.changed(blocked_cost=0)) is None
