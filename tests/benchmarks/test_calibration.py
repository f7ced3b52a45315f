import json

import numpy as np
import pytest
from click.testing import CliRunner
from scipy.special import expit, logit

from benchmarks.calibration import HEADINGS, main, row_of
from benchmarks.claims import CLAIM, PLAYED, SECOND, TENFOLD
from benchmarks.fit_chances import fitted_settings
from benchmarks.profiles import PUBLISHED
from search.settings import checked_changes


def claims(wins, shares, level=PLAYED, nodes=600, error=0.01):
    rows = enumerate(zip(wins, shares, strict=True))
    return np.array(
        [(game, 0, level, nodes, win, 0, error, won, "mcts", True) for game, (win, won) in rows], CLAIM
    )


def test_a_row_sets_claims_beside_results_and_longer_searches():
    played = claims([0.1] * 200 + [0.9] * 200, [0] * 200 + [1, 1, 1, 0] * 50)
    tenfold = claims([0.115, 0.13, 0.1], [0] * 3, TENFOLD)
    second = claims([0.12, 0.16], [0] * 2, SECOND)
    assert row_of("rules", np.concatenate([played, tenfold, second])) == (
        "| rules | 10/0 |  |  |  | 90/75 | 15.0 ± 3.1 | 1.0 | 1 of 3 | +4.0 ± 1.4 |  |"
    )


@pytest.mark.parametrize("seats", [2, 4])
def test_a_fit_finds_what_was_wrong(seats):
    rng, even = np.random.default_rng(1), np.log(seats - 1)
    truth = expit(rng.normal(0, 1.5, 8000))
    won = rng.random(len(truth)) < truth

    def raw(confidence, bias):
        return expit((logit(truth) + even - bias) / confidence - even)

    stronger = claims(raw(1.8, -0.2), won, nodes=6000)
    stronger["game"] += len(truth)
    every = [claims(raw(1.5, -0.4), won), claims(raw(1.8, -0.2), won, TENFOLD, 6000), stronger]
    fit = fitted_settings(np.concatenate(every), seats)
    found = [fit[f"mcts_{name}"] for name in ("confidence", "confidence_step", "bias", "bias_step")]
    assert found == pytest.approx([1.5, 1.2, -0.4, 0.2], abs=0.08)


def test_the_command_measures_and_fits():
    line = ["heptalion-3", "--nodes=20", "--games=3", "--tenfold=2", "--long=0", "--jobs=1"]
    heading, _, row = CliRunner().invoke(main, line).stdout.splitlines()
    assert heading.count("|") == row.count("|") == len(HEADINGS) + 1 and " of 2 |" in row
    fit = json.loads(CliRunner().invoke(main, [*line, "--fit"]).stdout)["heptalion-3"]
    assert checked_changes(fit) == fit != {}
    assert len(PUBLISHED) == 19
