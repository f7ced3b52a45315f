"""A network for each variant, all trained from one start and for the same time."""

import os
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from hexcore.common import printable, require
from hexcore.model import Rules
from search import training
from search.builds import digest_of
from search.evaluation import EvaluatorChoice, EvaluatorError
from search.evaluation.network_model import NetworkModel, features_for
from search.runs import TRAINING, RunError, RunFolder
from search.study._findings import Training
from search.study._grid import Entry
from search.tournament.playing import Venue

_FOLDER = "training"  # in a variant's own
_ORIGIN = "origin.npz"  # the study's copy of a user's network, and a training run's adapted one


class Network(NamedTuple):
    """What a variant's training left to judge its matches."""

    evaluator: EvaluatorChoice
    training: Training


class Trainer:
    def __init__(
        self, minutes: float, asked: str | None, start: EvaluatorChoice, games: Sequence[Rules]
    ) -> None:
        """Refuses at once what could not be trained. `start` is what was `asked` for, as it was read."""
        self._minutes, self._start = minutes, start
        self._file = _network_file(asked, start, games) if asked and start.digest else None
        self.warnings: list[str] = []
        require("torch", "train")

    def stand_in(self, rules: Rules) -> EvaluatorChoice:
        """For rules that get no training. The start need not fit them, since training would adapt it."""
        return self._start if _fits(self._start, rules) else EvaluatorChoice(None)

    def train(
        self,
        entries: Sequence[Entry],
        folder: RunFolder,
        venue: Venue,
        progress: Callable[[int, int, str], object],
        until: threading.Event,
    ) -> dict[str, Network] | None:
        """By each variant's folder, or None if it was stopped."""
        pupils = [(each, each.rules) for each in entries if each.rules and not (each.dead or each.solved)]
        if not isinstance(folder.record.get("networks", {}), dict):
            raise folder.damage("its networks are wrong")
        self._check_workers(folder, venue, [entry for entry, _ in pupils])
        if self._file:  # every variant starts from this copy, whatever becomes of the user's file
            folder.replace(_ORIGIN, self._file)
        networks, seconds = {}, 60 * self._minutes
        for number, (entry, rules) in enumerate(pupils):

            def show(now: training.Progress, done: int = number, label: str = entry.label) -> None:
                spent = done * seconds + min(now.seconds, seconds)
                progress(round(spent), round(len(pupils) * seconds), f"{label}: seconds of training")

            history = self._train_one(entry, rules, folder, venue, show, until)
            if history.last.seconds < seconds:
                return None
            networks[entry.folder] = self._network(entry, history, folder)
        return networks

    def _check_workers(self, folder: RunFolder, venue: Venue, pupils: Sequence[Entry]) -> None:
        """A minute of two jobs is worth more than a minute of one."""
        if all(entry.folder in folder.record.get("networks", {}) for entry in pupils):
            return
        workers = "--scheduler" if venue.scheduler else f"--jobs {venue.jobs}"
        began_with = folder.record.get("trained_with", workers)
        if began_with != workers and any(folder.path.glob(f"variant-*/{_FOLDER}/{training.CURVE}")):
            cure = "keep to that until the training ends, so that every variant gets as much"
            raise folder.refusal("training", f"{began_with}, not {workers}", cure)
        folder.save({"trained_with": workers})

    def _train_one(
        self,
        entry: Entry,
        rules: Rules,
        folder: RunFolder,
        venue: Venue,
        show: Callable[[training.Progress], None],
        until: threading.Event,
    ) -> training.History:
        out = folder.path / entry.folder / _FOLDER
        if _has_games(out.parent) and not (out / TRAINING.record).exists():
            raise RunError(f"{out} is missing; put it back, or delete {out.parent} to do that variant again")
        origin = "network" if self._start.unchecked_model_for(rules).kind == "network" else None
        return training.train(
            rules.game,
            out,
            self._minutes,
            players=rules.seats,
            options=entry.typed,
            origin=str(folder.path / _ORIGIN) if self._file else origin,
            seed=folder.record["seed"],
            jobs=venue.jobs,
            scheduler=venue.scheduler,
            progress=show,
            warn=lambda warning: self.warnings.append(f"{entry.label}, training: {warning}"),
            until=until,
        )

    def _network(self, entry: Entry, history: training.History, folder: RunFolder) -> Network:
        own, evaluator = folder.path / entry.folder, self._start
        if any(each.seconds >= 60 * self._minutes for each in history.rounds[:-1]):
            raise RunError(
                f"{own / _FOLDER} was trained on for longer than the others; "
                f"put it back, or delete {own} to do that variant again"
            )
        if history.has_kept or not _fits(evaluator, history.rules):
            evaluator = EvaluatorChoice(own / _FOLDER / (training.BEST if history.has_kept else _ORIGIN))
        noted = folder.record.get("networks", {})
        name = evaluator.digest or evaluator.name_for(history.rules)
        if noted.get(entry.folder, name) != name and _has_games(own):
            difference = f"{noted[entry.folder]}, not {name}"
            raise folder.refusal(f"network of {entry.folder}", difference, "put back the one that it trained")
        if noted.get(entry.folder) != name:
            folder.save({"networks": noted | {entry.folder: name}})
        last = history.last
        return Network(evaluator, Training(last.seconds, last.games, history.has_kept, evaluator.digest))


def _network_file(asked: str, start: EvaluatorChoice, games: Sequence[Rules]) -> bytes:
    for rules in games:
        model = start.unchecked_model_for(rules)
        if start.own or not isinstance(model, NetworkModel):
            raise RunError(
                f"{printable(os.fspath(asked))} is not a network, so training cannot start from it; "
                "leave out --evaluator or --train-minutes"
            )
        if type(features_for(rules)) is not type(features_for(model.rules)):  # it is for another game
            model.check_fits(rules)
    content = Path(asked).expanduser().read_bytes() if os.path.isfile(os.path.expanduser(asked)) else b""
    if games and digest_of(content) != start.digest:
        raise RunError(f"{printable(os.fspath(asked))} changed as it was read; start from a copy of it")
    return content


def _fits(evaluator: EvaluatorChoice, rules: Rules) -> bool:
    try:
        evaluator.model_for(rules)
    except EvaluatorError:
        return False
    return True


def _has_games(variant: Path) -> bool:
    return any(file.stat().st_size for file in variant.glob("*/games.jsonl"))
