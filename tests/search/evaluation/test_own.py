"""A user's Python object inside the search."""

import json
import random
import sys
import threading

import numpy as np
import pytest

import hexcore
import search
from search import coach, tournament
from tests.cli.running import refusal, run
from tests.hexcore.positions import SETUPS, played
from tests.search.evaluation import models


@pytest.mark.parametrize("setup", SETUPS)
def test_it_is_given_real_positions_in_batches(setup):
    state, calls = played(setup, 2, 4), []

    def spy(observations, masks):
        calls.append((observations, masks))
        return models.even(observations, masks)

    found = search.analyze(
        state, nodes=80, searcher="mcts", seed=1, evaluator=spy, settings={"batch_size": 4}
    )
    assert (found.evaluator, found.nodes) == ("spy", 80) and found.best_move in state.legal_moves()
    assert max(len(masks) for _, masks in calls) == 4
    assert (calls[0][0] == state.observe(state.to_move, "compact")).all()
    assert np.flatnonzero(calls[0][1]).tolist() == state.legal_actions()
    assert all(masks.any(axis=1).all() for _, masks in calls)
    assert coach.explained(found, state).moves[0].why


@pytest.mark.parametrize(("setup", "plies"), [("hextad", 20), ("hextwar2", 50), ("heptalion", 3)])
def test_with_nothing_hidden_its_leaves_are_those_of_state(setup, plies):
    state, seen = played(setup, 2, plies), []

    def spy(observations, masks):
        seen.extend(zip(observations, masks, strict=True))
        return models.even(observations, masks)

    move = search.analyze(state, nodes=1, searcher="mcts", evaluator=spy).best_move
    state.play(move)
    assert (seen[1][0] == state.observe(state.to_move, "compact")).all()
    assert np.flatnonzero(seen[1][1]).tolist() == state.legal_actions()


def test_hidden_tiles_do_not_reach_it():
    state = played("hextol", 3, 2)
    twins = [state.view(state.to_move).sample(seed) for seed in (1, 2)]
    one, other = (search.analyze(each, nodes=200, seed=1, evaluator=models.by_score) for each in twins)
    assert one.moves == other.moves and one.moves[0].margin is None


@pytest.mark.parametrize("seed", [161, 408])
def test_the_mover_cannot_plan_on_a_hidden_hand(seed):
    """In these endings it wins three deals in five. A tree for each deal claims two in three."""
    state, rng = hexcore.new_game("heptalion", players=3, seed=seed, open_hands=False), random.Random(seed)
    while len(state.history) < 17:
        state.play(rng.choice(sorted(state.legal_moves())))
    found = search.analyze(state, nodes=3000, searcher="mcts", seed=1, top=1, evaluator=models.even)
    assert found.moves[0].win == pytest.approx(0.6, abs=0.03)


def test_its_priors_lead_and_its_values_decide():
    state = played("hextad", 1, 3)
    points = {move: state.points(move) for move in state.legal_moves()}
    favourite = min(points, key=points.get)

    def fond(observations, masks):
        priors = np.where(masks, 0, np.nan)
        priors[:, state.action_of(favourite)] = 5
        return priors, np.zeros((len(masks), 2))

    [row] = search.analyze(state, nodes=50, top=1, evaluator=fond).moves
    assert (row.move, row.prior, row.win) == (favourite, 1, 0.5)
    pair = [favourite, max(points, key=points.get)]
    for model, best in (models.by_score, pair[1]), (models.against_score, pair[0]):
        assert search.Searcher(evaluator=model, seed=1).analyze(state, nodes=40, only=pair).best_move == best


def test_each_seat_gets_its_own_value():
    state = played("hexomino-colours", 1, 2)
    first = hexcore.Batch("hexomino", 1, 4).columns.index("is_seat_0")

    def movers_friend(observations, masks):
        seats = (observations[:, 0, first : first + 4].argmax(axis=1)[:, None] + np.arange(4)) % 4
        return None, np.where(seats == state.to_move, 0.6, -0.2)

    assert search.analyze(state, nodes=60, evaluator=movers_friend).moves[0].win == 0.7


def test_the_solver_still_proves_and_asked_moves_are_searched():
    state = played("hextol", 1, 25)
    found = search.analyze(state, nodes=200_000, top=1, evaluator=models.even)
    assert found.exact and found.moves[0].margin == search.solve(state).margin
    state = played("hextol", 1, 3)
    asked = state.legal_moves()[-1]
    rows = search.analyze(state, nodes=300, top=1, moves=[asked], evaluator=models.by_score).moves
    assert [row.visits > 0.8 * rows[0].visits for row in rows if row.asked] == [True]
    draws = search.Searcher(evaluator=models.even).weigh_draws(state, asked, nodes=50)
    assert len(draws) > 5 and sum(chance for chance, _ in draws.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda n, masks: 1 / 0, "failed: ZeroDivisionError"),
        (lambda n, masks: np.zeros(n), "returned a ndarray; it must return a pair"),
        (lambda n, masks: (None, np.zeros((n, 1))), "values of shape"),
        (lambda n, masks: (masks[:, 1:], np.zeros(n)), "priors of shape"),
        (lambda n, masks: (None, np.full(n, np.nan)), "a value of nan"),
        (lambda n, masks: (None, np.full(n, 7)), "from -1 to 1"),
        (lambda n, masks: (masks * np.nan, np.zeros(n)), "a prior of nan"),
        (lambda n, masks: (masks - 2.0, np.zeros(n)), "softmax"),
        (lambda n, masks: (None, ["good"] * n), "no arrays of numbers"),
    ],
    ids=range(9),
)
def test_a_fault_is_named_and_the_searcher_goes_on(answer, message):
    calls = []

    def flaky(observations, masks):
        calls.append(len(masks))
        return answer(len(masks), masks) if len(calls) == 5 else models.even(observations, masks)

    searcher, state = search.Searcher(evaluator=flaky, threads=2), played("hextol", 1, 5)
    with pytest.raises(search.EvaluatorError, match=f"the evaluator flaky .*{message}"):
        searcher.analyze(state, nodes=100)
    assert searcher.analyze(state, nodes=100).best_move in state.legal_moves()


def test_it_stops_when_told():
    until = threading.Event()

    def stopping(observations, masks):
        until.set()
        return models.even(observations, masks)

    assert search.Searcher(evaluator=stopping).analyze(played("hextol", 1, 5), 1000, until=until).nodes == 1


def test_commands_and_agents_name_one(tmp_path):
    position = hexcore.dumps(played("hextol", 1, 5))
    asked = "analyze", "-", "--nodes", 30, "--evaluator"
    assert "judged by models.py:even" in run(*asked, f"{models.__file__}:even", stdin=position)[1]
    for name, message in [
        (f"{models.__file__}:broken", "RuntimeError: no weights were loaded"),
        (f"{models.__file__}:SCORE", "no function or callable object named SCORE"),
        (models.__file__, "FILE.py:NAME"),
        ("none.py:model", "No such file"),
    ]:
        assert message in refusal(*asked, name, stdin=position)
    assert "mcts" in refusal(*asked, f"{models.__file__}:even", "--searcher", "alphabeta", stdin=position)
    agents = [f"mcts:nodes=60,evaluator={models.__file__}:by_score,label=own", "random"]
    report = tournament.run(
        "hextol", agents, 4, options={"max_pips": 4, "pool_size": 4}, seed=1, out=tmp_path
    )
    assert report.standings[0].agent == "own" and report.standings[0].score > 0.7
    [build] = json.loads((tmp_path / "tournament.json").read_text())["builds"]
    assert build["evaluators"]["own"].startswith("models.py:by_score ")


CHATTY = """
import pickle, sys
print("loading")

class Model:
    def __call__(self, observations, masks):
        sys.stdout.write("judging\\n")
        assert type(pickle.loads(pickle.dumps(self))) is Model
        return None, [0] * len(masks)

judge = pickle.loads(b"c__main__\\nModel\\n)R.")  # as the file would have saved one, run as a script
"""


def test_what_a_file_prints_stays_out_of_json_and_ugi(tmp_path):
    (tmp_path / "chatty.py").write_text(CHATTY)
    named, position = f"{tmp_path / 'chatty.py'}:judge", hexcore.dumps(played("hextol", 1, 0))
    status, out, err = run("analyze", "-", "--nodes", 5, "--evaluator", named, "--json", stdin=position)
    assert (status, json.loads(out)["evaluator"], err.split()[:2]) == (
        0,
        "chatty.py:judge",
        ["loading", "judging"],
    )
    lines = f"setoption name Evaluator value {named}\nposition startpos\ngo nodes 5\nisready\n"
    assert {line.split()[0] for line in run("engine", stdin=lines)[1].splitlines()} == {
        "readyok",
        "info",
        "bestmove",
    }


def test_the_classes_of_two_files_of_one_name_pickle_and_no_module_is_displaced(tmp_path):
    searchers = []
    for path in tmp_path / "a/twin.py", tmp_path / "b/twin.py", tmp_path / "b/json.py":
        path.parent.mkdir(exist_ok=True)
        path.write_text(CHATTY)
        searchers.append(search.Searcher(evaluator=f"{path}:judge"))
    assert all(each.analyze(played("hextol", 1, 0), nodes=2).best_move for each in searchers)
    assert sys.modules["json"] is json and sys.modules["twin"].__file__ == str(tmp_path / "a/twin.py")
