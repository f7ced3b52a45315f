import json
import random
from pathlib import Path

import pytest

import hexcore
import search
from hexcore.native import bridge, own_game
from search.alphabeta.minimax import TO_THE_END, Minimax
from search.evaluation import EvaluatorChoice
from search.runtime.budget import Budget
from search.runtime.memory import Memory
from search.solver import Solver, duel_weights
from search.solver.duel import Duellist
from tests.hexcore.positions import completed, deal, fields, load, played
from tests.search.engine.endgames import (
    SETUPS,
    before_the_end,
    endgame,
    final_margin,
    margins_by_move,
    outcome_of,
)


def linear(game):
    return EvaluatorChoice("linear").model_for(game.rules).evaluator_for(game)


def cases(name):
    return [
        json.loads(line) for line in (Path(__file__).parents[2] / "cases" / name).read_text().splitlines()
    ]


def check_proof(state, proof, margins):
    best = max(margins.values())
    assert proof.finished
    assert proof.outcome == outcome_of(best)
    assert proof.margin in (None, best)
    assert margins[proof.best_move] == best
    check_line(state, proof)


def check_line(state, proof):
    end = state.copy()
    for move in proof.line:
        end.play(move)
    assert end.is_over(), hexcore.dumps(state)
    margin = final_margin(end, state.to_move)
    assert outcome_of(margin) == proof.outcome and proof.margin in (None, margin)


@pytest.mark.parametrize("row", cases("endgames.jsonl"), ids=lambda row: row["name"])
def test_endgame_case(row):
    state = load(row["position"])
    proof = search.solve(state)
    assert (proof.outcome, proof.margin) == (row["outcome"], row["margin"])
    assert proof.best_move in row["best_moves"]
    for searcher in ("auto", "alphabeta"):
        found = search.analyze(state, nodes=20_000_000, searcher=searcher, top=1, seed=1)
        assert found.exact
        assert found.best_move in row["best_moves"]
        assert found.moves[0].win == {"win": 1, "tie": 0.5, "loss": 0}[row["outcome"]]
        assert found.moves[0].margin == row["margin"]


@pytest.mark.parametrize("row", cases("heptalion-deals.jsonl"), ids=lambda row: row["name"])
def test_heptalion_deal(row):
    state = load(row["position"])
    proof = search.solve(state)
    assert proof.outcome == row["outcome"]
    for move in proof.line:
        state.play(move)
    assert state.result().winners == [0 if row["outcome"] == "win" else 1]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("setup", SETUPS)
@pytest.mark.slow
def test_agrees_with_plain_minimax(setup, seed):
    state, margins = endgame(setup, seed)
    proof = search.solve(state)
    check_proof(state, proof, margins)
    check_proof(state, search.solve(state, memory=1e-4), margins)
    check_proof(state, search.solve(state, threads=3), margins)

    for searcher in ("auto", "alphabeta"):
        found = search.analyze(state, nodes=300_000, searcher=searcher, top=3, seed=seed)
        ranked = sorted(margins.values(), reverse=True)[:3]
        if searcher == "auto" and state.players > 2:  # only forced wins are claimed
            ranked = [margin for margin in ranked if margin > 0]
        assert found.exact == bool(ranked)
        assert [margins[move.move] for move in found.moves[: len(ranked)]] == ranked
        for move in filter(lambda move: move.exact, found.moves):
            assert move.win == {"win": 1, "tie": 0.5, "loss": 0}[outcome_of(margins[move.move])]
            assert move.margin in (None, margins[move.move])


@pytest.mark.parametrize("memory", [1e-4, 1])
@pytest.mark.parametrize("setup", SETUPS)
@pytest.mark.slow
def test_stopped_at_random_points_and_asked_again(setup, memory, monkeypatch):
    state, margins = endgame(setup, 7, most_nodes=3000)
    best, rng, solver = max(margins.values()), random.Random(setup), search.Searcher(memory=memory)
    solve = Solver.solve
    for attempt in range(8):

        def cut_short(self, job, attempt=attempt, **arguments):
            job.budget.node_limit = rng.randint(1, 2 << attempt)
            solve(self, job, **arguments)
            job.budget.stopped = True

        with monkeypatch.context() as patch:
            patch.setattr(Solver, "solve", cut_short)
            proof = solver.solve(state)
        low, high = proof.margin_bounds
        assert (low is None or low <= margins[proof.best_move]) and (high is None or best <= high)
        worst, most = map(["loss", "tie", "win"].index, proof.outcome_bounds)
        assert worst <= ["loss", "tie", "win"].index(outcome_of(best)) <= most
    check_proof(state, solver.solve(state), margins)


def random_board(rng, width, height):
    return ["".join(rng.choice("0123456") for _ in range(width)) for _ in range(height)]


@pytest.mark.parametrize("seed", range(40))
def test_the_duel_solver_agrees_with_the_general_one(seed):
    """On positions far too deep for plain minimax, on boards where a tile has any number of places too."""
    rng = random.Random(seed)
    options = {"board": random_board(rng, 8, 8)} if seed % 2 else {}
    state = hexcore.new_game("heptalion", seed=seed, **options)
    for _ in range(11 if seed % 2 else 8):
        state.play(rng.choice(state.legal_moves()))
    answers = []
    for kernel in (Duellist(duel_weights()), Minimax()):
        game = own_game(state.position)
        kernel.start(linear(game), Memory(1 << 20, False), Budget(float("inf"), 1 << 60), leader=False)
        answers.append([kernel.search(code, TO_THE_END, 0, 1)[0] > 0 for code in bridge.legal_codes(game)])
    assert answers[0] == answers[1] != []


def test_one_searcher_serves_many_deals_and_games():
    solver = search.Searcher(memory=2)
    for seed in range(6):
        for state in (played("heptalion", seed, 8), before_the_end("hextend", seed, 6)):
            kept, fresh = solver.solve(state), search.solve(state)
            assert (kept.outcome, kept.margin) == (fresh.outcome, fresh.margin)


@pytest.mark.parametrize("memory", [1e-3, 16])
@pytest.mark.parametrize(
    ("setup", "plies"), [("hextend", 7), ("hextvi", 7), ("hextol", 4), ("hextwar1", 12), ("hextwar2", 12)]
)
def test_a_reused_searcher_gives_whole_lines(setup, plies, memory):
    """Each position is loaded afresh, round another origin, and meets the entries of those before it."""
    for seed in range(12):
        state, searcher = before_the_end(setup, seed, plies), search.Searcher(memory=memory)
        while not state.is_over():
            proof = searcher.solve(state, clairvoyant=True)
            check_line(state, proof)
            state.play(proof.best_move)


def test_the_widest_game_does_not_fill_the_stack():
    """A proof that ran out of room would guess, and take that for a shuffle."""
    state = hexcore.new_game("hextad", seed=1, max_pips=9, pool_size=27, strict=False)
    game, kernel = own_game(state.position), Minimax()
    budget = Budget(float("inf"), 200)
    kernel.start(linear(game), Memory(1 << 16, False), budget, leader=False)
    found = kernel.search(bridge.legal_codes(game)[0], TO_THE_END, 0, 1)
    assert (found, budget.nodes, budget.stopped) == (None, 200, False)


def test_a_sampled_search_leaves_no_false_proof_behind():
    state = hexcore.new_game("heptalion", players=3, seed=1, open_hands=False)
    for _ in range(11):
        state.play(state.legal_moves()[0])
    game = own_game(state.position)
    answers = []
    for widths in ([0], [1, 0]):
        kernel = Minimax()
        kernel.start(linear(game), Memory(1 << 20, False), Budget(float("inf"), 1 << 60), leader=False)
        for kernel.width in widths:
            depth = 30 if kernel.width else TO_THE_END
            found = [kernel.search(code, depth, 0, 1)[0] > 0 for code in bridge.legal_codes(game)]
            answers.append(found)
    whole, narrowed, afterwards = answers
    assert afterwards == whole != narrowed


def test_hidden_tiles_are_named():
    with pytest.raises(hexcore.UnknownTilesError, match=r"seat \d's hand or the order of.*--clairvoyant"):
        search.solve(deal("hextol", 1))
    state = deal("hextol", 1)
    with pytest.raises(hexcore.UnknownTilesError, match="list every tile"):
        search.solve(state.view(state.to_move), clairvoyant=True)


def test_clairvoyance_uses_the_boneyard_as_listed():
    for seed in range(4):
        state = hexcore.new_game("hextend", seed=seed, max_pips=2, pool_size=1)
        check_proof(state, search.solve(state, clairvoyant=True), margins_by_move(state, 200_000))


def test_nothing_is_claimed_that_depends_on_a_shuffle():
    blocked = load(completed("hexomino", ["555@0,0"], [["000"], ["001"]]))
    proof = search.solve(blocked, clairvoyant=True)
    assert (proof.finished, proof.needs_shuffle, proof.outcome) == (False, True, None)
    assert proof.margin_bounds == (None, None)
    blocked.play("swap@000")
    with pytest.raises(hexcore.UnknownTilesError, match="a swap has shuffled"):
        search.solve(blocked, clairvoyant=True)


def test_large_scores_keep_the_margin_exact():
    state, margins = endgame("hexomino", 3)
    scores = state.scores
    scores[state.to_move] += 900_000
    assert search.solve(load(fields(state), scores=scores)).margin == max(margins.values()) + 900_000


def test_a_finished_game():
    state = before_the_end("hextad", 1, 0)
    proof = search.solve(state)
    assert (proof.margin, proof.best_move, proof.finished) == (final_margin(state, state.to_move), None, True)


@pytest.mark.parametrize("limit", [{"depth": 30}, {"nodes": 200_000}])
def test_with_three_seats_auto_proves_wins_only(limit):
    states = [before_the_end("heptalion-3", seed, 8) for seed in range(12)]
    found = [search.analyze(state, **limit, seed=1, clairvoyant=True) for state in states]
    assert {move.win for each in found for move in each.moves if move.exact} == {1}
    assert {(each.exact, each.moves[0].exact) for each in found} == {(True, True), (False, False)}


def test_of_the_moves_that_tie_auto_takes_one_that_invites_mistakes():
    def random_wins(state, move):
        after = state.copy()
        after.play(move)
        return (hexcore.playouts(after, 500, seed=2).shares[:, state.to_move] == 1).sum()

    ours = average = 0
    for seed in range(12):
        state = before_the_end("hextend", seed, 6)
        found = search.analyze(state, nodes=1_000_000, seed=1, top=100)
        if found.moves[0].win == 0.5:
            assert found.exact and found.moves[0].margin == 0
            wins = [random_wins(state, each.move) for each in found.moves if each.exact and each.win == 0.5]
            ours, average = ours + wins[0], average + sum(wins) / len(wins)
    assert ours > 2 * average > 0


@pytest.mark.parametrize(
    ("game", "plies"), [("heptalion", 14), ("hextol", 6), ("hextend", 8), ("hextwar1", 8)]
)
def test_analyze_proves_with_three_times_the_nodes_of_solve(game, plies):
    for seed in range(8):
        state = before_the_end(game, seed, plies)
        proof = search.solve(state)
        found = search.analyze(state, nodes=max(3 * proof.nodes, 100), top=1, seed=seed)
        assert found.exact
        assert found.moves[0].win == {"win": 1, "tie": 0.5, "loss": 0}[proof.outcome]


def test_a_search_that_has_seen_every_deal_to_the_end_returns():
    state = hexcore.loads((Path(__file__).parents[2] / "cases/faults/spins.json").read_text())
    for searcher in ("auto", "alphabeta"):
        assert search.analyze(state, nodes=2_000_000, searcher=searcher, seed=1).nodes < 1_000_000
