"""Chooses among the searchers, and turns to the solver when the end is within reach."""

import math
from collections.abc import Callable

from search.alphabeta import AlphaBeta
from search.mcts import Mcts
from search.runtime import Job, Ranking, Rated, proven_move
from search.runtime.rollouts import random_wins, tree_size
from search.solver import Bounds, Solver, weighed_over_deals

_SOLVER_RATE = 2e6  # nodes a second, roughly
_ORDERING_SHARE = 0.15
_NODES_TO_ORDER = 20_000
_MOVES_TO_ORDER = 16
_SOLVING_SHARE = 0.6
_GUESSING_SHARE = 0.3  # before a few deals are solved
_FEWEST_WEIGHED = 3  # moves, for the best of them to be trusted above the guess
_NODES_WHEN_LOST = 50_000
_GAMES_WHEN_TIED = 200  # random ones for each move, at most
_NODES_A_GAME = 50  # several times what one costs, which leaves room to prove the choice


def rank(job: Job, mcts: Mcts, alphabeta: AlphaBeta, solver: Solver) -> Ranking:
    suited = job.settings.hidden_searcher if job.hidden else job.settings.open_searcher
    searcher = alphabeta if suited == "alphabeta" or job.depth is not None else mcts

    def guess(job: Job) -> Ranking:
        ranking = searcher.rank(job)
        return ranking if job.games[0].seats == 2 else _only_wins_proven(ranking)

    if job.hidden and job.depth is None and _deals_are_within_reach(job):
        return _by_solving_deals(job, solver, guess)
    if job.hidden or job.depth is not None or not _within_reach(job):
        return guess(job)

    wanted, job.top = job.top, max(job.top, _MOVES_TO_ORDER if suited == "mcts" else 1)
    with job.share(_ORDERING_SHARE, _NODES_TO_ORDER):  # a good order speeds the proof, and breaks ties
        ranking = guess(job)
    job.top = wanted
    job.so_far = lambda: ranking
    if ranking.exact:
        tie = _trickiest_tie(job, solver) if ranking.moves[0].win == 0.5 else None
        return _led_by(_proven(tie), ranking)._replace(exact=True) if tie else ranking
    first = [move.code for move in ranking.moves]
    order = first + [code for code in job.moves if code not in first]
    with job.share(_SOLVING_SHARE):
        best = solver.solve(job, order)
    if not _is_answer(job, best):
        return _with_proven_win(guess(job) if not job.is_spent() else ranking, best)
    if best.low == -1 and not job.games[0].has_points:  # all moves lose, so take the hardest to answer
        job.top = max(job.top, _MOVES_TO_ORDER)
        with job.share(most_nodes=_NODES_WHEN_LOST):
            ranking = ranking if job.is_spent() else guess(job)
        return Ranking([move._replace(win=0.0, exact=True) for move in ranking.moves], "solver", exact=True)
    if best.low == 0:
        best = _trickiest_tie(job, solver) or best
    return _with_alternatives(job, solver, order, best, ranking)


def _within_reach(job: Job, proofs: int = 1) -> bool:
    """A proof needs only some power of all the lines there are; which power is a setting of each game."""
    needed = tree_size(job.games[0], job.seed()) * job.settings.proof_exponent
    return bool(needed <= math.log(1 + job.nodes_left(_SOLVER_RATE) / proofs))


def _deals_are_within_reach(job: Job) -> bool:
    is_few = 0 < len(job.deals) <= job.settings.solved_deals and job.games[0].seats == 2
    if not is_few:
        return False
    with job.dealt(job.deals[0]):
        return _within_reach(job, len(job.deals))


def _by_solving_deals(job: Job, solver: Solver, guess: Callable[[Job], Ranking]) -> Ranking:
    job.top = max(job.top, _MOVES_TO_ORDER)
    with job.share(_GUESSING_SHARE, _NODES_TO_ORDER):
        guessed = guess(job)
    job.so_far = lambda: guessed
    weighed = [] if guessed.exact else weighed_over_deals(job, solver, guessed.moves)
    return Ranking(weighed, "solver") if len(weighed) >= min(_FEWEST_WEIGHED, len(job.moves)) else guessed


def _is_answer(job: Job, bounds: Bounds) -> bool:
    """Three or four seats need not all play against the mover, so only a forced win says how it will fare."""
    return bounds.finished and (job.games[0].seats == 2 or (bounds.low or 0) > 0)


def _only_wins_proven(ranking: Ranking) -> Ranking:
    moves = [move._replace(exact=move.exact and move.win == 1) for move in ranking.moves]
    return Ranking(moves, ranking.searcher, ranking.exact and moves[0].exact)


def _proven(bounds: Bounds) -> Rated:
    assert bounds.code is not None and bounds.low is not None
    return proven_move(bounds.code, bounds.low, bounds.line)


def _with_proven_win(ranking: Ranking, bounds: Bounds) -> Ranking:
    """A move that is proven to win stands above any guess, though its margin is not yet known."""
    if bounds.low is None or bounds.low <= 0:
        return ranking
    return _led_by(_proven(bounds)._replace(exact=False), ranking)


def _led_by(best: Rated, ranking: Ranking) -> Ranking:
    return Ranking([best, *(move for move in ranking.moves if move.code != best.code)], "solver")


def _trickiest_tie(job: Job, solver: Solver) -> Bounds | None:
    """Of the moves that hold a tie, the one that wins most random games: the other seat may go wrong."""
    games = min(_GAMES_WHEN_TIED, int(job.nodes_left(_SOLVER_RATE) / _NODES_A_GAME / len(job.moves)))
    if not games or len(job.moves) == 1:
        return None
    seed = job.seed()
    wins = {code: 0 if job.is_spent() else random_wins(job.games[0], code, games, seed) for code in job.moves}
    with job.share(_SOLVING_SHARE):
        bounds = solver.solve(job, sorted(wins, key=lambda code: -wins[code]))
    return bounds if bounds.finished else None


def _with_alternatives(job: Job, solver: Solver, order: list[int], best: Bounds, guessed: Ranking) -> Ranking:
    """Proves the next best moves while time lasts, and falls back on the guesses for the rest."""
    proven = [_proven(best)]

    def ranking() -> Ranking:
        codes, last = [move.code for move in proven], proven[-1]
        rest = [
            move._replace(win=min(move.win, last.win), margin=min(move.margin, last.margin))
            for move in guessed.moves
            if move.code not in codes
        ]
        return Ranking(proven + rest, "solver", exact=True)

    job.so_far = ranking
    while len(proven) < min(job.top, len(order)) and not job.is_spent():
        others = [code for code in order if all(code != move.code for move in proven)]
        bounds = solver.solve(job, others)
        if not _is_answer(job, bounds):
            break
        proven.append(_proven(bounds))
    return ranking()
