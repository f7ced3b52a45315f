import json
import pickle
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import hexcore
import search
from hexcore.games import rules_for
from hexcore.native import bridge, own_game
from search.evaluation import EvaluatorChoice
from search.evaluation._choice import WEIGHTS
from search.evaluation.network import MOST_WEIGHTS, PATHS, ROW_SCALE, WEIGHT_SCALE, NetworkEvaluator
from search.evaluation.network_arrays import Widths, features_for, groups_for, row_numbers, shapes_of
from search.evaluation.network_model import NetworkModel
from tests.cli.running import ROOT
from tests.hexcore.positions import deal, played, random_game


def shipped(state):
    return EvaluatorChoice("network").model_for(state.position.rules)


def plain_outputs(arrays, rows):
    """The value network's and then the prior, in integers too wide to overflow."""
    first, of_move = (
        arrays[name][rows].sum(0).clip(0, 6 * ROW_SCALE) for name in ("value_rows", "policy_rows")
    )
    second = (arrays["hidden_weights"] @ first + WEIGHT_SCALE // 2) // WEIGHT_SCALE + arrays["hidden_biases"]
    sums = arrays["output_weights"] @ second.clip(0, 6 * ROW_SCALE) + arrays["output_biases"] * WEIGHT_SCALE
    sums = np.append(sums, arrays["policy_weights"] @ of_move)
    return (sums.astype(np.float32) / (ROW_SCALE * WEIGHT_SCALE)).tolist()


@pytest.mark.parametrize(
    "widths", [Widths(), Widths(1, 1, 1), Widths(100, 33, 70), Widths(512, 512, 512)], ids=str
)
@pytest.mark.parametrize(
    "numbers",
    [
        range(-60, 60),
        range(-700, 2000),
        range(-32768, 32768),
        [32767],
        [-32768],
        [-32768, 32767],
        [-32767, 32767],
    ],
    ids=str,
)
def test_every_path_is_exact_whatever_the_weights_and_no_sum_of_rows_wraps(widths, numbers):
    game, rng = own_game(deal("heptalion", 1).position), np.random.default_rng(1)
    shapes = shapes_of(groups_for(game.rules), widths)
    arrays = {name: rng.choice(np.array(numbers), shape) for name, shape in shapes.items()}
    for name in ("hidden_weights", "output_weights", "policy_weights"):
        most = MOST_WEIGHTS // shapes[name][-1]
        arrays[name] = arrays[name].clip(-most, most)
    contents = {name: array.astype("<i2").tobytes() for name, array in arrays.items()}
    weights = NetworkModel("mine", game.rules, contents, {}).weights
    for count in (0, 1, 2, 3, 16, 17, 47, 255):
        rows = rng.integers(len(arrays["policy_rows"]), size=count).tolist()
        expected = plain_outputs(arrays, rows)
        for path in PATHS:
            evaluator = NetworkEvaluator(game, weights, path)
            assert [*evaluator.outputs_for(rows), evaluator.prior_for(rows)] == expected, (path, count)
    assert all(0 <= win <= win + tie <= 1.0001 for win, tie, _ in evaluator.static_forecast())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("compiler", "emulator", "path"),
    [("aarch64-linux-gnu-gcc", ["qemu-aarch64"], "neon"), ("clang", [], PATHS[-1])],
)
def test_other_processors_and_compilers_give_the_same_bits(tmp_path, compiler, emulator, path):
    def digests(*command, emulator=()):
        source, program = Path(__file__).with_name("every_path.c"), tmp_path / command[0]
        subprocess.run([*command, "-I", ROOT / "search/evaluation", source, "-o", program], check=True)
        return dict(map(str.split, subprocess.check_output([*emulator, program], text=True).splitlines()))

    if not all(map(shutil.which, ["cc", compiler, *emulator])):
        pytest.skip(f"it needs {' and '.join([compiler, *emulator])}")
    theirs = digests(compiler, "-O3", *["-static"] * len(emulator), emulator=emulator)
    assert path in theirs
    assert set(theirs.values()) == {digests("cc")["portable"]}


@pytest.mark.parametrize("game", hexcore.GAMES)
def test_every_path_gives_the_same_bits_and_sound_chances(game):
    for ply, state in enumerate(random_game(deal(game, 1), 1)):
        if ply % 3 or state.is_over():
            continue
        native = own_game(state.position)
        weights = shipped(state)._weights_for(native.rules)
        evaluators = [NetworkEvaluator(native, weights, path) for path in PATHS]
        judged = [(each.static_forecast(), each.priors_of(bridge.legal_codes(native))) for each in evaluators]
        assert judged == [judged[0]] * len(PATHS)
        (win, tie, _), (loss, their_tie, _) = judged[0][0]
        assert min(win, tie, loss) >= 0
        assert (win + tie + loss, tie) == pytest.approx((1, their_tie), abs=1e-5)


def test_the_shipped_files_are_small_and_say_how_they_were_made():
    assert sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 10_000_000
    manual = (ROOT / "docs/networks.md").read_text()
    for path in WEIGHTS.glob("*.npz"):
        with np.load(path, allow_pickle=False) as file:
            about = json.loads(file["about.json"])
            assert file["value_rows"].dtype == np.int16
        assert about["game"] == path.stem.partition("-")[0]
        assert f"| {about['training']['games']:,} |" in manual


@pytest.mark.parametrize(
    ("game", "options"),
    [
        *((game, {}) for game in hexcore.GAMES),
        ("hextup", {"sequential": True}),
        ("hexomino", {"side": "colours"}),
    ],
)
def test_a_network_judges_every_variation_by_default(game, options):
    rng, published = random.Random(1), rules_for(game, options, 2)
    for rules in [published, published.largest(), *(published.variation(rng) for _ in range(6))]:
        state = hexcore.new_game(game, rules.seats, 1, **rules.options)
        found = search.analyze(state, nodes=5, memory=8)
        assert found.evaluator == "network" and found.best_move in state.legal_moves()


@pytest.mark.parametrize(
    ("game", "players", "options", "cause"),
    [
        ("hexomino", 2, {"min_pips": 1}, "min_pips=0, not 1"),
        ("hexomino", 3, {}, "2 seats, not 3"),
        ("heptalion", 2, {"board": ["012", "345", "601"]}, "another board"),
    ],
)
def test_a_network_for_other_rules_is_refused(game, players, options, cause):
    state = hexcore.new_game(game, players, 1, **options)
    with pytest.raises(search.EvaluatorError, match=f"{cause}; `hexsolve train`"):
        search.analyze(state, nodes=5, evaluator=WEIGHTS / f"{game}.npz")


def test_a_tile_has_the_rows_of_the_tile_with_its_pips_in_a_larger_set():
    own, rules = (
        rules_for("hextad", {"max_pips": 9}, 2),
        rules_for("hextad", {"min_pips": 2, "max_pips": 5, "pool_size": 4}, 2),
    )
    theirs, ours = features_for(own).of_positions.names(), features_for(rules).of_positions.names()

    def tiles_named(name, rules):
        return [rules.tiles[int(number)] for number in re.findall(r"\btile=(\d+)", name)]

    rows = np.frombuffer(row_numbers(own, rules)[0], np.uint16)
    pairs = [
        (tiles_named(name, rules), tiles_named(theirs[row], own))
        for name, row in zip(ours, rows, strict=True)
    ]
    assert all(one == other for one, other in pairs) and any(one for one, _ in pairs)


@pytest.mark.parametrize(("game", "seats"), [("hexomino", 3), ("hexomino", 4), ("heptalion", 4)])
def test_the_chances_of_all_the_seats_add_up_to_one(game, seats):
    for state in random_game(hexcore.new_game(game, seats, 1), 1):
        if not state.is_over():
            forecast = shipped(state).evaluator_for(own_game(state.position)).static_forecast()
            assert sum(win + tie / 2 for win, tie, _ in forecast) == pytest.approx(1, abs=0.03)


def test_a_network_travels_to_a_worker():
    state = played("hextad", 1, 5)
    game = own_game(state.position)
    twin = pickle.loads(pickle.dumps(shipped(state)))
    assert twin.evaluator_for(game).static_forecast() == shipped(state).evaluator_for(game).static_forecast()


def test_playing_imports_neither_numpy_nor_pytorch():
    code = (
        "import sys, hexcore, search; found = search.analyze(hexcore.new_game('hextol'), nodes=9);"
        "print(found.evaluator, 'numpy' in sys.modules, 'torch' in sys.modules)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "network False False\n"
    )
