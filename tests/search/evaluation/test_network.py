import io
import json
import pickle
import random
import subprocess
import sys
import zipfile

import numpy as np
import pytest

import hexcore
import search
from hexcore.native import bridge, own_game
from search.evaluation import EvaluatorChoice
from search.evaluation._choice import WEIGHTS
from search.evaluation.network import MOST_WEIGHT, PATHS, ROW_SCALE, WEIGHT_SCALE, NetworkEvaluator
from search.evaluation.network_model import NetworkModel, features_for, shapes_for
from tests.cli.running import ROOT, refusal
from tests.hexcore.positions import deal, played, random_game

HEXTOL = deal("hextol", 3)
SHIPPED = (WEIGHTS / "hextol.npz").read_bytes()


def shipped(state):
    return EvaluatorChoice("network").model_for(state.position.rules)


def plain_outputs(arrays, rows):
    """layers.h, in integers too wide to overflow."""
    arrays = {name: array.astype(np.int64) for name, array in arrays.items()}
    first = arrays["value_rows"][rows].sum(0).astype(np.int16).clip(0, 6 * ROW_SCALE)
    second = (arrays["hidden_weights"] @ first + WEIGHT_SCALE // 2) // WEIGHT_SCALE + arrays["hidden_biases"]
    sums = arrays["output_weights"] @ second.clip(0, 6 * ROW_SCALE) + arrays["output_biases"] * WEIGHT_SCALE
    return (sums.astype(np.float32) / (ROW_SCALE * WEIGHT_SCALE)).tolist()


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("numbers", [range(-60, 60), range(-32768, 32768), [32767], [-32768, 32767]])
def test_every_path_is_exact_whatever_the_weights(path, numbers):
    rules, rng = HEXTOL.position.rules, np.random.default_rng(1)
    arrays = {
        name: rng.choice(np.array(numbers, "<i2"), shape)
        for name, shape in shapes_for(features_for(rules)).items()
    }
    for name in ("hidden_weights", "output_weights", "policy_weights"):
        arrays[name] = arrays[name].clip(-MOST_WEIGHT, MOST_WEIGHT)
    model = NetworkModel("mine", rules, {name: array.tobytes() for name, array in arrays.items()}, {})
    game = own_game(HEXTOL.position)
    evaluator = NetworkEvaluator(game, model.weights, path)
    for count in (0, 1, 2, 3, 47, 255):
        rows = rng.integers(len(arrays["value_rows"]), size=count).tolist()
        assert evaluator.outputs_for(rows) == plain_outputs(arrays, rows)
    assert all(0 <= win <= win + tie <= 1.0001 for win, tie, _ in evaluator.static_forecast())


@pytest.mark.parametrize("game", hexcore.GAMES)
def test_every_path_gives_the_same_bits_and_sound_chances(game):
    for ply, state in enumerate(random_game(deal(game, 1), 1)):
        if ply % 3 or state.is_over():
            continue
        native = own_game(state.position)
        evaluators = [NetworkEvaluator(native, shipped(state).weights, path) for path in PATHS]
        judged = [(each.static_forecast(), each.priors_of(bridge.legal_codes(native))) for each in evaluators]
        assert judged == [judged[0]] * len(PATHS)
        (win, tie, _), (loss, their_tie, _) = judged[0][0]
        assert min(win, tie, loss) >= 0
        assert (win + tie + loss, tie) == pytest.approx((1, their_tie), abs=1e-5)


def test_the_shipped_files_are_small_and_say_how_they_were_made():
    assert sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 8_000_000
    manual = (ROOT / "docs/networks.md").read_text()
    for game in hexcore.GAMES:
        with np.load(WEIGHTS / f"{game}.npz", allow_pickle=False) as file:
            about = json.loads(file["about.json"])
            assert file["value_rows"].dtype == np.int16
        assert (about["format"], about["game"], about["players"], about["options"]) == (1, game, 2, {})
        assert f"| {about['training']['games']:,} |" in manual


@pytest.mark.parametrize(
    ("game", "players", "options", "used"),
    [
        ("hextol", 2, {}, "network"),
        ("hextol", 2, {"open_hands": True}, "network"),
        ("hextol", 2, {"pool_size": 5}, "linear"),
        ("hextad", 2, {"strict": False}, "linear"),
        ("hexomino", 3, {}, "linear"),
    ],
)
def test_the_default_is_a_network_only_for_the_rules_that_matches_tried(game, players, options, used):
    assert search.analyze(hexcore.new_game(game, players, 1, **options), nodes=5).evaluator == used


@pytest.mark.parametrize(
    ("game", "players", "options", "cause"),
    [
        ("hextol", 2, {"max_pips": 9}, "max_pips=6, not 9"),
        ("hexomino", 3, {}, "2 seats, not 3"),
        ("heptalion", 2, {"board": ["012", "345", "601"]}, "another board"),
    ],
)
def test_a_network_for_other_rules_is_refused(game, players, options, cause):
    with pytest.raises(search.EvaluatorError, match=f"{cause}; `hexsolve train`"):
        search.analyze(hexcore.new_game(game, players, 1, **options), nodes=5, evaluator="network")


def repacked(change):
    with zipfile.ZipFile(io.BytesIO(SHIPPED)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    about = json.loads(members["about.json"])
    change(about, members)
    if "about.json" in members:
        members["about.json"] = json.dumps(about)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def test_a_file_of_ones_own_gives_the_same_answer_under_its_name(tmp_path):
    (tmp_path / "mine.npz").write_bytes(repacked(lambda about, members: None))
    mine, ours = (
        search.analyze(HEXTOL, nodes=200, seed=1, evaluator=e) for e in (tmp_path / "mine.npz", "network")
    )
    assert (mine.moves, mine.evaluator) == (ours.moves, "mine.npz")


def turn_round(about, members):
    about["move_features"] = dict(reversed(about["move_features"].items()))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda about, _: about.update(format=2), "its format is 2"),
        (lambda about, _: about.update(game="hextad"), "which is none of this game's features"),
        (lambda about, _: about.update(players="two"), "must give its options and players"),
        (lambda about, _: about.update(options={"max_pips": 5}), "is not laid out as"),
        (lambda about, _: about["position_features"].pop("suit"), "lacks the feature 'suit'"),
        (turn_round, "is not laid out as"),
        (lambda _, members: members.pop("about.json"), "it lacks about.json"),
        (lambda _, members: members.pop("policy_rows.npy"), "it lacks policy_rows.npy"),
        (lambda _, members: members.update({"output_biases.npy": npy(np.zeros(8))}), "16-bit integers"),
        (lambda _, members: members.update({"output_biases.npy": npy(np.zeros(9, "<i2"))}), "the shape (8,)"),
        (
            lambda _, members: members.update({"policy_weights.npy": npy(np.full(32, 9000, "<i2"))}),
            "overflow",
        ),
    ],
)
def test_a_file_that_does_not_fit_gets_one_line(tmp_path, change, cause):
    (tmp_path / "mine.npz").write_bytes(repacked(change))
    line = refusal("analyze", "-", "--evaluator", tmp_path / "mine.npz", stdin=hexcore.dumps(HEXTOL))
    assert "mine.npz: " in line
    assert cause in line


def test_damage_is_refused_or_changes_nothing(tmp_path):
    rng, file, refused = random.Random(1), tmp_path / "mine.npz", 0
    whole = search.analyze(HEXTOL, nodes=20, seed=1, evaluator="network").moves
    for trial in range(150):
        content = bytearray(SHIPPED)
        place = rng.choice([rng.randrange(200), rng.randrange(len(content)), -rng.randrange(1, 600)])
        if trial % 5:
            content[place] ^= 1 << rng.randrange(8)
        else:
            del content[place:]
        file.write_bytes(content)
        try:
            assert search.analyze(HEXTOL, nodes=20, seed=1, evaluator=file).moves == whole
        except search.EvaluatorError as error:
            assert "\n" not in str(error)
            refused += 1
    assert refused > 100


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
