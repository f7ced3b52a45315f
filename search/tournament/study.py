"""What a game's designer asks: is it fair, is it lively, and does skill or luck decide it?

Each variant of the rules gets a few tournaments, each in a folder of its own, so a study resumes as they do.
"""

import itertools
import json
import os
import tempfile
import threading
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from hexcore.common import name_key, printable
from hexcore.formats import read_object
from hexcore.games import rules_for
from hexcore.model import Rules
from hexcore.native import own_game
from hexcore.play import deal
from search.agents import Spec
from search.evaluation import EvaluatorChoice
from search.solver import is_duel
from search.tournament._errors import TournamentError, blaming
from search.tournament._figures import Seat
from search.tournament._findings import Findings, Variant
from search.tournament._folder import FORMAT, check_same, replace_file
from search.tournament._measures import Measures, measures_of, spread_of
from search.tournament._plan import Plan
from search.tournament._report import Report
from search.tournament._run import Venue, check_agents, play, read_seed
from search.tournament._study_wording import heading, notes, sections, study_page
from search.tournament.elo import expected_score

__all__ = ["DEFAULT_NODES", "Findings", "Venue", "heading", "notes", "sections", "study"]

DEFAULT_NODES = 300

_MORE_THOUGHT = 10
_MOST_HEAD_STARTS = 3  # that are tried
_MOST_VARIANTS = 1000

Sweep = Mapping[str, Mapping[str, object]]
"""For each option, its values by the names that they are to go by."""
Progress = Callable[[int, int, str], object]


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
    keys: Mapping[str, object],
    progress: Progress,
    until: threading.Event,
) -> Findings:
    """Studies every combination of the options' values. `keys` are the agents', beyond their limit.

    Raises TournamentError, or hexcore.PositionError for a bad game or option.
    """
    nodes = None if time else nodes or DEFAULT_NODES
    limit: dict[str, Any] = {"time": time} if time else {"nodes": nodes}
    agents = tuple(Spec("auto", {**limit, **keys}, label) for label in ("auto", "auto #2"))
    plans = [
        (label, Plan(rules, agents, rounds, 0, False, None, 30.0, os.getcwd(), solved=_is_solvable(rules)))
        for label, rules in _variants(game, sweep, players)
    ]
    for _, plan in plans:
        check_agents(plan, venue)
    title = plans[0][1].rules.game
    with ExitStack() as stack:
        folder = Path(venue.out or stack.enter_context(tempfile.TemporaryDirectory(prefix="hexsolve-")))
        options = [plan.settings()["options"] for _, plan in plans]
        settings = {"game": title, "players": players, "variants": options, "rounds": rounds}
        seed = _claim(folder, settings | {"agents": agents[0].options}, seed)
        variants, warnings = [], dict[str, None]()
        for number, (label, plan) in enumerate(plans, 1):
            place = replace(venue, out=folder / f"variant-{number}")
            trial = _Trial(label, replace(plan, seed=seed), place, progress, until)
            variants += trial.variant(set(map(name_key, sweep)))
            warnings |= dict.fromkeys(trial.warnings)
            if trial.was_stopped:
                break
        found = Findings(
            title, players, seed, rounds, nodes, time, not trial.was_stopped, variants, [*warnings]
        )
        if venue.out:
            replace_file(folder / "report.html", study_page(found))
    return found


def _variants(game: str, sweep: Sweep, players: int) -> list[tuple[str, Rules]]:
    variants = []
    for picks in itertools.product(*(values.items() for values in sweep.values())):
        chosen = dict(zip(sweep, picks, strict=True))
        rules = rules_for(game, {name: value for name, (_, value) in chosen.items()}, players)
        label = ", ".join(f"{name}={typed}" for name, (typed, _) in chosen.items())
        variants.append((printable(label or rules.title), rules))
        if len(variants) > _MOST_VARIANTS:
            raise TournamentError(f"the options make over {_MOST_VARIANTS:,} variants; sweep fewer at once")
    return variants


def _is_solvable(rules: Rules) -> bool:
    start = deal(rules, 0)
    view = start.seen_by(start.layout.to_move)
    return rules.seats == 2 and not view.unknowns() and is_duel(own_game(view))


def _claim(folder: Path, settings: dict[str, Any], seed: int | None) -> int:
    """Returns the seed, which is the folder's unless one is given."""
    file = folder / "study.json"
    if folder.exists() and not folder.is_dir():
        raise TournamentError(f"{folder} is a file; name a folder")
    if not file.exists():
        if (folder / "report.html").exists() or (folder / "tournament.json").exists():
            raise TournamentError(f"{folder} holds another run, which is no study; use another folder")
        folder.mkdir(parents=True, exist_ok=True)
        replace_file(
            file, json.dumps({"format": FORMAT, **settings, "seed": read_seed(seed)}, indent=2) + "\n"
        )
    with blaming(str(file)):
        stored = read_object(file.read_bytes())
        if stored.get("format") != FORMAT:
            raise ValueError(f"this release reads format {FORMAT} only; upgrade hexsolve")
        seed = read_seed(stored.get("seed", "") if seed is None else seed)
    check_same(stored, settings | {"seed": seed}, f"{folder} holds a study")
    return seed


@dataclass
class _Trial:
    """The tournaments of one variant."""

    label: str
    plan: Plan  # of its self-play
    venue: Venue
    progress: Progress
    until: threading.Event
    warnings: list[str] = field(default_factory=list)
    was_stopped: bool = False

    def variant(self, swept: set[str]) -> list[Variant]:
        """Empty if it was stopped before it had played a round."""
        rules, has_points = self.plan.rules, self.plan.rules.has_points
        report = self._play("self-play", self.plan)
        if not report.rounds:
            return []
        measures = self._measure("self-play", report)
        margin, spread = spread_of(measures.margins)
        given = {name: value for name, value in rules.options.items() if name_key(name) in swept}
        variant = Variant(
            label=self.label,
            options=json.loads(json.dumps(given)) | report.options,
            solved=self.plan.solved,
            evaluator=EvaluatorChoice(self.plan.agents[0].options.get("evaluator")).name_for(rules),
            games=report.games,
            turn_order=list(report.turn_order),
            tie_rate=measures.ties.mean,
            moves=measures.moves.mean,
            choices=measures.choices.mean,
            margin=margin if has_points else None,
            margin_spread=spread if has_points else None,
            margins=sorted(measures.margins.items()) if has_points else None,
            lead_changes=measures.lead_changes.mean if has_points else None,
            luck=1.0 if self.plan.solved else measures.luck,
        )
        if has_points and rules.seats == 2 and not self.was_stopped:
            variant = replace(variant, **self._fair_start(report.turn_order[0], measures))
        return [variant if self.was_stopped else replace(variant, **self._skill())]

    def _fair_start(self, first: Seat, measures: Measures) -> dict[str, Any]:
        """Play changes with a head start, so each guess is tried on fresh deals, and mended from those."""
        points, tried = 0, {0: first}
        for number in range(1, _MOST_HEAD_STARTS + 1):
            points += measures.evening_points()
            if points in tried:
                break
            name = f"head-start-{number}"
            report = self._play(
                name, replace(self.plan, seed=self.plan.seed + number, head_start=(0, points))
            )
            if self.was_stopped:
                return {}
            tried[points] = first = report.turn_order[0]
            if (first.share_low or 0) <= 0.5 <= (first.share_high or 0):
                break
            measures = self._measure(name, report)
        best = min(tried, key=lambda points: abs((tried[points].share or 0) - 0.5))
        return {"fair_start": best, "fair_start_check": tried[best]}

    def _skill(self) -> dict[str, Any]:
        plain = self.plan.agents[0]
        limit = {name: _MORE_THOUGHT * value for name, value in plain.picked("nodes", "time").items()}
        deeper = Spec(plain.kind, plain.options | limit, "deeper")
        match = self._play("skill", replace(self.plan, agents=(deeper, plain), solved=False)).pairings[0]
        if match.score is None:
            return {}
        low = 0.0 if match.elo_low is None else expected_score(match.elo_low)
        high = 1.0 if match.elo_high is None else expected_score(match.elo_high)
        return {"skill": match.score, "skill_low": low, "skill_high": high}

    def _play(self, name: str, plan: Plan) -> Report:
        def show(report: Report) -> None:
            self.progress(report.games, report.planned_games, f"{self.label}: {name}")

        report = play(plan, replace(self.venue, out=self._folder(name)), show, self.until)
        self.warnings += [f"{self.label}, {name}: {warning}" for warning in report.warnings]
        self.was_stopped = not report.finished
        return report

    def _measure(self, name: str, report: Report) -> Measures:
        games = self._folder(name) / "games.jsonl"
        return measures_of(games, report.rounds, len(self.plan.lineups), self.until)

    def _folder(self, name: str) -> Path:
        return Path(self.venue.out or "") / name
