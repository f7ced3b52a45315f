import json

import pytest

import hexcore
import search
from search import tournament
from search.evaluation._choice import WEIGHTS

STATE = hexcore.new_game("hextol", seed=3)


def saved(tmp_path, change=lambda weights: None):
    weights = json.loads((WEIGHTS / "hextol.json").read_text())
    change(weights)
    (tmp_path / "Mine.json").write_text(json.dumps(weights))
    return tmp_path / "Mine.json"


def answer(evaluator):
    return search.analyze(STATE, nodes=200, seed=1, evaluator=evaluator)


def test_a_file_is_read_by_the_names_of_its_features_and_named_in_the_answer(tmp_path):
    file = saved(tmp_path, lambda weights: weights.update(prior=dict(reversed(weights["prior"].items()))))
    assert answer(file).moves == answer("linear").moves
    assert (answer(file).evaluator, answer("linear").as_json()["evaluator"]) == ("Mine.json", "linear")
    assert (
        answer(saved(tmp_path, lambda weights: weights["value"].update(to_move=50))).moves
        != answer("linear").moves
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda weights: weights["prior"].pop("bridges"), "prior lacks the feature 'bridges'"),
        (lambda weights: weights["value"].update(luck=1), "value has 'luck'"),
        (lambda weights: weights.update(value=[1, 2]), "value is missing, or does not name"),
        (lambda weights: weights["prior"].update(pips="1"), "pips must be a number"),
        (lambda weights: weights["prior"].update(pips=float("nan")), "pips must be a number"),
        (lambda weights: weights.update(spread={"at_the_end": 0, "a_root_ply": 0}), "spread must be above 0"),
        (lambda weights: weights.update(format=2), "its format is 2"),
        (lambda weights: weights.update(game="chess"), "chess"),
        (lambda weights: weights.pop("game"), "game"),
        (lambda weights: weights.clear(), "does not hold a linear evaluator"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(tmp_path, change, cause):
    with pytest.raises(search.EvaluatorError, match=f"Mine.json: .*{cause}"):
        search.Searcher(evaluator=saved(tmp_path, change))


def test_weights_for_another_game_are_refused_and_the_searcher_goes_on(tmp_path):
    searcher = search.Searcher(evaluator=saved(tmp_path))
    with pytest.raises(search.EvaluatorError, match="for hextol, not hextad"):
        searcher.analyze(hexcore.new_game("hextad", seed=1), nodes=10)
    assert searcher.analyze(STATE, nodes=10).best_move in STATE.legal_moves()


def test_a_tournament_refuses_them_before_any_game(tmp_path):
    with pytest.raises(tournament.TournamentError, match="for hextol, not hextad"):
        tournament.run("hextad", [f"mcts:nodes=5,evaluator={saved(tmp_path)}", "random"], rounds=1)


@pytest.mark.parametrize(
    ("asked", "cause"), [("linaer", "did you mean 'linear'"), (3, "not 3"), ("\0", "no file")]
)
def test_what_is_no_evaluator_is_refused(asked, cause):
    with pytest.raises(search.EvaluatorError, match=cause):
        search.Searcher(evaluator=asked)


def test_a_key_given_twice_is_refused(tmp_path):
    file = saved(tmp_path)
    file.write_text(file.read_text().replace('"prior": {', '"prior": {"pips": 9, '))
    with pytest.raises(search.EvaluatorError, match="json: the key 'pips' is repeated"):
        answer(file)
