"""Training, which needs PyTorch, so only `make test-train` runs it."""

import json
import shutil
import signal
import threading
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import distributed
import numpy as np
import pytest
import torch

import hexcore
import search
from hexcore.games import rules_for
from hexcore.native import bridge, own_game
from search import tournament, training
from search.evaluation import EvaluatorChoice
from search.evaluation._choice import WEIGHTS
from search.evaluation.network_arrays import Arrays, Groups, Widths, groups_for, row_count, shapes_of
from search.evaluation.network_model import NetworkModel, features_for
from search.training._bags import Bags
from search.training._learner import Learner
from search.training._network import _TIE_WIDTH, Network
from search.training._work import SelfPlay
from tests.cli.running import refusal, run, spawn
from tests.hexcore.positions import SETUPS, deal, random_game
from tests.manual import run_commands
from tests.release import files
from tests.release.pinned import changes, released
from tests.search.tournament.helpers import descendants, wait_for, wait_for_end_of
from tests.search.training.test_lessons import blank_network

TINY = {"max_pips": 3, "pool_size": 3}
TRAIN_TINY = ["train", "hextol", "-o", "max_pips=3", "-o", "pool_size=3"]
CHANCE, POINTS, PRIOR = 0.03, 0.3, 0.1  # the tolerances of docs/networks.md
IDLE = -40  # the prior of a move that the network is not asked about


def bags_of(lists, row_count):
    rows = np.array([row for each in lists for row in each], np.uint16)
    return Bags(rows, np.array(list(map(len, lists))), row_count)


def after_rounds(count, **arguments):
    """Trains for so many rounds. The clock decides only how much play each holds."""
    enough = threading.Event()
    return training.train(
        **arguments, until=enough, progress=lambda now: len(now.history.rounds) >= count and enough.set()
    )


def test_bags_have_pytorchs_own_gradient():
    matrix = torch.randn(7, 3, requires_grad=True)
    lists, scale = [[6, 2, 2], [], [0, 2]], torch.randn(3, 3)
    sums = bags_of(lists, 7).sums(matrix), torch.stack([matrix[each].sum(0) for each in lists])
    gradients = [torch.autograd.grad((each * scale).sum(), matrix)[0] for each in sums]
    assert torch.allclose(*sums, atol=1e-6)
    assert torch.allclose(*gradients, atol=1e-6)


@pytest.mark.parametrize("release", files.STORING)
def test_a_releases_folder_gives_its_answer_and_trains_on(release, tmp_path, monkeypatch):
    monkeypatch.chdir(files.copy_of(release, tmp_path))
    then = released(release, "folders")["train"]
    command, answer = then["command"], then["answer"]
    del answer["format"]
    assert changes(answer, files.answer_to(command)) == []
    now = files.answer_to(command, "--minutes", answer["rounds"][-1]["seconds"] / 60 + 0.001)
    assert changes(answer, now | {"rounds": now["rounds"][:-1]}) == []
    assert now["rounds"][-1]["games"] > answer["rounds"][-1]["games"]


@pytest.mark.parametrize("setup", SETUPS)
def test_native_and_pytorch_outputs_agree(setup):
    """A shipped network is trained a little further, so that its weights are no longer whole numbers."""
    game, seats, options = SETUPS[setup]
    rules = rules_for(game, options, seats)
    start = EvaluatorChoice("network").model_for(rules).arrays_for(rules)
    learner, features = Learner(rules, 1, start), features_for(rules)
    for seed in range(4):
        model = NetworkModel("mine", rules, learner.network.as_arrays(), {})
        assert list(learner.learn([SelfPlay(rules, seed, 8, model).play(range(8))], 0))
    model = NetworkModel("mine", rules, learner.network.as_arrays(), {})
    for state in random_game(deal(setup, 1), 1):
        if state.is_over() or state.position.layout.out:
            break
        evaluator = model.evaluator_for(own_game(state.position))
        order = np.roll(np.arange(seats), -state.to_move)
        wins, ties, scores = np.array(evaluator.static_forecast())[order].T
        position = bags_of([evaluator.features.position_rows()], features.of_positions.size)
        codes = bridge.legal_codes(evaluator.game)
        likeliest = sorted(zip(evaluator.priors_of(codes), codes, strict=True))[-4:]
        codes = [code for prior, code in likeliest if prior != IDLE]
        described, examined = (evaluator.features.move_rows(codes, each) for each in (False, True))
        lists = described
        if features.examines:
            lists = [
                part
                for few, all_ in zip(described, examined, strict=True)
                for part in (few, all_[len(few) :])
            ]
        with torch.no_grad():
            so_far = torch.tensor(np.array(state.scores)[order][None], dtype=torch.float32)
            final_scores, edges, tie_width = learner.network.forecast(position, so_far)
            priors = learner.network.priors(bags_of(lists, features.of_moves.size))[:, -1].numpy()
        assert wins == pytest.approx((edges - tie_width).sigmoid()[0].numpy(), abs=CHANCE)
        assert wins + ties == pytest.approx((edges + tie_width).sigmoid()[0].numpy(), abs=CHANCE)
        assert scores == pytest.approx(final_scores[0].numpy(), abs=POINTS)
        native = np.array(evaluator.priors_of(codes))
        assert native - native.mean() == pytest.approx(priors - priors.mean(), abs=PRIOR)


def test_training_starts_from_a_file_with_fewer_groups_and_other_widths(tmp_path):
    rules, rng = rules_for("heptalion", {}, 2), np.random.default_rng(1)
    groups = Groups(*(each[2:] for each in groups_for(rules)))  # standard rules never note the first
    shapes = shapes_of(groups, Widths(80, 20, 40))
    contents = {name: rng.integers(-99, 99, shape, "<i2").tobytes() for name, shape in shapes.items()}
    origin = NetworkModel("old", rules, Arrays(contents, groups), {})
    learner = Learner(rules, 1, origin.arrays)
    assert learner.network.as_arrays() == origin.arrays.laid_out_for(groups_for(rules))
    list(learner.learn([SelfPlay(rules, 1, 8, origin).play(range(8))], 0))
    assert learner.network.value_rows.whole()[: -shapes["value_rows"][0]].any()  # the rows that it lacked
    (tmp_path / "old.npz").write_bytes(origin.as_bytes())
    training.train("heptalion", tmp_path / "run", 0.001, origin=str(tmp_path / "old.npz"))
    with np.load(tmp_path / "run/latest.npz") as trained:
        assert json.loads(trained["about.json"])["format"] == 2
        assert trained["value_rows"].shape == (row_count(groups_for(rules).position_features), 80)


def test_fitting_never_leaves_weights_that_could_overflow():
    rules = rules_for("heptalion", {}, 2)
    network = Network(features_for(rules), False, Widths(512, 40, 3))
    for part in network.parameters():
        torch.nn.init.normal_(part, std=100)
    with pytest.raises(ValueError, match="overflow"):
        NetworkModel("wild", rules, network.as_arrays(), {})
    network.keep_in_range()
    assert NetworkModel("tamed", rules, network.as_arrays(), {}).arrays.widths == (512, 40, 3)


def test_a_tiny_variant_trained_from_nothing_beats_greedy(tmp_path):
    rules = rules_for("hextol", TINY, 2)
    learner = Learner(rules, 1, None)

    def score():
        (tmp_path / "tiny.npz").write_bytes(network().as_bytes())
        agent = f"alphabeta:depth=1,evaluator={tmp_path / 'tiny.npz'},label=learned"
        report = tournament.run("hextol", [agent, "greedy"], 300, options=TINY, seed=1)
        return next(each.score for each in report.standings if each.agent == "learned")

    def network():
        return NetworkModel("tiny", rules, learner.network.as_arrays(), {})

    untrained = score()
    for generation in range(40):
        list(learner.learn([SelfPlay(rules, generation, 300, network()).play(range(300))], generation / 40))
    assert score() > max(0.6, untrained + 0.05)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished") / "my run"
    status, out, err = run(*TRAIN_TINY, "--minutes", 0.08, "--out", folder, "--seed", 1, "--jobs", 2)
    assert status == 0, err
    assert err.startswith("Round 1: ")
    assert "network" in out
    return folder


@pytest.fixture
def folder(finished, tmp_path):
    return Path(shutil.copytree(finished, tmp_path / "run"))


def rounds_in(folder):
    return (
        json.loads((folder / "training.json").read_text())["rounds"]
        if (folder / "training.json").exists()
        else []
    )


def test_a_run_leaves_a_network_to_play_with_and_a_curve(finished):
    rounds = rounds_in(finished)
    assert all(each["against_best"] > 0.5 for each in rounds if each["kept"])
    assert (finished / "network.npz").exists() == any(each["kept"] for each in rounds)
    found = search.analyze(hexcore.new_game("hextol", **TINY), nodes=50, evaluator=finished / "latest.npz")
    assert found.evaluator == "latest.npz"
    dots = ElementTree.parse(finished / "curve.svg").findall(".//{*}circle")
    assert len(dots) == 2 * len(rounds)


def test_the_same_command_changes_nothing_and_more_minutes_go_on(folder):
    before = rounds_in(folder)
    status, out, _ = run(*TRAIN_TINY, "--minutes", 0.08, "--out", folder, "--json")
    assert (status, json.loads(out)["rounds"]) == (0, before)
    assert run(*TRAIN_TINY, "--minutes", before[-1]["seconds"] / 60 + 0.01, "--out", folder)[0] == 0
    assert rounds_in(folder)[:-1] == before
    assert rounds_in(folder)[-1]["games"] > before[-1]["games"]


@pytest.mark.parametrize(("wins", "kept"), [(10, False), (32, False), (36, True), (50, True)])
def test_a_network_is_kept_only_on_evidence(tmp_path, monkeypatch, wins, kept):
    monkeypatch.setattr("search.training._run._Run._match", lambda *_: [1.0] * wins + [0.0] * (60 - wins))
    status, out, _ = run(*TRAIN_TINY, "--minutes", 0.001, "--out", tmp_path)
    assert (status, out.startswith("No network has won its match yet")) == (0, not kept)
    assert (tmp_path / "network.npz").exists() == kept


def test_a_network_that_never_saw_a_tie_can_learn_of_them():
    rules = rules_for("hextend", {}, 2)
    learner, records = Learner(rules, 1, None), SelfPlay(rules, 1, 8, blank_network(rules)).play(range(8))
    learner.network.output.bias.data[_TIE_WIDTH] = -20
    list(learner.learn([records], 0))
    assert learner.network.output.bias[_TIE_WIDTH] > -20


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_it_survives_a_kill(tmp_path, ending):
    process = spawn(*TRAIN_TINY, "--minutes", 0.5, "--out", tmp_path)
    wait_for(lambda: rounds_in(tmp_path))
    assert "in use by another run" in refusal(*TRAIN_TINY, "--minutes", 0.5, "--out", tmp_path)
    jobs = descendants(process.pid)
    process.send_signal(ending)
    process.communicate()
    wait_for_end_of(jobs)
    assert process.returncode == (130 if ending == signal.SIGINT else -ending)
    before = rounds_in(tmp_path)
    after_rounds(
        len(before) + 1, game="hextol", options=TINY, minutes=before[-1]["seconds"] / 60 + 0.01, out=tmp_path
    )
    assert rounds_in(tmp_path)[:-1] == before


def test_a_resumed_run_must_still_beat_the_network_that_it_started_from(tmp_path, monkeypatch):
    holders = []

    def lost(run, network, holder, deals):
        holders.append(holder.name)
        return [0.0, 0.5] * 30

    monkeypatch.setattr("search.training._run._Run._match", lost)
    first = training.train("heptalion", tmp_path, 0.001, origin="network")
    training.train("heptalion", tmp_path, first.last.seconds / 60 + 0.001)
    assert holders == ["origin.npz", "linear"] * 2


def test_self_play_on_dask(tmp_path):
    with distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        history = training.train("heptalion", tmp_path, 0.01, players=3, scheduler=cluster.scheduler_address)
    assert history.last.games > 0


def test_a_new_board_starts_from_the_shipped_network(tmp_path):
    board = ["012345", "630124", "456203", "153646"]
    history = training.train("heptalion", tmp_path, 0.001, options={"board": board}, origin="network")
    state = hexcore.new_game("heptalion", seed=1, board=board)
    assert search.analyze(state, nodes=20, evaluator=tmp_path / "latest.npz").evaluator == "latest.npz"
    assert training.train("heptalion", tmp_path, 0.001, options={"board": board}) == history


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["train", "hextad"], 'game: "hextol", not "hextad"'),
        ([*TRAIN_TINY, "--seed", 2], "leave out --seed"),
        ([*TRAIN_TINY, "--minutes", "nan"], "not a number of minutes"),
    ],
)
def test_another_run_cannot_take_the_folder(folder, arguments, cause):
    before = rounds_in(folder)
    assert cause in refusal(*arguments[:2], "--minutes", 1, "--out", folder, *arguments[2:])
    assert rounds_in(folder) == before


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("training.json", b"{", "training.json is damaged"),
        ("training.json", b'{"format": 2}', "its format is 2"),
        (
            "training.json",
            b'{"format": 1, "game": "hextol", "players": 2, "seed": 1, "rounds": [3]}',
            "seconds is",
        ),
        ("training.json", None, "but no training.json"),
        ("latest.npz", b"PK", "latest.npz: the network is damaged"),
        ("latest.npz", None, "latest.npz: it is missing"),
    ],
)
def test_a_damaged_folder_is_refused_and_left_alone(folder, name, content, cause):
    (folder / name).write_bytes(content) if content else (folder / name).unlink()
    before = {file: file.read_bytes() for file in folder.iterdir()}
    assert cause in refusal(*TRAIN_TINY, "--minutes", 1, "--out", folder)
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


@pytest.mark.parametrize(
    ("origin", "cause"), [("linear", "not a network"), (WEIGHTS / "hextad.npz", "hextad, not hextol")]
)
def test_what_training_cannot_start_from(tmp_path, origin, cause):
    assert cause in refusal(*TRAIN_TINY, "--minutes", 1, "--out", tmp_path, "--from", origin)


@pytest.mark.parametrize(
    ("game", "players", "options", "origin"),
    [
        ("hextol", 2, TINY, "network"),
        ("hextad", 2, {"max_pips": 9, "strict": False}, WEIGHTS / "hextad.npz"),
        ("hexomino", 3, {"side": "colours"}, "network"),
        ("hexomino", 4, {}, WEIGHTS / "hexomino.npz"),
        ("heptalion", 3, {}, WEIGHTS / "heptalion.npz"),
    ],
)
def test_a_network_adapts_to_any_rules_of_its_game(tmp_path, game, players, options, origin):
    history = training.train(game, tmp_path, 0.001, players=players, options=options, origin=str(origin))
    assert history.last.against_linear > 0.7 / players  # which a new network is far below
    state = hexcore.new_game(game, players, 1, **options)
    assert search.analyze(state, nodes=20, evaluator=tmp_path / "latest.npz").evaluator == "latest.npz"


def test_a_network_for_one_side_of_hexomino_can_start_the_other(tmp_path):
    origin, options = str(WEIGHTS / "hexomino.npz"), {"side": "colours"}
    training.train("hexomino", tmp_path, 0.001, players=4, options=options, origin=origin)
    state = hexcore.new_game("hexomino", 4, 1, **options)
    assert search.analyze(state, nodes=20, evaluator=tmp_path / "latest.npz").evaluator == "latest.npz"


def test_a_network_for_any_rules_fits_them_all_and_its_folder_is_for_that_alone(tmp_path):
    command = "train", "heptalion", "--minutes", 0.001, "--out", tmp_path
    assert run(*command, "--any-rules")[0] == 0
    for options in ({}, {"players": 3}, {"board": ["012", "345", "601"]}):
        state = hexcore.new_game("heptalion", seed=1, **options)
        assert search.analyze(state, nodes=20, evaluator=tmp_path / "latest.npz").evaluator == "latest.npz"
    assert "any_rules" in refusal(*command)


def test_an_earlier_releases_run_is_held_to_its_origin_and_resumes_with_a_warning(folder, tmp_path):
    origin, out = shutil.copy(folder / "latest.npz", tmp_path / "start.npz"), tmp_path / "second"
    command = *TRAIN_TINY, "--from", origin, "--out", out, "--minutes"
    assert run(*command, 0.001)[0] == 0
    record = json.loads((out / "training.json").read_text())
    del record["builds"], record["contents"]
    (out / "training.json").write_text(json.dumps(record))
    origin.write_bytes(blank_network(rules_for("hextol", TINY, 2)).as_bytes())
    assert "the network that is in its origin.npz" in refusal(*command, 0.001)
    shutil.copy(folder / "latest.npz", origin)
    status, printed, err = run(*command, record["rounds"][-1]["seconds"] / 60 + 0.001, "--json")
    assert status == 0 and err.startswith("Warning: The games from number 1 were begun by an earlier build")
    assert [each["build"] is None for each in json.loads(printed)["builds"]] == [True, False]


def test_training_leaves_the_callers_pytorch_as_it_was(tmp_path, monkeypatch):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    monkeypatch.setattr(torch.cuda, "get_rng_state", lambda device: pytest.fail("a graphics card was woken"))
    threads, randomness = torch.get_num_threads(), torch.get_rng_state()
    torch.set_num_threads(3)
    try:
        after_rounds(1, game="hextol", options=TINY, minutes=0.2, out=tmp_path)
        assert torch.get_num_threads() == 3 and (torch.tensor(1e-39) * 0.5).item() > 0
    finally:
        torch.set_num_threads(threads)
    assert torch.equal(torch.get_rng_state(), randomness)


@pytest.mark.parametrize("page", ["docs/networks.md", "docs/study.md"])
def test_the_manuals_commands_that_train(page, tmp_path):
    assert run_commands(page, tmp_path, training=True)
