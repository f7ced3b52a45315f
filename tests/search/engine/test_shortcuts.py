"""The solver's shortcuts, against searches that take none."""

import json
import math
import random
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest

import hexcore
import search
from hexcore.native import bridge, own_game
from search.alphabeta.minimax import TO_THE_END, UNBOUNDED, Minimax
from search.evaluation import EvaluatorChoice
from search.runtime.budget import Budget
from search.runtime.memory import Memory
from tests.hexcore.positions import fields, load, random_game
from tests.hexcore.recipes import any_recipe
from tests.search.engine.endgames import TooLargeError, margins_by_move
from tests.search.engine.test_solver import check_line

# With the plies from the end at which each is tried.
VARIANTS = {
    "hextol": ("hextol", {}, 5),
    "hextol-wide": ("hextol", {"max_pips": 9, "pool_size": 2}, 3),
    "hextol-high": ("hextol", {"min_pips": 5, "max_pips": 9, "pool_size": 5}, 4),
    "hextad": ("hextad", {}, 3),
    "hextad-lenient": ("hextad", {"strict": False, "max_pips": 4}, 2),
    "hextad-wide": ("hextad", {"max_pips": 8, "pool_size": 1}, 2),
    "hextad-high": ("hextad", {"min_pips": 2, "max_pips": 5, "pool_size": 3}, 3),
    "hextend": ("hextend", {}, 7),
    "hextend-small": ("hextend", {"max_pips": 3, "pool_size": 4}, 9),
    "hextend-wide": ("hextend", {"max_pips": 8, "pool_size": 3}, 5),
    "hextvi": ("hextvi", {}, 7),
    "hextvi-high": ("hextvi", {"min_pips": 3, "max_pips": 7, "pool_size": 6}, 8),
}
ORDERS = [{}, {"prior_order_plies": 0, "value_order_plies": 3}]


def endgames(game, options, plies, seeds):
    for seed in seeds:
        *_, state = random_game(hexcore.new_game(game, seed=seed, **options), seed)
        state = state.at(max(0, len(state.history) - plies + seed % 2))
        if not state.position.holdings.yard_sizes[0] and not state.is_over():
            yield state


def margins_without_shortcuts(state):
    """By plain alpha-beta, which test_solver.py holds to plain minimax."""
    game, kernel = own_game(state.position), Minimax()
    evaluator = EvaluatorChoice("linear").model_for(game.rules).evaluator_for(game)
    kernel.start(evaluator, Memory(1 << 20, False), Budget(math.inf, 1 << 60), leader=False)
    return {
        bridge.text_of(game, code): kernel.search(code, TO_THE_END, -UNBOUNDED, UNBOUNDED)[0] // kernel.unit
        for code in bridge.legal_codes(game)
    }


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_bounds_and_the_last_plies(variant):
    states = list(endgames(*VARIANTS[variant], range(20)))
    assert len(states) > 6
    for number, state in enumerate(states):
        rng = random.Random(number)
        state = load(
            fields(state), scores=[rng.randrange(8), rng.randrange(8)]
        )  # so that the result is close
        margins = margins_without_shortcuts(state)
        searcher = search.Searcher(memory=4, settings=ORDERS[number % 3 == 0])
        proof = searcher.solve(state)
        assert proof.margin == max(margins.values()) == margins[proof.best_move]
        check_line(state, proof)
        for move in rng.sample(sorted(margins), min(3, len(margins))):
            found = searcher.analyze(state, nodes=10**8, only=move, top=2)
            assert (found.exact, found.moves[0].margin) == (True, margins[move])


SMALL_SETS = [
    ("hextol", {"max_pips": 4}, 12),
    ("hextol", {"min_pips": 6, "max_pips": 9, "pool_size": 4}, 12),
    ("hextad", {"max_pips": 3, "pool_size": 3}, 6),
    ("hextad", {"min_pips": 1, "max_pips": 4, "pool_size": 3}, 6),
    ("hextad", {"strict": False, "max_pips": 2, "pool_size": 2}, 2),
]
MOST_HELD = {"hextol": 3, "hextad": 2}  # with one more, plain alpha-beta takes minutes a position


@pytest.mark.parametrize(
    ("game", "options", "games", "theirs"),
    [(*each, theirs) for each in SMALL_SETS for theirs in range(MOST_HELD[each[0]] + 1)],
    ids=str,
)
@pytest.mark.slow
def test_one_reply_refutes_only_what_it_should(game, options, games, theirs):
    """The mover has two tiles, as for relevance zones; the other seat has so many."""
    tried = 0
    for seed in range(games):
        for state in random_game(hexcore.new_game(game, seed=seed, **options), seed):
            tiles = [tile for hand in state.hands for tile in hand]
            if len(tiles) == 2 + theirs and not state.position.holdings.yard_sizes[0]:
                random.Random(seed).shuffle(tiles)
                state = load(fields(state), hands=[tiles[:2], tiles[2:]], to_move=0, scores=[seed, 3])
                if not state.is_over():
                    tried += 1
                    margins, proof = margins_without_shortcuts(state), search.solve(state)
                    assert proof.margin == max(margins.values()) == margins[proof.best_move]
                break
    assert tried


def last_tiles(seed, sizes, **fixed):
    """Under random rules of `hextiles`, with so many tiles dealt to each seat, and close scores."""
    rng = random.Random(seed)
    while True:
        start = any_recipe(rng.getrandbits(32), seats=len(sizes), open_hands=True, **fixed)
        for state in random_game(start, seed):
            tiles = [tile for hand in state.hands for tile in hand]
            if len(tiles) == sum(sizes) and not state.position.holdings.yard_sizes[0]:
                rng.shuffle(tiles)
                hands, scores = (
                    [[tiles.pop() for _ in range(n)] for n in sizes],
                    [rng.randrange(8) for _ in sizes],
                )
                state = load(fields(state), hands=hands, to_move=0, scores=scores)
                if len(state.legal_moves()) > 1:
                    return state
                break


@pytest.mark.parametrize("sizes", [(1, 0), (1, 1), (2, 0), (1, 1, 0), (1, 0, 1, 0)], ids=str)
@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 25), marks=pytest.mark.slow)], ids=str)
def test_any_hextiles_rules_against_plain_minimax(sizes, seeds):
    tried = 0
    for seed in seeds:
        state = last_tiles(seed, sizes, spans=(2, 3))
        with suppress(TooLargeError):
            margins, proof = margins_by_move(state, 8000), search.solve(state, memory=4)
            assert proof.margin == max(margins.values()) == margins[proof.best_move]
            tried += 1
    assert tried


@pytest.mark.parametrize(
    ("sizes", "fixed"),
    [
        *((sizes, {}) for sizes in [(1, 1), (2, 1), (1, 2), (1, 1, 1)]),
        ((2, 1, 1), {"must_match": "all", "match": "equal"}),
        ((2, 2), {"spans": (2, 3)}),
        *(((2, 2), {"match": match, "ends": "blocked"}) for match in ("equal", "sum", "step")),
        ((2, 3), {"match": "equal", "ends": "blocked", "spans": (3,)}),
        ((2, 2), {"score": "none"}),
        ((3, 3), {"score": "none", "match": "sum", "least_matches": 2}),
        ((3, 3), {"score": "none", "match": "step", "least_matches": 3}),
    ],
    ids=str,
)
@pytest.mark.slow
def test_any_hextiles_rules_against_plain_alpha_beta(sizes, fixed):
    for seed in range(25):
        state = last_tiles(seed, sizes, **fixed)
        margins = margins_without_shortcuts(state)
        proof = search.Searcher(memory=4, settings=ORDERS[seed % 2]).solve(state)
        assert proof.margin == max(margins.values()) == margins[proof.best_move], fields(state)


@cache
def mover_wins(state):
    """Plain minimax, in which no two positions are taken to be the same unless they are."""
    for move in state.legal_moves():
        after = state.at(0)
        after.play(move)
        if mover_wins(after.at(1)) == (after.to_move == state.to_move):
            return True
    return False


@pytest.mark.parametrize(
    "options", [{}, {"max_pips": 4}, {"min_pips": 3, "max_pips": 6, "pool_size": 2}], ids=str
)
@pytest.mark.parametrize("game", ["hextwar1", "hextwar2"])
def test_dead_tiles_and_stranded_pawns(game, options):
    searcher = search.Searcher(memory=4)  # one for them all, so that a wrong key has most to meet
    for seed in range(10):
        *_, state = random_game(hexcore.new_game(game, seed=seed, **options), seed)
        for back in range(1, 7):
            late = state.at(len(state.history) - back)
            if late.position.layout.phase not in ("step", "take") or late.perft(6) > 20_000:
                break
            proof = searcher.solve(late)
            assert (proof.outcome == "win") == mover_wins(late)
            check_line(late, proof)
    mover_wins.cache_clear()


HARD = Path(__file__).parents[2] / "cases" / "hard-endgames.jsonl"
HARD_ROWS = [*map(json.loads, HARD.read_text().splitlines())]


@pytest.mark.parametrize(
    ("row", "threads"),
    [
        *((row, 1) for row in HARD_ROWS),
        *(pytest.param(row, threads, marks=pytest.mark.slow) for row in HARD_ROWS[::4] for threads in (2, 8)),
    ],
    ids=lambda each: each["name"] if isinstance(each, dict) else None,
)
def test_a_hard_endgame(row, threads):
    state = load(row["position"])
    proof = search.solve(state, threads=threads)
    assert (proof.outcome, proof.margin) == (row["outcome"], row["margin"])
    check_line(state, proof)
