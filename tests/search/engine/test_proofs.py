"""Wins in one, forced blocks, proofs in the tree, the pace of a win or a loss, and a few possible deals."""

import itertools
import math
import random
from functools import cache

import pytest

import hexcore
import search
from hexcore.native import bridge
from search.mcts._rows import Tried, _safest_first
from search.runtime import Limits
from search.searcher import SEARCHERS
from tests.hexcore.positions import fault, fields, random_game
from tests.search.engine.endgames import SETUPS, before_the_end, endgame, margins_by_move, outcome_of
from tests.search.evaluation import models

SHARES = {"win": 1, "tie": 0.5, "loss": 0}
OPTIONS = [{"max_pips": 4, "pool_size": 3}, {"max_pips": 3, "pool_size": 3, "sequential": True}]


def after(state, move):
    state = state.at(len(state.history))
    state.play(move)
    return state


def wins_in_one(state):
    """The mover's hand may be a count."""
    moves = [move for move in state.legal_moves() if move.kind == "place"]
    return [
        move for move in moves if (end := after(state, move)).is_over() and len(end.result().winners) == 1
    ]


@cache
def last_turns(options_number, open_hands):
    """From random games of Hextup that were won: the positions before the last two moves."""
    turns = []
    for seed in itertools.count():
        *_, state = random_game(
            hexcore.new_game("hextup", seed=seed, open_hands=open_hands, **OPTIONS[options_number]), seed
        )
        before, earlier = (state.at(len(state.history) - back) for back in (1, 2))
        if (
            len(state.result().winners) == 1
            and earlier.to_move != before.to_move
            and min(before.position.holdings.yard_sizes) > 1
        ):
            turns.append((before, earlier))
        if len(turns) == 4:
            return turns


@pytest.mark.parametrize("searcher", SEARCHERS)
@pytest.mark.parametrize("open_hands", [True, False])
@pytest.mark.parametrize("options", range(len(OPTIONS)))
def test_a_win_in_one_is_taken_and_proven(options, open_hands, searcher):
    for state, _ in last_turns(options, open_hands):
        found = search.analyze(state, nodes=1, searcher=searcher, seed=1)
        assert found.best_move in wins_in_one(state)
        assert found.exact and found.moves[0].exact and found.moves[0].win == 1


@pytest.mark.parametrize("open_hands", [True, False])
def test_a_users_evaluator_takes_a_win_in_one_and_blocks_one(open_hands):
    def best(state):
        return search.analyze(state, nodes=50, searcher="mcts", seed=1, evaluator=models.even)

    for state, earlier in last_turns(0, open_hands):
        found = best(state)
        assert found.best_move in wins_in_one(state) and found.exact and found.moves[0].win == 1
        if open_hands and not (found := best(earlier)).exact:
            assert not wins_in_one(after(earlier, found.best_move))


@pytest.mark.parametrize("options", range(len(OPTIONS)))
def test_a_forced_block_is_found_or_the_loss_is_proven(options):
    for _, state in last_turns(options, True):
        own = wins_in_one(state)
        safe = own or [move for move in state.legal_moves() if not wins_in_one(after(state, move))]
        for searcher, nodes in itertools.product(SEARCHERS, (1, 300)):
            found = search.analyze(state, nodes=nodes, searcher=searcher, seed=1)
            assert found.best_move in safe if safe else found.exact and found.moves[0].win == 0


@pytest.mark.parametrize("searcher", SEARCHERS)
def test_the_block_that_the_first_release_missed(searcher):
    state = fault("block")
    assert not wins_in_one(after(state, search.analyze(state, nodes=500, searcher=searcher).best_move))


@pytest.mark.parametrize("options", range(len(OPTIONS)))
def test_the_unseen_tiles_that_would_win_are_counted(options):
    _, truth = last_turns(options, False)[0]
    counts, drawn = {}, fields(truth)["boneyards"][truth.to_move][0]
    for move in random.Random(1).sample(truth.legal_moves(), 12):
        reply = after(truth.view(truth.to_move), f"{move}+{drawn}")
        counts[move] = (
            -1 if reply.is_over() else len({tuple(sorted(win.values)) for win in wins_in_one(reply)})
        )
    searcher = search.Searcher()
    with searcher._working_on(truth.view(truth.to_move).position, Limits(), 0) as job:
        threats = {bridge.text_of(job.games[0], code): n for code, n in job.threats().items()}
    assert {move: threats[move] for move in counts} == counts
    assert max(counts.values()) > 0


def test_of_equal_moves_it_leaves_the_fewest_tiles_a_win():
    tried = {1: Tried(100, 50, 0, 0, 0, 0), 2: Tried(40, 19.8, 0, 0, 0, 0), 3: Tried(30, 9, 0, 0, 0, 0)}
    assert _safest_first([1, 2, 3], tried, {1: 3, 2: 1, 3: 0}) == [2, 1, 3]


@pytest.mark.parametrize("open_hands", [True, False])
def test_a_proof_among_hidden_tiles_holds_for_every_deal(open_hands):
    """Deeper proofs than a win in one, each checked by the solver on several deals."""
    checked = 0
    for seed in range(12):
        state = hexcore.new_game("hextup", seed=seed, max_pips=3, pool_size=4, open_hands=open_hands)
        for _ in itertools.islice(random_game(state, seed), 4):
            found = search.analyze(state, nodes=3000, searcher="mcts", seed=seed)
            for move in found.moves[:2]:
                if not move.exact or after(state, move.move).is_over():
                    continue
                checked += 1
                for deal in range(3):
                    truth = state.view(state.to_move).sample(deal)
                    proof = search.Searcher("alphabeta").analyze(
                        truth, depth=5, only=move.move, clairvoyant=True
                    )
                    assert (proof.exact, proof.moves[0].win) == (True, move.win)
    assert checked >= 3


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("setup", SETUPS)
def test_the_tree_proves_what_plain_minimax_finds(setup, seed):
    state, margins = endgame(setup, 20 + seed, most_nodes=600)
    for nodes, threads in ((40, 1), (400, 2), (100_000, 1)):
        found = search.analyze(state, nodes=nodes, searcher="mcts", threads=threads, seed=seed, top=3)
        for move in filter(lambda move: move.exact, found.moves):
            assert move.win == SHARES[outcome_of(margins[move.move])]
            assert move.margin in (None, margins[move.move])
        assert not found.exact or margins[found.best_move] == max(margins.values())
    if state.players == 2 and found.moves[0].margin is None:
        assert found.exact


def test_the_tree_proves_margins_too():
    state, margins = endgame("hextend", 3, most_nodes=200)
    found = search.analyze(state, nodes=100_000, searcher="mcts", seed=1)
    assert found.exact and found.moves[0].margin == max(margins.values())


@cache
def best_play(state):
    """By plain minimax: the winner, and the moves that it needs when the loser holds out."""
    if state.is_over():
        return state.result().winners[0], 0
    ends = [best_play(after(state, move).at(1)) for move in state.legal_moves()]
    wins = [end for end in ends if end[0] == state.to_move]
    winner, plies = min(wins) if wins else max(ends)
    return winner, plies + 1


@pytest.mark.parametrize(("setup", "plies"), [("hextwar1", 8), ("hextwar2", 8), ("heptalion", 5)])
@pytest.mark.slow
def test_the_quickest_win_and_the_most_stubborn_loss(setup, plies):
    states = (before_the_end(setup, seed, plies - seed % 3) for seed in itertools.count())
    wanted = {True: 2, False: 2}  # positions that are won, and lost, in which the moves differ in length
    for state in (
        each.at(len(each.history)) for each in states if each.perft(4) < 400 and each.perft(8) < 3000
    ):
        winner, length = best_play(state)
        ends = {move: best_play(after(state, move).at(1)) for move in state.legal_moves()}
        if len({end for end in ends.values() if end[0] == winner}) == 1:
            continue
        proof = search.solve(state)
        assert ends[proof.best_move] == (winner, length - 1)
        assert winner != state.to_move or len(proof.line) <= length
        for searcher, top in itertools.product(SEARCHERS, (1, 3)):
            found = search.analyze(state, nodes=200_000, searcher=searcher, top=top, seed=1)
            assert found.exact and ends[found.best_move] == (winner, length - 1)
        wanted[winner == state.to_move] -= 1
        if max(wanted.values()) <= 0:
            break
    best_play.cache_clear()


@pytest.mark.parametrize("searcher", SEARCHERS)
def test_the_quick_win_that_the_first_release_passed_up(searcher):
    assert search.analyze(fault("quick-win"), nodes=5000, searcher=searcher).best_move == "step@-1,-1:-1,-2"
    assert len(search.solve(fault("quick-win")).line) == 2


def one_tile_to_draw(game, seed):
    """A view, and for each move its mean share and margin over all the deals, by plain minimax."""
    for number in itertools.count(seed):
        for state in random_game(hexcore.new_game(game, seed=number, max_pips=3, pool_size=2), number):
            counts = state.position.holdings.counts
            if (
                state.position.holdings.yard_sizes == (1,)
                and max(counts) == 2
                and 1 < len(state.legal_moves()) < 5
            ):
                view = state.view(state.to_move)
                deals = {view.sample(deal) for deal in range(60)}
                by_deal = [margins_by_move(deal, math.inf) for deal in deals]
                return view, {
                    move: (
                        sum(SHARES[outcome_of(margins[move])] for margins in by_deal) / len(deals),
                        sum(margins[move] for margins in by_deal) / len(deals),
                    )
                    for move in view.legal_moves()
                }


@pytest.mark.parametrize("game", ["hextend", "hextvi"])
@pytest.mark.slow
def test_a_few_deals_are_all_weighed(game):
    view, true = one_tile_to_draw(game, 100)
    found = search.analyze(view, nodes=5_000_000, top=9, settings={"solved_deals": 10})
    assert (found.searcher, found.exact) == ("solver", False)
    assert {move.move: (move.win, move.margin) for move in found.moves} == {
        move: (round(win, 4), round(margin, 2)) for move, (win, margin) in true.items()
    }
    assert true[found.best_move] == max(true.values())
    deep = search.analyze(view, depth=12, searcher="alphabeta", top=9, seed=1)
    for move in deep.moves:
        assert move.margin == pytest.approx(true[move.move][1], abs=0.011)


def test_the_tree_meets_each_of_a_few_deals_in_its_share():
    """A move's first visits all end at the same depth, so without sampling no seed can change their mean."""
    *_, state = random_game(hexcore.new_game("hextol", seed=1), 1)
    views = (state.at(ply).view(state.at(ply).to_move) for ply in itertools.count())
    view = next(each for each in views if each.position.holdings.yard_sizes == (2,))
    move, settings = view.legal_moves()[0], {"expand_after": 1000, "playout_plies": 0}
    searchers = [search.Searcher("mcts", seed=seed, settings=settings) for seed in range(4)]
    assert len({each.analyze(view, nodes=100, only=move).moves[0].margin for each in searchers}) == 1
