"""A run of self-play, from start to finish."""

import threading
from collections.abc import Callable, Mapping
from contextlib import closing
from typing import Any

from hexcore.common import seed_word
from hexcore.games import rules_for
from search.dispatch import batches, workers_for
from search.evaluation import read_for_run
from search.runs import SELFPLAY, RunFolder, rules_settings
from search.selfplay._examples import ExampleGames
from search.selfplay._shards import Shards


def write_examples(
    game: str,
    out: str,
    games: int,
    *,
    players: int,
    options: Mapping[str, object],
    nodes: int,
    evaluator: str | None,
    settings: Mapping[str, object],
    seed: int | None,
    jobs: int,
    scheduler: str | None,
    progress: Callable[[int], object],
    warn: Callable[[str], object],
    until: threading.Event,
) -> dict[str, Any]:
    """Plays until the folder has so many games, and returns its record with its `games` and `shards`."""
    rules, choice = rules_for(game, options, players), read_for_run(evaluator, scheduler)
    search = {"nodes": nodes, "evaluator": choice.name_for(rules), "settings": settings}
    # A script's digest cannot stand in for the evaluator's name, which says what in it judges.
    contents = {"script" if choice.own else "evaluator": choice.digest}
    with RunFolder(SELFPLAY, out) as folder:
        shards, seed = Shards(folder, rules), seed_word(folder.seed(seed))
        folder.claim(rules_settings(rules) | search | {"seed": seed}, contents, shards.games > 0)
        folder.resume_after(shards.games)
        for warning in folder.warnings:
            warn(warning)
        if shards.games < games:
            work = ExampleGames(rules, seed, games, nodes, choice, settings)
            with closing(workers_for(jobs, scheduler, choice.scripts)) as workers:
                try:
                    for batch in batches(work, shards.games, workers):
                        shards.add(batch.games if batch else [])
                        progress(shards.games)
                        if until.is_set():
                            break
                finally:
                    shards.flush()
        return folder.record | {"games": shards.games, "shards": shards.names}
