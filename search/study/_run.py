"""A study from start to finish.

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
from hexcore.games import rules_for
from hexcore.model import Rules
from hexcore.native import own_game
from hexcore.play import deal
from search.agents import Spec
from search.evaluation import EvaluatorChoice, read_for_run
from search.runs import STUDY, RunError, RunFolder
from search.solver import is_duel
from search.study._findings import Findings, Variant
from search.study._statistics import Statistics, spread_of, statistics_of
from search.study._wording import study_page
from search.tournament import Report
from search.tournament.elo import expected_score
from search.tournament.plan import Plan
from search.tournament.playing import Seat, Venue, check_agents, play

DEFAULT_NODES = 300

_MORE_THOUGHT = 10
_MOST_HEAD_STARTS = 3  # that are tried
_MOST_VARIANTS = 1000
_MIXED = (
    "An earlier release began this study, and gave some variants a network and others the linear evaluator. "
    "They cannot be compared; use another folder to play them all with one."
)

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
    keys: Mapping[str, Any],
    progress: Progress,
    until: threading.Event,
) -> Findings:
    """Studies every combination of the options' values. `keys` are the agents', beyond their limit.

    Raises TournamentError, or an InputError such as hexcore.PositionError for a bad game or option.
    """
    nodes = None if time else nodes or DEFAULT_NODES
    limit: dict[str, Any] = {"time": time} if time else {"nodes": nodes}
    variants, choice = _variants(game, sweep, players), read_for_run(keys.get("evaluator"), venue.scheduler)
    evaluator, *_ = [choice.name_for(rules) for _, rules in variants]  # a misfit is refused here
    is_earlier = False  # begun by a release that had networks for standard rules only, and recorded none

    def plan_for(rules: Rules, seed: int) -> Plan:
        own = EvaluatorChoice("linear") if is_earlier and not rules.is_standard else choice
        agents = tuple(Spec("auto", {**limit, **keys}, label, own) for label in ("auto", "auto #2"))
        return Plan(rules, agents, rounds, seed, False, None, 30.0, os.getcwd(), solved=_is_solvable(rules))

    for _, rules in variants:
        check_agents(plan_for(rules, 0), venue)
    with ExitStack() as stack:
        if (out := venue.out) is None:
            out = stack.enter_context(tempfile.TemporaryDirectory(prefix="hexsolve-"))
        folder = stack.enter_context(RunFolder(STUDY, out))
        title, seed, played = variants[0][1].game, folder.seed(seed), _games_in(folder.path)
        options = [rules.changed_options() for _, rules in variants]
        settings = {"game": title, "players": players, "variants": options, "rounds": rounds, "seed": seed}
        folder.claim(settings | {"agents": {**limit, **keys}}, {"evaluator": choice.digest}, played > 0)
        if not played:
            folder.save({"evaluator": evaluator})
        folder.resume_after(played)
        is_earlier = not choice.digest and "evaluator" not in folder.record

        def show(played: int, planned: int, words: str) -> None:
            folder.note_build()
            progress(played, planned, words)

        studied, warnings = [], list[str]()
        for number, (label, rules) in enumerate(variants, 1):
            own_venue = replace(venue, out=folder.path / f"variant-{number}")
            trial = _Trial(label, plan_for(rules, seed), own_venue, show, until)
            studied += trial.variant(set(map(name_key, sweep)))
            warnings += trial.warnings
            if trial.was_stopped:
                break
        is_mixed = len({each.evaluator for each in studied}) > 1
        warnings = (folder.warnings or warnings) + [_MIXED] * is_mixed
        found = Findings(title, players, seed, rounds, nodes, time, not trial.was_stopped, studied, warnings)
        if venue.out:
            folder.replace("report.html", study_page(found).encode())
    return found


def _games_in(folder: Path) -> int:
    games = 0
    for file in folder.glob("variant-*/*/games.jsonl"):
        with file.open("rb") as lines:
            games += sum(1 for line in lines if line.strip())
    return games


def _variants(game: str, sweep: Sweep, players: int) -> list[tuple[str, Rules]]:
    variants = []
    for picks in itertools.product(*(values.items() for values in sweep.values())):
        chosen = dict(zip(sweep, picks, strict=True))
        rules = rules_for(game, {name: value for name, (_, value) in chosen.items()}, players)
        label = ", ".join(f"{name}={typed}" for name, (typed, _) in chosen.items())
        variants.append((printable(label or rules.title), rules))
        if len(variants) > _MOST_VARIANTS:
            raise RunError(f"the options make over {_MOST_VARIANTS:,} variants; sweep fewer at once")
    return variants


def _is_solvable(rules: Rules) -> bool:
    start = deal(rules, 0)
    view = start.seen_by(start.layout.to_move)
    return rules.seats == 2 and not view.unknowns() and is_duel(own_game(view))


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
        statistics = self._statistics("self-play", report)
        margin, spread = spread_of(statistics.margins)
        given = {name: value for name, value in rules.options.items() if name_key(name) in swept}
        variant = Variant(
            label=self.label,
            options=json.loads(json.dumps(given)) | report.options,
            solved=self.plan.solved,
            evaluator=self.plan.evaluators["auto"].name_for(rules),
            games=report.games,
            turn_order=list(report.turn_order),
            tie_rate=statistics.ties.mean,
            moves=statistics.moves.mean,
            choices=statistics.choices.mean,
            margin=margin if has_points else None,
            margin_spread=spread if has_points else None,
            margins=sorted(statistics.margins.items()) if has_points else None,
            lead_changes=statistics.lead_changes.mean if has_points else None,
            luck=1.0 if self.plan.solved else statistics.luck,
        )
        if has_points and rules.seats == 2 and not self.was_stopped:
            variant = replace(variant, **self._fair_start(report.turn_order[0], statistics))
        return [variant if self.was_stopped else replace(variant, **self._skill())]

    def _fair_start(self, first: Seat, statistics: Statistics) -> dict[str, Any]:
        """Play changes with a head start, so each guess is tried on fresh deals, and mended from those."""
        points, tried = 0, {0: first}
        for number in range(1, _MOST_HEAD_STARTS + 1):
            points += statistics.evening_points()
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
            statistics = self._statistics(name, report)
        best = min(tried, key=lambda points: abs((tried[points].share or 0) - 0.5))
        return {"fair_start": best, "fair_start_check": tried[best]}

    def _skill(self) -> dict[str, Any]:
        plain = self.plan.agents[0]
        limit = {name: _MORE_THOUGHT * value for name, value in plain.picked("nodes", "time").items()}
        deeper = replace(plain, options=plain.options | limit, label="deeper")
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

    def _statistics(self, name: str, report: Report) -> Statistics:
        games = self._folder(name) / "games.jsonl"
        return statistics_of(games, report.rounds, len(self.plan.lineups), self.until)

    def _folder(self, name: str) -> Path:
        return Path(self.venue.out or "") / name
