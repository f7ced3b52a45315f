"""The game `hextiles`: its recipes against the named games, and other options against the plain reading."""

import pickle
import random
import re
from itertools import product

import pytest

import hexcore
import search
from benchmarks.profiles import HELD_OUT, RECIPES
from hexcore import drawing
from hexcore.common import DeadRulesError
from hexcore.games import rules_class, rules_for
from hexcore.model import parse_move
from hexcore.native import bridge, own_game, playouts
from hexcore.pictures import board_svg, palette
from hexcore.teaching import how_to_play, move_in_words
from tests.hexcore.checker import check_game
from tests.hexcore.games.test_features import described, facts
from tests.hexcore.positions import fields, load, random_game, tile_set
from tests.hexcore.recipes import CHOICES, any_recipe
from tests.reference.games import reading_of

EVERYTHING = "matches+sides+areas+sums"


def greedily(reading, moves, rng):
    """Half the time, since random play seldom scores."""
    return max(sorted(moves), key=moves.get) if rng.random() < 0.5 else rng.choice(sorted(moves))


def some_slow(quick, total):
    return [pytest.param(seed, marks=[pytest.mark.slow] * (seed >= quick)) for seed in range(total)]


@pytest.mark.parametrize("game", RECIPES)
@pytest.mark.parametrize("sizes", [{}, {"min_pips": 1, "max_pips": 9, "pool_size": 3}], ids=str)
def test_a_recipe_is_the_named_game(game, sizes):
    for seed in range(3):
        ours = hexcore.new_game("hextiles", seed=seed, **RECIPES[game], **sizes)
        named, rng = hexcore.new_game(game, seed=seed, **sizes), random.Random(seed)
        while True:
            assert fields(ours) | {"game": game, "options": sizes} == fields(named)
            moves = ours.legal_moves()
            assert moves == named.legal_moves()
            if not moves:
                break
            move = max(rng.sample(moves, min(len(moves), 4)), key=named.points)
            ours.play(move)
            named.play(move)
        assert ours.result() == named.result()


@pytest.mark.parametrize("seed", some_slow(16, 400))
def test_any_options_agree_with_the_plain_reading(seed):
    state = any_recipe(seed)
    check_game(state, seed, greedily)
    assert state.is_over()
    assert len(state.history) <= state.position.rules.longest_game


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_the_largest_sets_agree_too(seed):
    state = any_recipe(seed, spans=(8, 9), pool_size=2)
    for _ in random_game(state, seed):
        if len(fields(state)["boneyard"]) < 2:
            break
    check_game(state, seed, greedily, plies=4)
    assert not fields(state)["boneyard"]


def test_the_most_moves_there_can_be_are_listed_and_judged():
    """Half of the largest set lies in a line, and the mover holds the rest."""
    tiles = tile_set(0, 9)
    board = [f"{tile}@{2 * n},0:{2 * n + 1},0" for n, tile in enumerate(tiles[:27])]
    options = {"match": "any", "score": EVERYTHING, "max_pips": 9}
    state = load(game="hextiles", options=options, board=board, hands=[tiles[27:], [], [], []])
    position, moves = described(state)
    assert len(moves) == len(state.legal_moves()) > 15_000 and position


@pytest.mark.parametrize("seed", range(12))
def test_random_moves_are_uniform(seed):
    state = any_recipe(seed, pool_size=1, spans=(4,))
    for _, position in zip(range(3), random_game(state, seed), strict=False):
        native = own_game(position.position)
    codes = bridge.legal_codes(native)
    drawn = playouts.random_codes(native, 200 * len(codes), seed)
    assert set(drawn) == set(codes)
    assert all(130 < drawn.count(code) < 270 for code in codes)


@pytest.mark.parametrize("seed", some_slow(6, 100))
def test_the_features_tell_the_best_score_and_do_not_depend_on_the_way_here(seed):
    state = any_recipe(seed, spans=(4, 6, 8), open_hands=True)
    native = own_game(state.position)
    for ply, _ in enumerate(random_game(state, seed)):
        if ply:
            bridge.play_for_record(native, bridge.find(native, parse_move(state.history[-1])[0]))
        if ply % 6 == 5 and not state.is_over():
            (leading,) = [each for each in facts(state, "leading") if each["holder"] == each["rank"] == 0]
            best = max(bridge.points(native, code) for code in bridge.legal_codes(native))
            assert leading["points"] == min(79, best)
            assert described(state, native) == described(state)


def test_the_opener_is_any_seat_and_the_pool_follows_the_seats():
    for seats, pool in ((2, 7), (3, 5), (4, 5)):
        deals = [hexcore.new_game("hextiles", seats, seed) for seed in range(40)]
        assert {state.to_move for state in deals} == set(range(seats))
        assert [len(hand) for hand in deals[0].hands] == [pool] * seats
        assert rules_class("hextiles").defaults_for(seats) == deals[0].options


@pytest.mark.parametrize(("seats", "pool", "is_written"), [(2, 5, True), (3, 5, False), (3, 7, True)])
def test_a_pool_means_the_same_when_read_again(seats, pool, is_written):
    state = hexcore.new_game("hextiles", seats, 1, pool_size=pool)
    assert fields(state)["options"] == ({"pool_size": pool} if is_written else {})
    assert load(fields(state)).options == pickle.loads(pickle.dumps(state)).options == state.options


def test_openspiels_pool_follows_the_seats():
    pyspiel = pytest.importorskip("pyspiel")
    pytest.importorskip("hexcore.openspiel")
    for given, pool in (("players=2", 7), ("players=3", 5), ("players=3,pool_size=7,score=sums+sides", 7)):
        game = pyspiel.load_game(f"hexsolve_hextiles({given})")
        assert game.get_parameters()["pool_size"] == pool
        assert pyspiel.load_game(str(game)).get_parameters() == game.get_parameters()


def test_a_score_is_read_kindly_and_stored_in_one_order():
    rules = rules_for("hextiles", {"score": " Sums + matches+AREAS", "least-matches": "2"}, 2)
    assert rules.changed_options() == {"least_matches": 2, "score": "matches+areas+sums"}


def test_every_choice_is_valid_and_has_words():
    definition = rules_class("hextiles")
    assert len(CHOICES["score"]) == 16
    for name, choices in CHOICES.items():
        assert choices[0] == str(definition.option_defaults[name])
        assert [str(definition.read_option(name, choice)) for choice in choices] == list(choices)
        assert len(set(map(definition.choice_words[name].get, choices)) - {None}) == len(choices)


@pytest.mark.parametrize(
    ("seats", "options", "cause"),
    [
        (2, {"score": "area"}, "did you mean 'areas'"),
        (2, {"score": "areas,sums"}, "join several with +"),
        (2, {"score": "areas+"}, "'' is not one of its choices; use one of matches"),
        (2, {"score": "sums+sums"}, "twice"),
        (2, {"score": "none+sums"}, "joins none"),
        (2, {"score": ["sums"]}, "not one of its choices"),
        (2, {"match": 1}, "options.match: 1 is not one of its choices; use one of equal, sum, step, any"),
        (2, {"least_matches": 4}, "use 0 to 3"),
        (4, {"pool_size": 7}, "from 1 to 6 with a set of 28 tiles and 4 seats"),
        (3, {"max_pips": 1}, "too few for 3 seats"),
        (5, {}, "2 to 4 seats"),
    ],
)
def test_a_mistake_is_named(seats, options, cause):
    with pytest.raises(hexcore.PositionError, match=re.escape(cause)) as caught:
        rules_for("hextiles", options, seats)
    assert not isinstance(caught.value, DeadRulesError)


@pytest.mark.parametrize("pips", [(0, 1), (3, 5), (0, 4)], ids=str)
def test_rules_are_refused_just_when_no_tile_can_follow_any_double(pips):
    tiles, refusals = tile_set(*pips), 0
    for match, least, corners in product(CHOICES["match"], range(4), CHOICES["corners"]):
        options = {"match": match, "least_matches": least, "corners": corners, "pool_size": 1}
        options |= {"min_pips": pips[0], "max_pips": pips[1]}
        starts = (
            {"game": "hextiles", "options": options, "board": [f"{double}@0,0:1,0"], "hands": [hand, []]}
            for double in tiles
            if double[0] == double[1] and (hand := [tile for tile in tiles if tile != double])
        )
        if any(any(reading_of(start).placements(0)) for start in starts):
            rules_for("hextiles", options, 2)
        else:
            refusals += 1
            with pytest.raises(DeadRulesError, match=f"match={match}, .* no tile can follow the opening"):
                rules_for("hextiles", options, 2)
    assert refusals


@pytest.mark.parametrize(
    ("options", "move", "cause"),
    [
        ({}, "24@2,0:3,0", "the 2 on 2,0 must equal at least one neighbour"),
        ({"match": "sum"}, "24@2,0:3,0", "must add up to 6 with at least one neighbour"),
        ({"match": "step", "must_match": "all"}, "24@1,1:0,1", "the 2 on 1,1 must differ by 1 from every"),
        ({"match": "any", "least_matches": 3}, "24@0,1:0,2", "needs three matches in all, and this has two"),
        ({"match": "step", "corners": "sums"}, "24@0,1:0,2", "2 + 3 is not 3"),
    ],
)
def test_an_illegal_move_is_told_the_rule_that_it_breaks(options, move, cause):
    board = ["33@0,0:1,0", *["45@2,0:3,0"] * ("must_match" in options)]
    state = load(game="hextiles", options=options, board=board, hands=[["24"], 7])
    with pytest.raises(hexcore.MoveError, match=re.escape(cause)):
        state.points(move)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"must_match": "all"}, "every neighbour"), ({"corners": "sums"}, "2 + 3 is not 3")],
)
def test_a_board_that_breaks_the_rules_is_refused(options, cause):
    position = {"game": "hextiles", "board": ["33@0,0:1,0", "24@0,1:0,2"], "hands": [7, 7]}
    load(position)
    with pytest.raises(hexcore.PositionError, match=re.escape(cause)):
        load(position, options=options)


def test_going_out_ends_play_only_where_the_rules_say_so():
    tiles = tile_set(0, 2)
    board = [f"{tile}@{2 * n},0:{2 * n + 1},0" for n, tile in enumerate(["00", "01", "11"])]
    hands = [[tile] for tile in tiles if tile not in ("00", "01", "11")]
    for ends, result in (("blocked", None), ("out", hexcore.Result([7, 4, 3], [0]))):
        options = {"max_pips": 2, "pool_size": 1, "ends": ends}
        state = load(game="hextiles", options=options, board=board, hands=hands)
        state.play("02@-1,0:-2,0")
        assert state.result() == result


def test_a_picture_marks_every_kind_of_score_at_once():
    board = ["12@0,-1:1,-1", "23@1,0:0,1", "01@-1,-1:-2,0"]
    state = load(game="hextiles", options={"score": EVERYTHING}, board=board, hands=[["13"], 7])
    move, position = "13@-1,0:-1,1", state.position
    words = "3+1+1 for matching; 3 matching sides; 3+3+2+2+1+1 round an area; 0+1=1, 0+1=1"
    assert state.points(move) == 5 + 3 + 12 + 2
    text, svg = drawing.text(state, move), board_svg(position, move)
    assert words in " ".join(text.split())
    assert all(key in " ".join(text.split()) for key in ("~ the area", "+ pips that score", "= a match"))
    assert palette.AREA in svg and svg.count(">+1<") == 2 and svg.count('r="4.5"') == 3
    assert move_in_words(position, move).endswith(
        "matching at 3 sides, enclosing an area and making 2 sums for 22 points"
    )


@pytest.mark.parametrize("seed", some_slow(4, 60))
def test_the_lessons_show_each_kind_of_score_in_legal_pictures(seed):
    rules = any_recipe(seed, spans=(6,), min_pips=0, max_pips=6).position.rules
    lessons = how_to_play(rules)
    assert {lesson.heading: lesson for lesson in lessons}["What fits"].example
    for state, move, caption in (lesson.example for lesson in lessons if lesson.example):
        position = fields(state) | {"hands": [[move[:2]]] * rules.seats, "boneyard": []}
        points = reading_of(position).moves()[move]
        assert re.findall(r"scores (\d+) point", caption) == [str(points)] * bool(points)


def test_training_never_meets_the_rules_that_are_held_out():
    rules, rng = rules_for("hextiles", {}, 2), random.Random(1)
    met = [rules.variation(rng) for _ in range(400)]
    held_out = {options["score"] for options in HELD_OUT}
    assert len(held_out) == 10
    assert {each.seats for each in met} == {2, 3, 4}
    for name, choices in CHOICES.items():
        assert {str(each.options[name]) for each in met} == set(choices) - held_out


def test_chances_are_called_fitted_only_under_scores_that_training_met():
    deals = (hexcore.new_game("hextiles", seed=1, score=score) for score in ("areas", "areas+sums"))
    assert [search.analyze(state, nodes=5, memory=8).fitted for state in deals] == [True, False]
