"""Chooses among the searchers, and turns to the solver when the end is within reach."""

import math
from collections.abc import Callable
from typing import Protocol

from hexcore.native import bridge
from search.runtime import LEAST_ERROR, Job, Ranking, Rated, proven_move
from search.runtime.rollouts import random_wins, tree_size
from search.solver import Bounds, Solver, is_duel, weighed_over_deals

_SOLVER_RATE = 2e6  # nodes a second, roughly
_ORDERING_SHARE = 0.15
_NODES_TO_ORDER = 20_000
_MOVES_TO_ORDER = 16
_SOLVING_SHARE = 0.6
_FIRST_TRY_SHARE = 0.45
_LUCKIEST_PROOF = 1e-6  # of the nodes that were expected
_GUESSING_SHARE = 0.3  # before a few deals are solved
_FEWEST_WEIGHED = 3  # moves, for the best of them to be trusted above the guess
_SELFISH_EXPONENT = 0.66  # as `proof_exponent`, for a game worked out with each seat for itself
_SELFISH_SHARE = 0.8
_NODES_WHEN_LOST = 50_000
_GAMES_WHEN_TIED = 200  # random ones for each move, at most
_NODES_A_GAME = 50  # several times what one costs, which leaves room to prove the choice


class Ranker(Protocol):
    def rank(self, job: Job) -> Ranking: ...


def rank(job: Job, mcts: Ranker, alphabeta: Ranker, solver: Solver) -> Ranking:
    request, depth = job.request, job.request.limits.depth
    is_nearly_open = 0 < len(request.deals) <= request.settings.solved_deals and job.games[0].seats == 2
    is_open = is_nearly_open or not request.hidden
    suited = request.settings.open_searcher if is_open else request.settings.hidden_searcher
    searcher = alphabeta if suited == "alphabeta" or depth else mcts

    def guess(job: Job) -> Ranking:
        if job.games[0].seats == 2:
            return searcher.rank(job)
        can_work_out = not (request.hidden or depth or job.games[0].has_points)
        worked_out = _worked_out(job, solver, searcher) if can_work_out else None
        return _only_wins_proven(worked_out or searcher.rank(job))

    if is_nearly_open and not depth and _deals_are_within_reach(job):
        return _by_solving_deals(job, solver, guess)
    if request.hidden or depth:
        return guess(job)
    best = _as_solve_would(job, solver, guess) if request.limits.nodes else Bounds()
    if not (_is_answer(job, best) or _within_reach(job)):
        if not is_duel(job.games[0]):
            return _with_proven_win(guess(job), best)
        with job.budget.share(most_nodes=_NODES_TO_ORDER):
            ranking = guess(job.asking(ranked=_MOVES_TO_ORDER))
        return _checked(job, solver, ranking)

    with job.budget.share(_ORDERING_SHARE, _NODES_TO_ORDER):  # a good order speeds the proof, and breaks ties
        ranking = guess(job.asking(ranked=_MOVES_TO_ORDER) if suited == "mcts" else job)
    job.interim.follow(lambda: ranking)
    if ranking.exact and all(move.exact or not request.compares for move in request.rows_of(ranking.moves)):
        tie = _trickiest_tie(job, solver) if ranking.moves[0].win == 0.5 else None
        return _led_by(_proven(tie), ranking)._replace(exact=True) if tie else ranking
    first = [move.code for move in ranking.moves]
    order = first + [code for code in job.request.moves if code not in first]
    if ranking.exact:
        best = _as_bounds(ranking.moves[0])
    elif not _is_answer(job, best):
        with job.budget.share(_SOLVING_SHARE):
            best = solver.solve(job, order, None if best.finished else best)
    if not _is_answer(job, best):
        if is_duel(job.games[0]):
            return _checked(job, solver, ranking)
        return _with_proven_win(guess(job) if not job.is_spent() else ranking, best)
    if best.low == -1 and not job.games[0].has_points:  # all moves lose, so take the hardest to answer
        with job.budget.share(most_nodes=_NODES_WHEN_LOST):
            ranking = ranking if job.is_spent() else guess(job.asking(ranked=_MOVES_TO_ORDER))
        lost = [move._replace(win=0.0, tie=0.0, error=0.0, exact=True) for move in ranking.moves]
        return Ranking(lost, "solver", exact=True)
    if best.low == 0:
        best = _trickiest_tie(job, solver) or best
    return _with_alternatives(job, solver, order, best, ranking)


def _as_solve_would(job: Job, solver: Solver, guess: Callable[[Job], Ranking]) -> Bounds:
    """A proof's cost is too wild to foretell, so with a limit of nodes it is tried unless that is absurd."""
    if not _within_reach(job, _LUCKIEST_PROOF):
        return Bounds()
    with job.budget.share(most_nodes=1):
        first_sight = guess(job)
    job.interim.follow(lambda: first_sight)
    with job.budget.share(_FIRST_TRY_SHARE):
        return solver.solve(job)


def _checked(job: Job, solver: Solver, ranking: Ranking) -> Ranking:
    """A duel's favourite is soon refuted if it loses, which tells more than a longer guess would."""
    job.interim.follow(lambda: ranking)
    while not (ranking.moves[0].exact or job.is_spent()):
        favourite, *others = ranking.moves
        if not (bounds := solver.solve(job, [favourite.code])).finished:
            break
        if (proven := _proven(bounds)).win:
            return _led_by(proven, ranking)._replace(exact=True)
        ranking = ranking._replace(moves=[*others, proven])
    return ranking


def _within_reach(job: Job, proofs: float = 1, exponent: float | None = None) -> bool:
    """A proof needs only some power of all the lines there are; which power is a setting of each game."""
    needed = tree_size(job.games[0], job.seed()) * (exponent or job.request.settings.proof_exponent)
    return bool(needed <= math.log(1 + job.budget.nodes_left(_SOLVER_RATE) / proofs))


def _deals_are_within_reach(job: Job) -> bool:
    with job.dealt(job.request.deals[0]):
        return _within_reach(job, len(job.request.deals))


def _by_solving_deals(job: Job, solver: Solver, guess: Callable[[Job], Ranking]) -> Ranking:
    with job.budget.share(_GUESSING_SHARE, _NODES_TO_ORDER):
        guessed = guess(job.asking(ranked=_MOVES_TO_ORDER))
    job.interim.follow(lambda: guessed)
    weighed = [] if guessed.exact else weighed_over_deals(job, solver, guessed.moves)
    is_enough = len(weighed) >= min(_FEWEST_WEIGHED + len(job.request.asked), len(job.request.moves))
    return Ranking(weighed, "solver") if is_enough else guessed


def _worked_out(job: Job, solver: Solver, searcher: Ranker) -> Ranking | None:
    """Every move's chance if each seat plays for itself. So that it holds, we too pick evenly."""
    if not _within_reach(job, exponent=_SELFISH_EXPONENT):
        return None
    with job.budget.share(_ORDERING_SHARE, _NODES_TO_ORDER):
        guessed = searcher.rank(job.asking(ranked=_MOVES_TO_ORDER))
    job.interim.follow(lambda: guessed)
    guesses = {move.code: move for move in guessed.moves}
    order = list(dict.fromkeys([*guesses, *job.request.moves]))
    with job.budget.share(_SELFISH_SHARE):
        chances = solver.selfish_chances(job, order)
    if len(chances) < len(order):
        return guessed if job.is_spent() else None

    def rated(code: int) -> Rated:
        guess = guesses.get(code)
        if guess and guess.exact and guess.win == 1:
            return guess
        line = guess.line if guess else [bridge.text_of(job.games[0], code)]
        return Rated(code, chances[code], 0, line, error=LEAST_ERROR)

    if max(chances.values()) < 1:  # of sure wins, the short search's choice is the safest
        job.rng.shuffle(order)
    moves = sorted(map(rated, order), key=lambda move: (round(move.win, 5), move.exact), reverse=True)
    return Ranking(job.request.rows_of(moves), "solver", guessed.exact)


def _is_answer(job: Job, bounds: Bounds) -> bool:
    """Three or four seats need not all play against the mover, so only a forced win says how it will fare."""
    return bounds.finished and (job.games[0].seats == 2 or (bounds.low or 0) > 0 or is_duel(job.games[0]))


def _only_wins_proven(ranking: Ranking) -> Ranking:
    moves = [
        move._replace(exact=False, error=LEAST_ERROR) if move.exact and move.win < 1 else move
        for move in ranking.moves
    ]
    return Ranking(moves, ranking.searcher, ranking.exact and moves[0].exact)


def _proven(bounds: Bounds) -> Rated:
    assert bounds.code is not None and bounds.low is not None
    return proven_move(bounds.code, bounds.low, bounds.line)


def _as_bounds(proven: Rated) -> Bounds:
    return Bounds(round(proven.margin), round(proven.margin), proven.code, proven.line)


def _with_proven_win(ranking: Ranking, bounds: Bounds) -> Ranking:
    """A move that is proven to win stands above any guess, though its margin is not yet known."""
    if bounds.low is None or bounds.low <= 0:
        return ranking
    return _led_by(_proven(bounds)._replace(exact=False), ranking)


def _led_by(best: Rated, ranking: Ranking) -> Ranking:
    return Ranking([best, *(move for move in ranking.moves if move.code != best.code)], "solver")


def _trickiest_tie(job: Job, solver: Solver) -> Bounds | None:
    """Of the moves that hold a tie, the one that wins most random games: the other seat may go wrong."""
    games = min(
        _GAMES_WHEN_TIED, int(job.budget.nodes_left(_SOLVER_RATE) / _NODES_A_GAME / len(job.request.moves))
    )
    if not games or len(job.request.moves) == 1:
        return None
    seed = job.seed()
    wins = {
        code: 0 if job.is_spent() else random_wins(job.games[0], code, games, seed)
        for code in job.request.moves
    }
    with job.budget.share(_SOLVING_SHARE):
        bounds = solver.solve(job, sorted(wins, key=lambda code: -wins[code]))
    return bounds if bounds.finished else None


def _with_alternatives(job: Job, solver: Solver, order: list[int], best: Bounds, guessed: Ranking) -> Ranking:
    """Proves the moves asked for and the next best while time lasts, and keeps the guesses for the rest."""
    first = ceiling = _proven(best)  # no move that is still a guess does better than the ceiling
    proven = {first.code: first}

    def ranking() -> Ranking:
        guesses = [_given(ceiling, move, job) for move in guessed.moves if move.code not in proven]
        others = [*proven.values(), *guesses][1:]
        others.sort(key=lambda move: (move.win, move.margin), reverse=True)
        return Ranking([first, *others], "solver", exact=True)

    job.interim.follow(ranking)
    for code in job.request.asked:
        if code not in proven and _is_answer(job, bounds := solver.solve(job, [code])):
            proven[code] = _proven(bounds)
    for _ in range(job.request.top - 1):
        others = [code for code in order if code not in proven]
        if not others or job.is_spent() or not _is_answer(job, bounds := solver.solve(job, others)):
            break
        ceiling = _proven(bounds)
        proven[ceiling.code] = ceiling
    return ranking()


def _given(ceiling: Rated, guess: Rated, job: Job) -> Rated:
    """What is left of a guess, once it is proven that the move does no better than the ceiling."""
    guess = guess._replace(margin=min(guess.margin, ceiling.margin))
    if ceiling.win == 1:
        return guess
    if ceiling.win == 0:
        return guess._replace(win=0.0, tie=0.0, error=0.0, exact=guess.exact or not job.games[0].has_points)
    holds_out = min(1, guess.win + guess.tie / 2)  # it cannot win, so its chance not to lose is that of a tie
    return guess._replace(win=holds_out / 2, tie=holds_out)
