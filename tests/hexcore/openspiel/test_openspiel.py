import copy
import gc
import json
import pickle
import random
import subprocess
import sys
from collections import Counter, defaultdict

import numpy as np
import pytest

import hexcore

pyspiel = pytest.importorskip("pyspiel", reason="the openspiel extra is not installed")

from open_spiel.python.observation import make_observation  # noqa: E402

from hexcore.openspiel import from_state, to_state  # noqa: E402

VARIANTS = [
    *hexcore.GAMES,
    "hextad(strict=false,open_hands=true,min_pips=2)",
    "hextend(pool_size=1)",
    "hextup(sequential=true,max_pips=3,pool_size=1)",
    "hextwar2(max_pips=2,pool_size=1)",
    "hexomino(players=3,side=colours,min_pips=1)",
    "hexomino(players=4)",
    "heptalion(players=3,open_hands=false)",
    "heptalion(players=4,open_hands=false)",
    "heptalion(board=0123456/)",
    "hexomino(players=3,encoding=compact)",
]


def load(name):
    return pyspiel.load_game("hexsolve_" + name)


def walk(state, rng):
    yield state
    while not state.is_terminal():
        state = state.child(rng.choice(state.legal_actions()))
        yield state


def turns(name, seed=1):
    states = walk(load(name).new_initial_state(), random.Random(seed))
    return [state for state in states if not state.is_chance_node()]


def texts(state):
    return sorted(map(state.action_to_string, state.legal_actions()))


@pytest.mark.parametrize("name", VARIANTS)
def test_openspiels_own_checks_pass(name):
    pyspiel.random_sim_test(load(name), num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize("name", hexcore.GAMES)
def test_the_compact_encoding(name):
    game = load(f"{name}(encoding=compact)")
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    assert game.num_distinct_actions() == hexcore.Batch(name, 1).masks.shape[1]
    state = pickle.loads(pickle.dumps(turns(f"{name}(encoding=compact)")[5]))
    ours = to_state(state)
    assert state.legal_actions() == ours.legal_actions() == from_state(ours, "compact").legal_actions()
    assert state.observation_tensor(1) == ours.observe(1, "compact").ravel().tolist()


@pytest.mark.parametrize("name", VARIANTS)
def test_a_game_runs_as_hexcore_runs_it(name):
    states = walk(load(name).new_initial_state(), random.Random(2))
    state = next(state for state in states if not state.is_chance_node())
    ours, move = hexcore.loads(hexcore.dumps(to_state(state))), ""
    for after in states:
        if not move:
            assert texts(state) == ours.legal_moves()
            assert state.current_player() == ours.to_move
        move += "+" * bool(move) + state.action_to_string(after.history()[-1])
        state = after
        if not state.is_chance_node():
            ours.play(move)
            move = ""
            assert to_state(state) == ours
    winners, returns = ours.result().winners, state.returns()
    assert [seat for seat, value in enumerate(returns) if value == max(returns)] == winners
    assert (max(returns) == 1) == (len(winners) == 1)
    assert (
        state.observation_tensor(1)
        == ours.observe(1, "compact" if "compact" in name else "planes").ravel().tolist()
    )


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("hextol", {"pool_size": 3}),
        ("hextup", {}),
        ("hexomino", {"players": 2}),
        ("hexomino", {"players": 4, "side": "colours"}),
        ("heptalion", {"players": 3}),
    ],
)
def test_chance_can_deal_whatever_new_game_deals(game, options):
    for seed in range(30):
        dealt = hexcore.new_game(game, seed=seed, **options)
        fields = json.loads(hexcore.dumps(dealt))
        assert any(deal == to_state(from_state(dealt)) for deal in deals_like(fields, options))


def deals_like(fields, options):
    """The deals by chance nodes that give these hands, for each tile that may have replaced the opening."""
    game, hands = pyspiel.load_game("hexsolve_" + fields["game"], options), fields["hands"]
    opener = (fields["to_move"] - 1) % len(hands)
    for replacement in hands[opener] if fields["game"] == "hexomino" else [None]:
        opening = [move.partition("@")[0] for move in fields["board"]]
        before, after = [f"seat {opener} opens", *opening] if opening else [], []
        if replacement:
            before, after = [], [replacement]
        rounds = zip(*hands, strict=True)
        tiles = [opening[0] if tile == replacement else tile for each in rounds for tile in each]
        state = game.new_initial_state()
        for outcome in before + tiles + after:
            state.apply_action(state.string_to_action(outcome))
        yield to_state(state)


def test_a_draw_is_any_tile_left_with_equal_chances():
    dealt = hexcore.new_game("hextol", seed=1)
    state = from_state(dealt)
    state.apply_action(state.legal_actions()[0])
    chances = {state.action_to_string(action): chance for action, chance in state.chance_outcomes()}
    assert chances == dict.fromkeys(json.loads(hexcore.dumps(dealt))["boneyard"], 1 / 13)


def test_a_seat_knows_its_own_tiles_and_no_others():
    def dealt(*tiles, open_hands=False):
        state = load(f"hextol(pool_size=1,open_hands={open_hands})").new_initial_state()
        for outcome in ("seat 0 opens", "33", *tiles):
            state.apply_action(state.string_to_action(outcome))
        return state

    def known(state, seat):
        return (
            state.information_state_string(seat),
            state.observation_string(seat),
            state.observation_tensor(seat),
        )

    first, second = dealt("01", "25", "draw"), dealt("01", "46", "draw")
    for state, tile in ((first, "66"), (second, "00")):
        state.apply_action(state.string_to_action(tile))
    assert first.information_state_string(0).splitlines() == [
        *("seat 0", "0: opens", "0: 33@0,0:1,0", "0: +01", "1: +?", "1: draw", "1: +?")
    ]
    assert known(first, 0) == known(second, 0)
    assert all(ours != theirs for ours, theirs in zip(known(first, 1), known(second, 1), strict=True))
    assert "1: +25" in dealt("01", "25", open_hands=True).information_state_string(0)
    public = pyspiel.IIGObservationType(perfect_recall=True, private_info=pyspiel.PrivateInfoType.NONE)
    assert make_observation(first.get_game(), public).string_from(first, 0).count("+?") == 3


def test_only_its_owner_sees_a_swapped_tile():
    last = next(
        states[-1] for seed in range(50) if "1: swap@" in str((states := turns("hexomino", seed))[-1])
    )
    assert "1: swap@" in last.information_state_string(1)
    assert "1: swap@" not in last.information_state_string(0)
    assert "1: swap\n" in last.information_state_string(0)


@pytest.mark.parametrize("name", VARIANTS)
def test_a_resampled_history_is_legal_and_looks_the_same(name):
    rng = random.Random(3)
    whole = list(walk(load(name).new_initial_state(), rng))
    middle = turns(name)[len(turns(name)) // 2]
    for states in (whole, list(walk(from_state(to_state(middle)), rng))):
        for state in [*rng.choices(states, k=8), states[-1]]:
            seat = rng.randrange(state.num_players())
            twin = state.resample_from_infostate(seat, rng.random)
            assert twin.information_state_string(seat) == state.information_state_string(seat)
            assert twin.observation_string(seat) == state.observation_string(seat)
            assert twin.current_player() == state.current_player()
            assert len(twin.history()) == len(state.history())


@pytest.mark.parametrize("name", ["hextend(pool_size=2)", "hexomino(players=3)", "hextup(max_pips=4)"])
def test_resampling_learns_nothing_from_the_true_state(name):
    state = turns(name)[len(turns(name)) // 3]
    twin = state.resample_from_infostate(0, lambda: 0.25)
    assert twin.history() != state.history()
    assert len({str(source.resample_from_infostate(0, lambda: 0.5)) for source in (state, twin)}) == 1


def test_resampling_is_even_over_the_histories_that_fit_a_blocked_seat():
    state = load("hextol(max_pips=3,pool_size=2)").new_initial_state()
    for outcome in ("seat 0 opens", "33"):
        state.apply_action(state.string_to_action(outcome))
    fitting = defaultdict(list)

    def explore(state, script):
        if not script:
            fitting[state.information_state_string(0)].append(state)
            return
        for action in state.legal_actions():
            if script[0] in ("?", state.action_to_string(action)):
                explore(state.child(action), script[1:])

    explore(state, ["00", "?", "03", "?", "draw", "?"])
    [states] = fitting.values()
    rng = random.Random(1)
    counts = Counter(str(states[0].resample_from_infostate(0, rng.random)) for _ in range(20 * len(states)))
    assert set(counts) == set(map(str, states))
    assert sum((count - 20) ** 2 / 20 for count in counts.values()) < 1.5 * len(states)


@pytest.mark.parametrize("start", [0, 29, -5000])
def test_moves_at_both_ends_of_the_longest_line_have_numbers_of_their_own(start):
    *tiles, last = [f"{low}{high}" for low in range(7) for high in range(low, 7)]
    board = [f"{tile}@{start + 2 * n},{start}:{start + 2 * n + 1},{start}" for n, tile in enumerate(tiles)]
    fields = {"game": "hextad", "options": {"strict": False}, "board": board, "hands": [[last], []]}
    ours = hexcore.loads(json.dumps(fields))
    assert texts(from_state(ours)) == ours.legal_moves()


def test_an_action_number_points_at_the_planes():
    state = from_state(hexcore.loads('{"game": "hextad", "board": ["33@0,0:1,0"], "hands": [["25"], []]}'))
    action = state.string_to_action("25@2,1:2,0")
    assert np.unravel_index(action, (7, 7, 3, 58, 58)) == (5, 2, 1, 29 + 0, 29 + 2)


def test_states_outlive_their_game_and_survive_copying():
    state = turns("heptalion(players=3,board=0123/4560/1234)")[0]
    gc.collect()
    for twin in (state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))):
        assert (str(twin), twin.history(), texts(twin)) == (str(state), state.history(), texts(state))
        assert str(twin.get_game()) == str(state.get_game())


def test_a_pickle_loads_in_a_process_that_has_imported_nothing():
    state = turns("hexomino")[5]
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).clone())"
    printed = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(state))
    assert printed.decode().splitlines() == str(state).splitlines()


def test_only_open_hands_are_perfect_information():
    kinds = [
        load(name).get_type().information.name for name in ("heptalion", "hextol(open_hands=true)", "hextol")
    ]
    assert kinds == ["PERFECT_INFORMATION", "PERFECT_INFORMATION", "IMPERFECT_INFORMATION"]


def test_bad_input_is_refused_and_changes_nothing():
    with pytest.raises(hexcore.PositionError, match="pool_size must be"):
        load("hextol(pool_size=20)")
    with pytest.raises(hexcore.PositionError, match="2 to 4 seats"):
        load("hexomino(players=5)")
    with pytest.raises(hexcore.UnknownTilesError, match="every hand"):
        from_state(hexcore.new_game("hextol").view(0))
    with pytest.raises(hexcore.UnknownTilesError, match="still to be drawn"):
        to_state(load("hextol").new_initial_state())
    state = turns("hextol")[0]
    before = str(state), state.history()
    with pytest.raises(hexcore.MoveError, match="illegal"):
        state.apply_action(0)
    assert (str(state), state.history()) == before


def test_a_board_may_be_a_files_text():
    games = [
        pyspiel.load_game("hexsolve_heptalion", {"board": rows}) for rows in ("0123\n4560\n", "0123/4560/")
    ]
    assert str(games[0]) == str(games[1])
