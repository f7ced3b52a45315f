"""`search.review` and `search.explain`: the coach with a new `Searcher`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from hexcore import State
from hexcore.state import check_state
from search.coach._explain import explained
from search.coach._hands import hand_notes
from search.coach._judgement import Judgement
from search.coach._limits import Effort
from search.coach._review import review
from search.evaluation import Asked
from search.results import Analysis
from search.searcher import Searcher


def review_game(
    state: State,
    time: float | None = None,
    nodes: int | None = None,
    *,
    threads: int = 1,
    seed: int | None = None,
    seat: int | None = None,
    explain: bool = False,
    memory: float = 512,
    progress: Callable[[Judgement], object] | None = None,
    evaluator: Asked = None,
    settings: Mapping[str, object] | None = None,
) -> list[Judgement]:
    """Judges each move of a state's history, or one seat's, on what its player could see.

    The limits are for each move. With `explain`, each move that is not best gets `why`.
    """
    check_state(state)
    if seat is not None:
        state.view(seat)  # it refuses a seat that the game lacks
    engine = Searcher(threads=threads, seed=seed, memory=memory, evaluator=evaluator, settings=settings)
    return review(state, engine, time, nodes, progress, seat=seat, explain=explain)


def explain_position(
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
    """As `analyze`, with `why` and `line_points` for each move, and `notes` on the unseen hands."""
    engine = Searcher(
        searcher, threads=threads, seed=seed, memory=memory, evaluator=evaluator, settings=settings
    )
    sight: dict[str, Any] = {"depth": depth, "clairvoyant": clairvoyant, "infer": infer}
    found = engine.analyze(state, time, nodes, top=top, moves=moves, progress=progress, **sight)
    record = state if infer else state.at(len(state.history))
    notes = hand_notes(record, found.hands) if found.moves else []
    return replace(explained(found, state, engine, Effort(time, nodes), **sight), notes=notes)
