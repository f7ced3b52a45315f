import itertools
import json
import random
import threading
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

import hexcore
import search
from search.agents._baselines import greedy_move, lookahead_move, random_move
from search.alphabeta._race import Race
from search.mcts._root import Glance
from search.mcts.tree import Tree
from search.runtime import Limits
from search.runtime.budget import Budget
from search.searcher import SEARCHERS
from search.settings import Settings
from tests.hexcore.positions import SETUPS, completed, deal, fields, load, played, random_game
from tests.search.engine.endgames import before_the_end

each_searcher = pytest.mark.parametrize("searcher", SEARCHERS)


def answer(found):
    return {**found.as_json(), "seconds": None}


def check(state, found):
    legal = state.legal_moves()
    assert found.best_move == found.moves[0].move
    assert len({move.move for move in found.moves}) == len(found.moves)
    for move in found.moves:
        assert move.move in legal
        assert move.line[0] == move.move
        assert move.points == state.points(move.move)
        assert 0 <= move.win <= 1
        assert (move.margin is None) == (state.game in ("hextup", "hextwar1", "hextwar2", "heptalion"))
    json.dumps(found.as_json(), allow_nan=False)


@each_searcher
@pytest.mark.parametrize("setup", SETUPS)
def test_a_whole_game_of_positions(setup, searcher):
    engine = search.Searcher(searcher, seed=1)
    for ply, state in enumerate(random_game(deal(setup, 5), 5)):
        before = hexcore.dumps(state, record=True)
        found = engine.analyze(state, nodes=(1, 40, 400)[ply % 3])
        assert hexcore.dumps(state, record=True) == before
        if state.is_over():
            assert (found.best_move, found.moves) == (None, [])
            break
        check(state, found)
        if not state.view(state.to_move).unknowns() and not state.position.holdings.yard_sizes[0]:
            for candidate in found.moves:
                ahead = state.copy()
                for move in candidate.line:
                    ahead.play(move)


@each_searcher
@pytest.mark.parametrize("limit", [{"nodes": 1}, {"time": 0.001}, {"time": 1e-9}, {"depth": 1}, {"depth": 2}])
@pytest.mark.parametrize("threads", [1, 2])
def test_the_smallest_budgets_get_an_answer(searcher, limit, threads):
    for state in (played("hextad", 1, 6), played("hextwar1", 1, 45)):
        check(state, search.analyze(state, searcher=searcher, threads=threads, **limit))


@each_searcher
def test_one_node_takes_the_plain_win(searcher):
    ring = ["12@0,-1:1,-1", "23@2,-1:2,0", "34@2,1:1,2", "45@0,2:-1,2"]
    state = load(completed("hextol", ring, [["15"], ["00", "66"]]))
    assert search.analyze(state, nodes=1, searcher=searcher).best_move == "15@-1,0:-1,1"


@each_searcher
@pytest.mark.parametrize("threads", [1, 2])
def test_the_node_limit_is_kept(searcher, threads):
    found = search.analyze(played("hextol", 2, 4), nodes=1234, time=600, searcher=searcher, threads=threads)
    assert 1000 < found.nodes <= 1234


def test_a_race_drops_no_move_that_has_a_row():
    state, rounds, race = played("hextol", 2, 4), [], Race._round

    def noting(self, numbers, depth):
        rounds.append((depth, len(self.runners)))
        return race(self, numbers, depth)

    with mock.patch.object(Race, "_round", noting):
        found = search.analyze(state, nodes=100_000, searcher="alphabeta", top=4, seed=1)
    depths, runners = zip(*rounds, strict=True)
    assert depths[:4] == (1, 2, 3, 4)
    assert runners[0] > runners[-1] == len(found.moves) == 4


@pytest.mark.parametrize("threads", [1, 2])
def test_part_of_one_deal_ranks_the_moves_that_it_reached(threads):
    state = played("hextad", 1, 4)
    found = search.analyze(state, nodes=3, searcher="alphabeta", threads=threads, top=99, seed=1)
    check(state, found)
    assert len(found.moves) == 3 if threads == 1 else 1 <= len(found.moves) <= 3


@each_searcher
def test_a_forced_move(searcher):
    state = load(completed("hextol", ["66@0,0:1,0"], [["01"], ["56"]]))
    assert [move.move for move in search.analyze(state, nodes=100, searcher=searcher).moves] == ["draw"]


@each_searcher
@pytest.mark.parametrize("setup", ["hextol", "hextad", "hextup", "hexomino-colours", "heptalion-4"])
def test_the_same_view_gives_the_same_analysis(setup, searcher):
    state = played(setup, 3, 4)
    view = state.view(state.to_move)
    twins = [view, view.sample(1), view.sample(2), hexcore.loads(hexcore.dumps(state, record=True))]
    if setup != "hextup":
        twins.append(load(fields(view), board=fields(view)["board"][::-1]))
    assert fields(twins[1])["hands"] != fields(twins[2])["hands"]
    answers = [answer(search.analyze(twin, nodes=1500, searcher=searcher, seed=4)) for twin in twins]
    assert all(other == answers[0] for other in answers)


def test_clairvoyance_does_see_hidden_tiles():
    view = played("hextad", 3, 4).view(played("hextad", 3, 4).to_move)
    first, second = (search.analyze(view.sample(n), nodes=1500, seed=4, clairvoyant=True) for n in (1, 2))
    assert answer(first) != answer(second)


def test_a_mover_whose_hand_is_a_count():
    state = deal("hextol", 1)
    with pytest.raises(hexcore.UnknownTilesError, match="its hand is a count"):
        search.analyze(state.view(1 - state.to_move))


@each_searcher
@pytest.mark.parametrize("threads", [1, 2])
def test_progress_and_stop_from_another_thread(searcher, threads):
    state, reported = played("hextad", 1, 3), threading.Event()
    engine = search.Searcher(searcher, threads=threads, memory=16)
    stopper = threading.Thread(target=lambda: (reported.wait(), engine.stop()))
    stopper.start()
    found = engine.analyze(state, time=3600, progress=lambda so_far: (check(state, so_far), reported.set()))
    stopper.join()
    check(state, found)
    assert engine.analyze(state, nodes=500).nodes > 400  # the stop does not linger


@each_searcher
def test_stopped_before_it_starts(searcher):
    until, state = threading.Event(), played("hextol", 1, 3)
    until.set()
    check(state, search.Searcher(searcher).analyze(state, time=3600, until=until))


@each_searcher
def test_an_error_in_the_callback_ends_the_search_and_its_threads(searcher):
    def interrupt(_):
        raise KeyboardInterrupt

    engine, threads = search.Searcher(searcher, threads=2), threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        engine.analyze(played("hextad", 1, 3), time=3600, progress=interrupt)
    assert threading.active_count() == threads
    assert engine.analyze(deal("hextol", 1), nodes=10).best_move


def test_a_full_tree_goes_on_without_growing():
    view = deal("hextol", 1).view(deal("hextol", 1).to_move).position
    tree, budget = Tree(2 << 20), Budget(float("inf"), 1 << 40)
    with search.Searcher(evaluator="linear", seed=1)._working_on(view, Limits(), 0) as job:
        tree.plant(job.asking(settings=Settings()), 0, dict.fromkeys(job.request.moves, Glance()))
    tree.grow(budget, 40_000, leader=True)
    full = tree.bytes_used
    tree.grow(budget, 10_000, leader=True)
    assert (2 << 20) - 10_000 < full == tree.bytes_used <= 2 << 20
    assert sum(visits for visits, *_ in tree.root_moves(0).values()) == 50_000


def test_a_searcher_outlives_a_table_that_the_system_refused(monkeypatch):
    searcher, state = search.Searcher("alphabeta", seed=1), deal("hextol", 1)
    searcher.analyze(state, nodes=100)
    with monkeypatch.context() as patch, pytest.raises(MemoryError):
        patch.setattr("search.runtime._transpositions.Memory", mock.Mock(side_effect=MemoryError))
        searcher.analyze(state, nodes=10**9)
    assert searcher.analyze(state, nodes=100).best_move in state.legal_moves()


def test_only_one_move_need_not_be_in_a_list():
    state = deal("hextol", 1)
    move = state.legal_moves()[3]
    assert search.Searcher().analyze(state, nodes=20, only=move).best_move == move


def test_only_some_moves():
    state = played("hextad", 1, 3)
    some = state.legal_moves()[:3]
    assert {move.move for move in search.Searcher().analyze(state, nodes=3000, only=some).moves} <= set(some)
    with pytest.raises(hexcore.MoveError):
        search.Searcher().analyze(state, only=["pass"])


@pytest.mark.parametrize(
    "bad",
    [
        {"time": 0},
        {"time": float("nan")},
        {"nodes": 1.5},
        {"depth": -1},
        {"threads": 0},
        {"searcher": "x"},
        {"top": 0},
    ],
)
def test_bad_limits(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        search.analyze(deal("hextol", 1), **bad)


def test_a_finished_game_needs_no_hands():
    state = before_the_end("hexomino-colours", 1, 0)
    assert search.analyze(state.view(0)).best_move is None


def test_the_fixed_players():
    state = played("hextad", 2, 5)
    view, legal = state.view(state.to_move), state.legal_moves()
    assert len({random_move(view, seed) for seed in range(50)} & set(legal)) > 40
    assert {state.points(greedy_move(view, seed)) for seed in range(20)} == {max(map(state.points, legal))}
    assert lookahead_move(view, 1) == lookahead_move(view.sample(3), 1) in legal


@pytest.mark.parametrize("setup", ["hextol", "hextad", "hextup", "hexomino"])
def test_a_short_search_beats_greedy(setup):
    wins = 0
    for seed in range(10):
        state, engine, rng = deal(setup, seed), search.Searcher(seed=seed), random.Random(seed)
        while (result := state.result()) is None:
            ours = state.to_move == seed % 2
            state.play(
                engine.analyze(state, nodes=300).best_move
                if ours
                else greedy_move(state, rng.getrandbits(32))
            )
        wins += result.winners == [seed % 2]
    assert wins >= 7


SIGNATURES = Path(__file__).with_name("signatures.json")


def signatures():
    """The answers of fixed searches. Run this module to renew them."""
    found = {}
    for setup in SETUPS:
        for searcher, evaluator in itertools.product(SEARCHERS, ("auto", "linear")):
            state = played(setup, 11, 5)
            analysis = search.analyze(state, nodes=3000, searcher=searcher, seed=1, evaluator=evaluator)
            best = analysis.moves[0]
            found[f"{setup} {searcher} {analysis.evaluator}"] = (
                f"{' '.join(best.line)} {best.win:.3f} {analysis.nodes}"
            )
    for setup, plies in (("heptalion", 15), ("hextend", 8), ("hextwar2", 12)):
        found[f"{setup} solver"] = search.solve(before_the_end(setup, 11, plies)).nodes
    return found


def test_limits_may_be_narrow_numpy_integers():
    state = hexcore.new_game("hextol", seed=1)
    narrow, plain = (
        search.analyze(state, nodes=kind(200), seed=1, memory=kind(200), top=kind(255))
        for kind in (np.uint8, int)
    )
    assert narrow.moves == plain.moves


def test_the_search_is_unchanged():
    """A change that is meant only to be faster must pass this; one that alters play needs a match."""
    assert signatures() == json.loads(SIGNATURES.read_text())


if __name__ == "__main__":
    SIGNATURES.write_text(json.dumps(signatures(), indent=1) + "\n")
