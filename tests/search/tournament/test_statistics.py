import itertools
import json
import math
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import minimize

from search.tournament import Sprt, TournamentError
from search.tournament._outcome import Outcome
from search.tournament._sprt import llr_of_rounds
from search.tournament._tally import game_score
from search.tournament.elo import Sample, rate
from tests.search.tournament.helpers import plan_of, played, reported

CASES = json.loads((Path(__file__).parents[2] / "cases" / "statistics.json").read_text())
WIN, TIE, LOSS = Outcome([5, 1], [0]), Outcome([2, 2], [0, 1]), Outcome([0, 8], [1])


def rating_of(pairs):
    sample = Sample()
    for quarters, count in enumerate(pairs):
        sample.add(quarters / 4, count)
    return rate(sample, 2 * sum(pairs))


@pytest.mark.parametrize("case", CASES["elo"])
def test_elo_cases(case):
    rating = rating_of(case["pairs"])
    expected = [case[name] for name in ("elo", "error", "normalized_elo")]
    assert [rating.elo, rating.elo_error, rating.normalized_elo] == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize("case", CASES["sprt"])
def test_sprt_cases(case):
    llr = Sprt(*case["bounds"], case["model"]).llr(case["pairs"])
    assert llr == pytest.approx(case["llr"], abs=case["tolerance"])


@pytest.mark.parametrize("model", ["normalized", "logistic"])
@pytest.mark.parametrize("pairs", [[3, 9, 30, 14, 6], [0, 1, 40, 2, 0], [1, 0, 0, 0, 7], [9, 2, 0, 0, 0]])
def test_llr_agrees_with_a_general_optimizer(model, pairs):
    counts, scores = np.maximum(pairs, 0.001), np.linspace(0, 1, 5)

    def likelihood(elo):
        def off(logs):
            mean = np.exp(logs) @ scores
            if model == "logistic":
                return mean - 1 / (1 + 10 ** (-elo / 400))
            variance = np.exp(logs) @ (scores - mean) ** 2
            return mean - 0.5 - elo * math.log(10) / 800 * math.sqrt(2 * variance)

        rules = [{"type": "eq", "fun": off}, {"type": "eq", "fun": lambda logs: np.exp(logs).sum() - 1}]
        start, limits = np.log([0.2] * 5), {"ftol": 1e-12, "maxiter": 500}
        return -minimize(
            lambda x: -counts @ x, start, bounds=[(-30, 0)] * 5, constraints=rules, options=limits
        ).fun

    assert Sprt(-5, 40, model).llr(pairs) == pytest.approx(likelihood(40) - likelihood(-5), abs=1e-3)


@pytest.mark.parametrize("games_a_round", [6, 8])
def test_with_more_seats_the_llr_is_zero_midway_between_the_bounds_and_grows_with_the_rounds(games_a_round):
    """The bounds are on the scale that the report gives its Elo in."""
    scores = np.random.default_rng(1).binomial(24, 0.52, 4000) / 24
    sample, rounds = Sample(), Counter(scores.tolist())
    for score, times in rounds.items():
        sample.add(score, times)
    rating = rate(sample, games_a_round * len(scores))
    for model, elo in (("logistic", rating.elo), ("normalized", rating.normalized_elo)):
        midway, ahead = (llr_of_rounds(Sprt(0, n * elo, model), rounds, games_a_round) for n in (2, 1))
        assert ahead == pytest.approx((scores.mean() - 0.5) ** 2 / scores.var() * len(scores) / 2, rel=0.1)
        assert abs(midway) < 0.1 * ahead


def test_empty_one_bin_and_lopsided_counts_stay_finite():
    tests = [Sprt(*elos, model) for elos in [(0, 5), (-1000, 1000)] for model in ("normalized", "logistic")]
    lopsided = set(itertools.permutations([0, 0, 0, 1, 10**5]))
    huge = [[10**11 * (n == full) for n in range(5)] for full in range(5)]
    for pairs in [*itertools.product([0, 1], repeat=5), *lopsided, *huge]:
        rating = rating_of(pairs)
        json.dumps([vars(rating), [test.llr(pairs) for test in tests]], allow_nan=False)
        assert (rating.elo is None) == (not any(pairs))
        assert rating.note or None not in (rating.elo_low, rating.elo_high, rating.normalized_elo)


@pytest.mark.parametrize("model", ["normalized", "logistic"])
def test_llr_is_mirrored_for_the_other_side(model):
    for pairs in itertools.product([0, 500], repeat=5):
        mirrored = -Sprt(-20, 0, model).llr(pairs[::-1])
        assert Sprt(0, 20, model).llr(pairs) == pytest.approx(mirrored, rel=1e-4, abs=1e-4)


def test_a_sweep_has_a_finite_elo_and_an_open_interval():
    rating = rating_of([0, 0, 0, 0, 50])
    assert rating.elo > rating_of([0, 0, 0, 1, 49]).elo > rating.elo_low > 0
    assert rating.elo_high is None
    assert "sweep" in rating.note
    assert rating_of([50, 0, 0, 0, 0]).elo == pytest.approx(-rating.elo)


def test_a_few_level_rounds_do_not_prove_equality():
    assert rating_of([0, 0, 3, 0, 0]).elo_error > 100 > rating_of([0, 0, 300, 0, 0]).elo_error > 0


def test_sprt_bounds():
    assert Sprt(0, 5, alpha=0.05, beta=0.1).bounds == pytest.approx((-2.251, 2.890), abs=0.001)


@pytest.mark.parametrize(
    "bad", [(5, 0), (0, 0), (0, math.nan), (0, math.inf), (0, 5, "bayes"), (0, 5, "logistic", 0)]
)
def test_bad_sprt(bad):
    with pytest.raises(TournamentError, match="SPRT"):
        Sprt(*bad)


@pytest.mark.slow
def test_an_agent_against_itself_covers_zero_95_times_in_100():
    covered = 0
    for seed in range(300):
        rating = played(plan_of("hextol", ["greedy", "greedy"], 40, seed=seed, max_pips=4, pool_size=4))[
            1
        ].pairings[0]
        assert rating.note is None  # the two copies do not just mirror each other
        covered += rating.elo_low <= 0 <= rating.elo_high
    assert 0.91 <= covered / 300 <= 0.985  # three standard errors each way


def test_a_match_counted_by_hand():
    report = reported(plan_of("hextol", ["random", "greedy"], 3), [WIN, LOSS, WIN, WIN, TIE, LOSS])
    first, second = report.standings
    assert (first.agent, first.wins, first.ties, first.losses, first.score) == ("random", 4, 1, 1, 0.75)
    assert first.margin == pytest.approx((4 + 8 + 4 - 4 + 0 + 8) / 6) == -second.margin
    assert first.by_seat == pytest.approx([2.5 / 3, 2 / 3])
    assert report.pairings[0].pentanomial == [0, 0, 1, 1, 1]
    assert first.elo_low == pytest.approx(rating_of([0, 0, 1, 1, 1]).elo_low) == -second.elo_high
    assert [(seat.wins, seat.ties, seat.losses) for seat in report.seats] == [(3, 1, 2), (2, 1, 3)]


def test_luck_that_cancels_within_rounds_does_not_widen_the_interval():
    first = reported(plan_of("hextol", ["random", "greedy"], 100), [WIN, WIN] * 99 + [WIN, TIE]).standings[0]
    assert first.elo_error < 5  # over single games it would be about 48


def test_part_of_a_round_is_not_counted():
    report = reported(plan_of("hextol", ["random", "greedy"], 3), [WIN])
    assert (report.games, report.finished, report.standings[0].wins) == (0, False, 0)
    assert report.standings[0].note == "no round is finished"
    assert "nan" not in report.as_html().lower()


@pytest.mark.parametrize(
    ("lineup", "winners", "score"),
    [
        ((0, 1), [0, 1], 0.5),
        ((0, 1, 1), [0], 1),
        ((0, 1, 1), [2], 0),
        ((0, 1, 1), [0, 1], 2 / 3),
        ((0, 1, 1), [0, 1, 2], 0.5),
        ((0, 0, 1, 0), [0, 2], 0.25),
    ],
)
def test_game_score(lineup, winners, score):
    assert game_score(lineup, winners, 0) == pytest.approx(score) == 1 - game_score(lineup, winners, 1)
