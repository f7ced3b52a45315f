import re
from functools import cache

import pytest

import hexcore
import search
from hexcore.games import features_class
from hexcore.model import parse_move
from hexcore.native import bridge, own_game
from hexcore.native.features import MOST_NOTED
from search.evaluation.network_arrays import features_for, groups_of
from tests.hexcore.positions import ON_THE_TABLE, SETUPS, deal, fields, load, random_game

VARIANTS = [
    ("hextol", {"max_pips": 9}),
    ("hextad", {"max_pips": 9, "strict": False}),
    ("hextend", {"min_pips": 2, "max_pips": 9, "pool_size": 12}),
    ("hextup", {"min_pips": 3, "max_pips": 9}),
    ("hextup", {"sequential": True, "max_pips": 3, "pool_size": 3}),
    ("hextwar2", {"max_pips": 9}),
    ("hexomino", {"players": 4, "side": "colours"}),
    ("heptalion", {"players": 4}),
    ("hextwar1", {"max_pips": 1, "pool_size": 1}),
]


def described(state, game=None):
    """The position's features, and each move's by its text."""
    game = game or own_game(state.position)
    features, codes = features_class(state.game)(game), bridge.legal_codes(game)
    texts = [bridge.text_of(game, code) for code in codes]
    moves = dict(zip(texts, map(sorted, features.move_rows(codes, True)), strict=True))
    return sorted(features.position_rows()), moves


def facts(state, group):
    """The axes of each of a group's features that holds."""
    features = features_class(state.game)(own_game(state.position))
    names = row_names(state.position.rules)
    held = [names[row] for row in features.position_rows() if names[row].startswith(f"{group}(")]
    return [{axis: int(fact) for axis, fact in re.findall(r"(\w+)=(\d+)", name)} for name in held]


@cache
def row_names(rules):
    return features_for(rules).of_positions.names()


def unfinished(state, seed, every=1):
    for ply, _ in enumerate(random_game(state, seed)):
        if ply % every == 0 and not state.is_over():
            yield state


def shifted(text, q, r):
    return re.sub(r"(-?\d+),(-?\d+)", lambda cell: f"{int(cell[1]) + q},{int(cell[2]) + r}", text)


@pytest.mark.parametrize("game", ON_THE_TABLE)
def test_features_do_not_change_when_the_layout_is_moved(game):
    for state in unfinished(deal(game, 2), 2, every=3):
        moved = fields(state)
        moved["board"] = [shifted(tile, 37, -101) for tile in moved["board"]]
        if "pawns" in moved:
            moved["pawns"] = [[shifted(cell, 37, -101) for cell in cells] for cells in moved["pawns"]]
        position, moves = described(state)
        moves = {shifted(move, 37, -101): rows for move, rows in moves.items()}
        assert described(load(moved)) == (position, moves)


@pytest.mark.parametrize("game", hexcore.GAMES)
def test_a_position_has_the_same_features_played_to_as_loaded(game):
    """The two differ in where the table is centred, and in how the rim and the spots are numbered."""
    state = deal(game, 4)
    native = own_game(state.position)
    for ply, _ in enumerate(random_game(state, 4)):
        if ply:
            bridge.enact(native, bridge.find(native, parse_move(state.history[-1])[0]))
            bridge.hold(native, *bridge.tiles_held(own_game(state.position)))
            bridge.settle(native)
        if not state.is_over():
            assert described(state, native) == described(state), ply


@pytest.mark.parametrize("setup", SETUPS)
def test_the_order_of_the_boneyard_is_not_seen(setup):
    for state in unfinished(deal(setup, 3), 3, every=5):
        turned = fields(state)
        if "boneyard" in turned:
            turned["boneyard"].reverse()
        for yard in turned.get("boneyards", []):
            yard.reverse()
        assert described(load(turned)) == described(state)


@pytest.mark.parametrize("game", ["hextol", "hextad", "hextend", "hextup", "hextwar1", "hexomino"])
def test_the_features_of_moves_do_not_depend_on_the_deal_of_hidden_tiles(game):
    for state in unfinished(deal(game, 5), 5, every=4):
        view = state.view(state.to_move)
        if isinstance(view.hands[1 - state.to_move], int):
            seen = []
            for seed in range(3):
                native = own_game(view.sample(seed).position)
                bridge.hide(native, view.position.holdings)
                seen.append(described(state, native)[1])
            assert seen[0] == seen[1] == seen[2]


@pytest.mark.parametrize(("game", "options"), VARIANTS)
def test_unusual_sets_have_no_feature_dropped_and_leave_the_game_as_it_was(game, options):
    for state in unfinished(hexcore.new_game(game, seed=6, **options), 6, every=6):
        native = own_game(state.position)
        before = bridge.legal_texts(native)
        position, moves = described(state, native)
        assert all(0 < len(rows) < MOST_NOTED for rows in [position, *moves.values()])
        assert bridge.legal_texts(native) == before


@pytest.mark.parametrize(("game", "options"), VARIANTS)
def test_each_tile_value_and_seat_has_a_row_of_its_own(game, options):
    """A fact past the end of its axis would silently share the last row."""
    state = hexcore.new_game(game, seed=6, **options)
    rules = state.position.rules
    ours, usual = features_for(rules), features_for(deal(game, 0).position.rules)
    needed = {"tile": len(rules.tiles), "pips": rules.values.stop, "waits": rules.seats}
    for groups, usual_groups in zip(*map(groups_of, (ours, usual)), strict=True):
        assert [(name, [*dict(axes)]) for name, axes in groups] == [
            (name, [*dict(axes)]) for name, axes in usual_groups
        ]
        too_short = [
            (name, axis) for name, axes in groups for axis, size in axes if size < needed.get(axis, 0)
        ]
        assert too_short == []


@pytest.mark.parametrize("game", ["hextol", "hextad"])
@pytest.mark.parametrize("seed", range(3))
def test_the_leading_offer_is_the_most_that_a_move_scores(game, seed):
    for state in unfinished(deal(game, seed), seed):
        (leading,) = [each for each in facts(state, "leading") if each["holder"] == each["rank"] == 0]
        assert leading["points"] == min(79, max(map(state.points, state.legal_moves())))


def test_a_run_of_sequential_hextup_is_told_with_the_links_that_would_lengthen_it():
    state = load(
        game="hextup",
        options={"sequential": True},
        board=["23@0,0:1,0", "34@0,1:1,1"],
        owners=[0, 0],
        hands=[["12", "45", "56"], ["00"]],
    )
    longest = min(facts(state, "run"), key=lambda run: (run["side"], run["short_by"]))
    assert longest == {"side": 0, "short_by": 3, "with_held": 1, "with_unspent": 0}


@pytest.mark.parametrize(
    ("options", "games"), [({}, 12), ({"sequential": True, "max_pips": 2, "pool_size": 2}, 40)]
)
def test_hextups_winning_places_are_those_that_win(options, games):
    wins = 0
    for seed in range(games):
        *_, end = random_game(hexcore.new_game("hextup", seed=seed, **options), seed)
        for state in map(end.at, range(len(end.history))[-4:]):
            winning = []
            for move in state.legal_moves():
                state.play(move)
                winning += [move] * (state.is_over() and len(state.result().winners) == 1)
                state.undo()
            (mine,) = [each for each in facts(state, "winning") if each["side"] == 0]
            may_be_missed = options and all(abs(int(move[0]) - int(move[1])) > 1 for move in winning)
            assert winning if mine["places"] else (may_be_missed or not winning)
            wins += mine["places"] > 0
    assert wins > 5


@pytest.mark.parametrize("turn", [lambda q, r: (-r, q + r), lambda q, r: (r, q)], ids=["turned", "mirrored"])
def test_hextols_patterns_are_folded_by_symmetry(turn):
    def turned(cell):
        return "{},{}".format(*turn(int(cell[1]), int(cell[2])))

    rings = set()
    for state in unfinished(deal("hextol", 2), 2, every=2):
        board = [re.sub(r"(-?\d+),(-?\d+)", turned, tile) for tile in fields(state)["board"]]
        ours, theirs = (facts(each, "pattern") for each in (state, load(fields(state), board=board)))
        assert sorted(map(str, ours)) == sorted(map(str, theirs))
        rings |= {each["ring"] for each in ours}
    assert len(rings) > 5


def test_a_bridge_in_hextol_is_two_moves_that_would_score():
    def scores_in_two(state):
        for move in state.legal_moves():
            after = state.at(len(state.history))
            after.play(move)
            again = load(fields(after), to_move=state.to_move)
            if any(map(again.points, again.legal_moves())):
                return True
        return False

    bridged = [
        scores_in_two(state)
        for seed in range(30)
        for state in unfinished(hexcore.new_game("hextol", seed=seed, pool_size=12), seed, every=3)
        if any(each["holder"] == 0 for each in facts(state, "bridge"))
        and not any(map(state.points, state.legal_moves()))
    ]
    assert len(bridged) > 20 and sum(bridged) > 0.9 * len(bridged)


def test_the_pairing_of_pawns_mostly_tells_who_wins_once_no_tile_is_loose():
    agreed = []
    for seed in range(40):
        *_, end = random_game(deal("hextwar1", seed), seed)
        for state in map(end.at, range(len(end.history) - 6, len(end.history))):
            (ending,) = facts(state, "ending")
            if ending["loose"] == 0 and state.position.layout.phase == "step":
                agreed.append(ending["winners"] & 1 == (search.solve(state).outcome == "win"))
    assert len(agreed) > 15 and sum(agreed) > 0.75 * len(agreed)
