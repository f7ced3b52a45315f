"""The searcher that users hold: it checks what they ask, takes the mover's view, and words the answer."""

import random
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from numbers import Integral, Real
from typing import Any

from hexcore import Move, MoveError, State, UnknownTilesError
from hexcore.common import seed_word
from hexcore.inference import Beliefs, Reader
from hexcore.model import Action, Position, parse_move
from hexcore.native import bridge, own_game
from hexcore.state import check_state, steps_of
from search import auto
from search.alphabeta import AlphaBeta
from search.evaluation import Asked, Evaluator, EvaluatorChoice, EvaluatorError, Model
from search.inference import Inference, believing, hand_chances
from search.mcts import Mcts
from search.results import Analysis, Chances, Proof
from search.rows import Candidates
from search.runtime import (
    CALIBRATION_SETTINGS,
    FIRST_PROOF_NODES,
    Interim,
    Job,
    JobBudget,
    Limits,
    Ranking,
    Request,
    Transpositions,
)
from search.runtime.budget import now
from search.settings import checked_changes, settings_for
from search.solver import Bounds, Solver, finished_proof, proof_from

SEARCHERS = ("auto", "mcts", "alphabeta")

_MIB = 1 << 20
_FORCED_MOVE_NODES = 200
# What was tuned for our evaluators does not hold for a user's.
_FOR_OWN_EVALUATOR = {"open_searcher": "mcts", "exploration": 1.0} | {
    f"mcts_{name}": value for name, value in CALIBRATION_SETTINGS.items()
}


class Searcher:
    """Searches one position at a time, and keeps its memory from one to the next.

    `searcher` is "auto", "mcts" or "alphabeta". `memory` caps the trees and transpositions together, in MiB.
    `evaluator` is "network", "linear", a file, or an object that judges batches of positions as
    docs/models.md says. Without it, the shipped network is used.
    `settings` changes some of the tuned settings, by name.
    """

    __module__ = "search"

    def __init__(
        self,
        searcher: str = "auto",
        *,
        threads: int = 1,
        seed: int | None = None,
        memory: float = 512,
        evaluator: Asked = None,
        settings: Mapping[str, object] | None = None,
    ) -> None:
        if searcher not in SEARCHERS:
            raise ValueError(f"the searcher must be one of {', '.join(SEARCHERS)}, not {searcher!r}")
        threads, memory = checked_limits(threads=threads, memory=memory)
        if threads > 256:
            raise ValueError("threads must be 256 at most")
        self._kind, self._threads = searcher, threads
        self._half_memory = int(min(memory, _MIB) * _MIB / 2)
        self._rng = random.Random(seed_word(seed))
        self._choice, self._changes = EvaluatorChoice(evaluator), checked_changes(settings)
        if self._choice.own and searcher == "alphabeta":
            raise EvaluatorError(
                "alpha-beta cannot wait for a batch, so a Python evaluator needs mcts or auto"
            )
        if self._choice.own:
            self._changes = _FOR_OWN_EVALUATOR | self._changes
        self._evaluators: list[Evaluator] = []
        self._reader = Reader()  # of whole records, for their warnings
        self._transpositions = Transpositions(self._half_memory)
        self._budget: JobBudget | None = None
        self._stopping = False
        self._searching = threading.Lock()

    def analyze(
        self,
        state: State,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        *,
        top: int = 5,
        only: Iterable[str] | None = None,
        clairvoyant: bool = False,
        progress: Callable[[Analysis], object] | None = None,
        until: threading.Event | None = None,
        infer: bool = True,
        longest: float | None = None,
        moves: Iterable[str] = (),
    ) -> Analysis:
        """Ranks the `top` best moves, or the best of `only` some. With no limit, it takes a second.

        With `top=1`, it may answer before its time is up, once more time could not change the move. While
        the choice is close, it may go on past `time` to `longest`. Without `infer`, it ignores the history.
        Each of `moves` gets a row wherever it ranks, and as much care as the best.
        """
        started = now()
        check_state(state)
        time, nodes, depth, top, longest = checked_limits(
            time=time, nodes=nodes, depth=depth, top=top, longest=longest
        )
        if time is None and nodes is None and depth is None:
            time = 1.0
        warnings = Beliefs(steps_of(state), state.position, reader=self._reader).warnings if infer else []
        asked = _legal(moves, state)
        name, fitted = (
            self._choice.name_for(state.position.rules),
            self._choice.is_fitted(state.position.rules),
        )
        if state.is_over():
            hands = hand_chances(Beliefs((), state.position.seen_by(state.to_move)), 0, 0)
            return Analysis([], True, 0, now() - started, "solver", name, hands, warnings, fitted)
        position = position_to_search(state, clairvoyant)
        with self._working_on(position, Limits(time, nodes, depth, longest), started, until) as job:
            job = job.asking(shown=top, asked=_codes_of(asked, job))
            candidates, is_forced = Candidates(job), len(job.request.moves) == 1
            job, hands = self._believing(_restricted(job, only, state), state, infer)

            def analysis(ranking: Ranking) -> Analysis:
                shown = list(map(candidates.of, job.request.rows_of(ranking.moves)))
                effort = job.budget.nodes, job.budget.seconds
                return Analysis(
                    shown, ranking.exact, *effort, ranking.searcher, name, hands, warnings, fitted
                )

            job.interim.report_to(progress and (lambda ranking: progress(analysis(ranking))))
            may_prove = nodes and not job.request.hidden
            if is_forced and not (job.request.compares or may_prove):  # there is no choice to spend time on
                job.budget.node_limit = min(job.budget.node_limit, _FORCED_MOVE_NODES)
            return analysis(self._solver.hastened(job, self._rank(job)))

    def weigh_draws(
        self,
        state: State,
        move: str,
        time: float | None = None,
        nodes: int | None = None,
        *,
        until: threading.Event | None = None,
    ) -> dict[str, tuple[float, float]]:
        """For each tile that the mover might draw after a move: the chance of that, and the win chance then.

        Both are estimates, and a short search may miss a tile. With no limit, it takes a second.
        """
        started = now()
        check_state(state)
        time, nodes = checked_limits(time=time, nodes=nodes)
        [legal] = _legal([move], state)
        position = position_to_search(state, clairvoyant=False)
        if not position.draws_after(legal.kind):
            return {}
        time = 1.0 if time is None and nodes is None else time
        with self._working_on(position, Limits(time, nodes), started, until) as job:
            job, _ = self._believing(job.asking(moves=_codes_of([legal], job)), state)
            return {
                position.rules.names[tile]: pair for tile, pair in sorted(self._mcts.by_draw(job).items())
            }

    def visit_counts(self, state: State, nodes: int) -> tuple[dict[Move, int], float]:
        """How MCTS shares so many simulations among the moves, best first, and the best one's win chance.

        A proof ends a move's simulations, so if the best move is proven it is given them all.
        """
        check_state(state)
        [nodes] = checked_limits(nodes=nodes)
        if state.is_over():
            raise MoveError("the game is over, so there is no move to search")
        position = position_to_search(state, clairvoyant=False)
        with self._working_on(position, Limits(nodes=nodes), now()) as job:
            job, _ = self._believing(job.asking(ranked=len(job.request.moves)), state)
            best, *others = self._mcts.rank(job).moves
        counts = {Move(move.line[0]): move.visits for move in ([] if best.exact else others)}
        return {Move(best.line[0]): nodes if best.exact else best.visits} | counts, best.win

    def solve(
        self,
        state: State,
        time: float | None = None,
        *,
        clairvoyant: bool = False,
        progress: Callable[[Proof], object] | None = None,
        until: threading.Event | None = None,
        nodes: int | None = None,
        only: Iterable[str] | None = None,
    ) -> Proof:
        """Proves the result, or that of the best of `only` some moves. Nothing may be hidden.

        With no limit, it takes as long as it must.
        """
        started = now()
        check_state(state)
        time, nodes = checked_limits(time=time, nodes=nodes)
        if state.is_over():
            return finished_proof(state, now() - started)
        position = position_to_search(state, clairvoyant)
        if clairvoyant and position.unknowns():
            raise UnknownTilesError("a swap has shuffled the bag, so nothing can be proved; use analyze")
        if hidden := position.unknowns():
            raise UnknownTilesError(
                f"the mover cannot see {' or '.join(hidden)}, so nothing can be proved; "
                "use analyze, or list every tile and use --clairvoyant"
            )
        with self._working_on(position, Limits(time, nodes), started, until) as job:
            job, bounds = _restricted(job, only, state), Bounds()

            def proof() -> Proof:
                return proof_from(bounds, job.games[0].has_points, job.budget.nodes, job.budget.seconds)

            job.interim.follow(proof)
            job.interim.report_to(progress)
            most_nodes = FIRST_PROOF_NODES
            while True:
                with job.budget.share(most_nodes=most_nodes):
                    self._solver.solve(job, bounds=bounds, whole_line=True)
                if bounds.finished or bounds.needs_shuffle or job.is_spent():
                    self._solver.hasten(job, bounds)
                    return proof()
                most_nodes *= 8

    def stop(self) -> None:
        """Ends the search that is running, which then gives its answer. Safe from any thread."""
        self._stopping = True
        if budget := self._budget:
            budget.stopped = True

    def _believing(self, job: Job, state: State, infer: bool = True) -> tuple[Job, list[Chances | None]]:
        request, view = job.request, job.request.position
        if infer:
            return believing(job, self._inference.beliefs(state, view, request.settings.inference_floor))
        return believing(job, Beliefs((), view))

    def _rank(self, job: Job) -> Ranking:
        if self._kind == "auto":
            return auto.rank(
                job, self._mcts, self._mcts if self._choice.own else self._alphabeta, self._solver
            )
        return (self._mcts if self._kind == "mcts" else self._alphabeta).rank(job)

    @contextmanager
    def _working_on(
        self, position: Position, limits: Limits, started: float, until: threading.Event | None = None
    ) -> Iterator[Job]:
        """Gives a job for the best of all the legal moves."""
        if not self._searching.acquire(blocking=False):
            raise RuntimeError("a Searcher runs one search at a time")
        interim = Interim()
        try:
            self._stopping = False
            self._load(position)
            game = self._evaluators[0].game
            # Whoever gives a depth expects every move to be searched to it.
            changes = self._changes if limits.depth is None else {"selectivity": 0.0} | self._changes
            settings = settings_for(position.rules, self._model.kind, changes)
            request = Request(position, settings, limits, bridge.legal_codes(game))
            budget = self._budget = JobBudget(limits, started, until, interim)
            budget.stopped = self._stopping
            yield Job(request, budget, interim, self._evaluators, random.Random(self._rng.getrandbits(64)))
        finally:
            interim.close()
            self._budget = None
            self._searching.release()

    def _load(self, position: Position) -> None:
        """Gives each thread an evaluator, and a game in the position."""
        if self._evaluators and self._evaluators[0].game.rules is position.rules:
            for evaluator in self._evaluators:
                own_game(position, evaluator.game)
            return
        self._model: Model = self._choice.model_for(position.rules)
        self._evaluators = [self._model.evaluator_for(own_game(position)) for _ in range(self._threads)]
        self._inference = Inference(self._model)

    @cached_property
    def _mcts(self) -> Mcts:
        return Mcts(self._threads, self._half_memory, self._choice.own)

    @cached_property
    def _alphabeta(self) -> AlphaBeta:
        return AlphaBeta(self._threads, self._transpositions)

    @cached_property
    def _solver(self) -> Solver:
        return Solver(self._threads, self._transpositions)


def analyze(
    state: State,
    time: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    searcher: str = "auto",
    threads: int = 1,
    seed: int | None = None,
    *,
    top: int = 5,
    memory: float = 512,
    clairvoyant: bool = False,
    progress: Callable[[Analysis], object] | None = None,
    evaluator: Asked = None,
    settings: Mapping[str, object] | None = None,
    infer: bool = True,
    moves: Iterable[str] = (),
) -> Analysis:
    """Ranks the best moves with a new `Searcher`."""
    engine = Searcher(
        searcher, threads=threads, seed=seed, memory=memory, evaluator=evaluator, settings=settings
    )
    return engine.analyze(
        state,
        time,
        nodes,
        depth,
        top=top,
        clairvoyant=clairvoyant,
        progress=progress,
        infer=infer,
        moves=moves,
    )


def solve(
    state: State,
    time: float | None = None,
    threads: int = 1,
    *,
    memory: float = 512,
    clairvoyant: bool = False,
    progress: Callable[[Proof], object] | None = None,
) -> Proof:
    """Proves the result with a new `Searcher`."""
    return Searcher(threads=threads, memory=memory).solve(
        state, time, clairvoyant=clairvoyant, progress=progress
    )


def checked_limits(**limits: Any) -> list[Any]:
    """As Python's own numbers, since arithmetic on NumPy's narrow ones overflows."""
    return [_checked_limit(name, limit) for name, limit in limits.items()]


def _checked_limit(name: str, limit: Any) -> float | None:
    whole = name not in ("time", "memory", "longest")
    if limit is None and name in ("time", "nodes", "depth", "longest"):
        return None
    is_number = isinstance(limit, Integral if whole else Real)
    if not (is_number and limit > 0):
        raise ValueError(f"{name} must be a {'whole ' * whole}number above 0, not {limit!r}")
    return int(limit) if isinstance(limit, Integral) else float(limit)


def position_to_search(state: State, clairvoyant: bool) -> Position:
    position, mover = state.position, state.to_move
    if position.holdings.hands[mover] is None:
        raise UnknownTilesError(f"seat {mover} is to move, but its hand is a count; list or reveal its tiles")
    if not clairvoyant:
        return position.seen_by(mover)
    if unlisted := position.unknowns():
        raise UnknownTilesError(f"--clairvoyant needs {' and '.join(unlisted)}; list every tile")
    if position.shuffled and position.holdings.yard_sizes[0] > 1:  # that order is not the user's to know
        return position._replace(holdings=position.holdings.unlisting())
    return position


def _legal(moves: Iterable[str], state: State) -> list[Action]:
    """Raises MoveError, with the reason, for a move that is not."""
    actions = []
    for move in [moves] if isinstance(moves, str) else moves:
        state.points(move)
        actions.append(parse_move(move, state.position.rules.symbols)[0])
    return actions


def _restricted(job: Job, only: Iterable[str] | None, state: State) -> Job:
    if only is None:
        return job
    if not (moves := list(dict.fromkeys([*_codes_of(_legal(only, state), job), *job.request.asked]))):
        raise ValueError("`only` must name at least one legal move")
    return job.asking(moves=moves)


def _codes_of(actions: list[Action], job: Job) -> list[int]:
    codes = dict.fromkeys(bridge.find(job.games[0], action) for action in actions)
    return [code for code in codes if code is not None]
