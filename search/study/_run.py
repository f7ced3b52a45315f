"""A study from start to finish: the variants' networks, if it trains any, and then their tournaments."""

import os
import tempfile
import threading
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexcore.common import prefixing, read_positive
from hexcore.games import game_name
from hexcore.model import Rules
from search.agents import Spec
from search.evaluation import EvaluatorChoice, read_for_run
from search.runs import STUDY, RunError, RunFolder
from search.study._findings import Findings, Variant
from search.study._grid import Entry, Sweep, entries_of
from search.study._page import study_page
from search.study._trial import Progress, Trial
from search.tournament.plan import Plan
from search.tournament.playing import Venue, check_agents

if TYPE_CHECKING:
    from search.study._networks import Network, Trainer

DEFAULT_NODES = 300

_UNTRAINED = "It was stopped during training, which comes before the matches."
_MIXED = (
    "An earlier release began this study, and gave some variants a network and others the linear evaluator. "
    "They cannot be compared; use another folder to play them all with one."
)


def study(
    game: str,
    sweep: Sweep,
    rounds: int,
    venue: Venue,
    *,
    players: int = 2,
    nodes: int | None = None,
    time: float | None = None,
    seed: int | None = None,
    train_minutes: float | None = None,
    keys: Mapping[str, Any],
    progress: Progress,
    until: threading.Event,
) -> Findings:
    """Studies every combination of the options' values. `keys` are the agents', beyond their limit.

    With `train_minutes`, each variant first gets a network of its own, which starts from the evaluator.
    Raises TournamentError, or an InputError such as hexcore.PositionError for a bad game or option.
    """
    with prefixing("train minutes", RunError):
        train_minutes = None if train_minutes is None else read_positive(train_minutes)
    nodes = None if time else nodes or DEFAULT_NODES
    agents = {**({"time": time} if time else {"nodes": nodes}), **keys}
    run = _Study(entries_of(game, sweep, players), rounds, agents, train_minutes, venue)
    with ExitStack() as stack:
        if (out := venue.out) is None:
            out = stack.enter_context(tempfile.TemporaryDirectory(prefix="hexsolve-"))
        folder = stack.enter_context(RunFolder(STUDY, out))
        game, seed = game_name(game), folder.seed(seed)
        run.claim(folder, {"game": game, "players": players, "seed": seed})
        finished = run.play(folder, progress, until)
        found = Findings(
            game, players, seed, rounds, nodes, time, finished, run.variants, run.warnings, train_minutes
        )
        if venue.out:
            folder.replace("report.html", study_page(found, run.samples).encode())
    return found


class _Study:
    def __init__(
        self, entries: list[Entry], rounds: int, agents: dict[str, Any], minutes: float | None, venue: Venue
    ) -> None:
        """Refuses whatever could not be played or trained, before any folder is touched."""
        self.variants: list[Variant] = []
        self.samples: list[list[bytes]] = []
        self.warnings: list[str] = []
        self._entries, self._rounds, self._agents, self._venue = entries, rounds, agents, venue
        self._minutes, self._choice = minutes, read_for_run(agents.get("evaluator"), venue.scheduler)
        self._is_earlier = False  # begun by a release with networks for standard rules only, and no record
        self._trainer: Trainer | None = None
        playable = [each.rules for each in entries if each.rules]
        if minutes:
            from search.study import _networks  # it brings in all of training

            self._trainer = _networks.Trainer(minutes, agents.get("evaluator"), self._choice, playable)
        names = [self._untrained(rules).name_for(rules) for rules in playable]  # a misfit is refused here
        self._evaluator = names[0] if names else None
        for entry in entries:
            if entry.rules:
                check_agents(self._plan(entry, entry.rules, 0, None), venue)

    def claim(self, folder: RunFolder, settings: dict[str, Any]) -> None:
        played = _games_in(folder.path)
        options = [each.rules.changed_options() if each.rules else each.options for each in self._entries]
        own = {"variants": options, "rounds": self._rounds, "agents": self._agents}
        settings = settings | own | {"train_minutes": self._minutes}
        folder.claim(settings, {"evaluator": self._choice.digest}, played > 0)
        if not played:
            folder.save({"evaluator": self._evaluator})
        folder.resume_after(played)
        self._is_earlier = not self._choice.digest and "evaluator" not in folder.record

    def play(self, folder: RunFolder, progress: Progress, until: threading.Event) -> bool:
        """Returns whether it came to its end."""

        def show(done: int, planned: int, words: str) -> None:
            folder.note_build()
            progress(done, planned, words)

        networks: dict[str, Network] | None = {}
        if self._trainer:
            networks = self._trainer.train(self._entries, folder, self._venue, show, until)
            self.warnings += self._trainer.warnings
        finished = networks is not None and all(
            self._try(entry, networks.get(entry.folder), folder, show, until) for entry in self._entries
        )
        is_mixed = self._is_earlier and len({each.evaluator for each in self.variants} - {None}) > 1
        self.warnings = (folder.warnings or self.warnings) + [_MIXED] * is_mixed
        if networks is None:
            self.warnings.append(_UNTRAINED + " The same command resumes it." * bool(self._venue.out))
        return finished

    def _try(
        self,
        entry: Entry,
        network: "Network | None",
        folder: RunFolder,
        show: Progress,
        until: threading.Event,
    ) -> bool:
        """Returns whether the variant's matches came to their end."""
        if entry.rules is None:
            self.variants.append(Variant(label=entry.label, options=entry.options, dead=entry.dead))
            self.samples.append([])
            return True
        plan = self._plan(entry, entry.rules, folder.record["seed"], network)
        trial = Trial(entry, plan, replace(self._venue, out=folder.path / entry.folder), show, until)
        if variant := trial.variant():
            self.variants.append(replace(variant, training=network.training if network else None))
            self.samples.append(trial.samples)
        self.warnings += trial.warnings
        return not trial.was_stopped

    def _plan(self, entry: Entry, rules: Rules, seed: int, network: "Network | None") -> Plan:
        evaluator = network.evaluator if network else self._untrained(rules)
        agents = tuple(Spec("auto", self._agents, label, evaluator) for label in ("auto", "auto #2"))
        return Plan(rules, agents, self._rounds, seed, False, None, 30.0, os.getcwd(), solved=entry.solved)

    def _untrained(self, rules: Rules) -> EvaluatorChoice:
        if self._trainer:
            return self._trainer.stand_in(rules)
        return EvaluatorChoice("linear") if self._is_earlier and not rules.is_standard else self._choice


def _games_in(folder: Path) -> int:
    games = 0
    for file in folder.glob("variant-*/*/games.jsonl"):
        with file.open("rb") as lines:
            games += sum(1 for line in lines if line.strip())
    return games
