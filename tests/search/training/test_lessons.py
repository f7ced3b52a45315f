"""The parts of training that need no PyTorch. `make test-train` runs the rest, in fitting.py."""

import sys

import numpy as np
import pytest

import hexcore
from hexcore.games import rules_for
from search.evaluation import EvaluatorChoice
from search.evaluation.network_model import NetworkModel, every_variation, features_for, shapes_for
from search.training._history import History
from search.training._work import Challenge, SelfPlay
from search.training.lessons import LESSON_FIELDS
from tests.cli.running import refusal
from tests.hexcore.positions import SETUPS


def blank_network(rules):
    arrays = {
        name: np.zeros(shape, "<i2").tobytes() for name, shape in shapes_for(features_for(rules)).items()
    }
    return NetworkModel("blank", rules, arrays, {})


@pytest.mark.parametrize("setup", SETUPS)
def test_lessons_are_sound_and_depend_only_on_the_games_number(setup):
    game, seats, options = SETUPS[setup]
    rules = rules_for(game, options, seats)
    work, features = SelfPlay(rules, 1, 4, blank_network(rules)), features_for(rules)
    records = work.play(range(4))
    assert records.lessons == work.play(range(1)).lessons + work.play(range(1, 4)).lessons
    lessons = np.frombuffer(records.lessons, LESSON_FIELDS)
    assert len(lessons) == records.positions > 4
    for kind, size in (("position_rows", features.of_positions.size), ("move_rows", features.of_moves.size)):
        rows = np.frombuffer(getattr(records, kind), np.uint16)
        assert len(rows) == lessons[kind].sum()
        assert rows.max() < size
    assert lessons["wins"].min() >= 0 <= lessons["ties"].min()
    assert (lessons["wins"] + lessons["ties"]).max() <= 1.0001
    assert lessons["wins"][-1].sum() == 1 or lessons["ties"][-1].sum() >= 2


@pytest.mark.parametrize("game", ["hextad", "hexomino", "heptalion"])
def test_lessons_under_any_rules_are_in_the_rows_of_the_largest(game):
    rules = rules_for(game, {}, 2)
    network = NetworkModel(
        "any", rules.largest(), blank_network(rules.largest()).arrays, {}, every_variation(rules)
    )
    work, numbers = SelfPlay(rules, 1, 160, network, any_rules=True), range(0, 160, 16)
    assert len({each for each, _ in work.by_rules(numbers)}) > 3
    records = work.play(numbers)
    rows, names = (
        np.frombuffer(records.position_rows, np.uint16),
        features_for(network.rules).of_positions.names(),
    )
    told = {names[row] for row in rows if names[row].startswith("seats(")}
    seats = set(np.frombuffer(records.lessons, LESSON_FIELDS)["seats"].tolist())
    assert seats == set(range(2, rules.seat_range[1] + 1))
    assert told >= {f"seats(value={each - 2})" for each in seats - {2}}


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_level_score_is_a_half_with_any_number_of_seats(seats):
    history = History(rules_for("hexomino", {}, seats), 1, None)
    assert [history.score(share) for share in (0, 1 / seats, 1)] == pytest.approx([0, 0.5, 1])


@pytest.mark.parametrize("setup", ["hextol", "hexomino-colours", "heptalion-3"])
def test_an_evaluator_is_dead_level_with_itself(setup):
    game, seats, options = SETUPS[setup]
    rules = rules_for(game, options, seats)
    linear = EvaluatorChoice("linear").model_for(rules)
    assert Challenge(rules, 1, 5, linear, linear).play(range(5)).shares == pytest.approx([1 / seats] * 5)


@pytest.mark.parametrize("game", sorted(set(hexcore.GAMES) - {"hextend", "hextvi"}))
def test_a_shipped_network_beats_a_blank_one(game):
    rules = rules_for(game, {}, 2)
    network = EvaluatorChoice("network").model_for(rules)
    assert np.mean(Challenge(rules, 1, 20, network, blank_network(rules)).play(range(20)).shares) > 0.7


def test_without_pytorch_there_is_a_hint_and_no_folder(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert "'train' extra" in refusal("train", "hextol", "--minutes", 1, "--out", tmp_path / "run")
    assert not (tmp_path / "run").exists()
