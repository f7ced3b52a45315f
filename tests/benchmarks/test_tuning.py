"""The tuner and the yardstick."""

import random
import re

import pytest
from click.testing import CliRunner

import search
from benchmarks import tune
from benchmarks.shortfall import Shortfall, shortfall_of, summary
from tests.search.engine.endgames import endgame, outcome_of


def test_spsa_climbs_a_noisy_hill_and_keeps_to_the_ranges():
    rng = random.Random(0)

    def strength(values):
        return -((values["exploration"] - 1.5) ** 2) - values["futility"]

    def play(trials):
        return [strength(one) - strength(other) + rng.gauss(0, 1) for one, other, _ in trials]

    start, steps = {"exploration": 0.5, "futility": 1}, {"exploration": 0.2, "futility": 0.2}
    *_, found = tune.spsa(start, steps, rounds=4000, batch=8, seed=0, play=play)
    assert found["exploration"] == pytest.approx(1.5, abs=0.15)
    assert 0 <= found["futility"] < 0.1


def test_the_tuner_prints_settings_that_can_be_pasted():
    done = CliRunner().invoke(
        tune.main, "heptalion exploration=0.1 expand_after=2 --time 0.001 --rounds 4 --jobs 1"
    )
    assert re.fullmatch(r" +4 rounds: --set exploration=[\d.]+ --set expand_after=\d+\n", done.output)
    assert "not a setting" in CliRunner().invoke(tune.main, "hextol open_searcher=1").output


def test_a_shortfall_is_what_minimax_says():
    state, margins = endgame("hextad", 1)
    best, proof = max(margins.values()), search.solve(state)
    assert min(margins.values()) < best
    for move, margin in margins.items():
        assert shortfall_of(move, state, proof) == (best - margin, outcome_of(margin) != outcome_of(best))


def test_shortfalls_are_summed_up():
    assert summary([Shortfall(0, False), Shortfall(1, False), Shortfall(5, True)], True) == "2 | 2.00 | 1"
