"""The tournaments of one variant, each in a folder of its own, so that a study resumes as they do."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from search.study._dying import death_in_self_play
from search.study._findings import Variant
from search.study._grid import Entry
from search.study._luck import Luck
from search.study._statistics import Statistics, spread_of, statistics_of
from search.tournament import Report
from search.tournament.elo import expected_score
from search.tournament.plan import Plan
from search.tournament.playing import Seat, Venue, play

_MORE_THOUGHT = 10
_MOST_HEAD_STARTS = 3  # that are tried

Progress = Callable[[int, int, str], object]


@dataclass
class Trial:
    entry: Entry
    plan: Plan  # of its self-play
    venue: Venue
    progress: Progress
    until: threading.Event
    warnings: list[str] = field(default_factory=list)
    samples: list[bytes] = field(default_factory=list)  # the records of some typical games
    was_stopped: bool = False

    def variant(self) -> Variant | None:
        """None if it was stopped before it had played a round."""
        rules, has_points = self.plan.rules, self.plan.rules.has_points
        report = self._play("self-play", self.plan)
        if not report.rounds:
            return None
        statistics = self._statistics("self-play", report)
        self.samples = statistics.typical_games()
        margin, spread = spread_of(statistics.margins)
        luck = Luck(1.0, 1.0, 1.0) if self.plan.solved else statistics.deals.luck()
        variant = Variant(
            label=self.entry.label,
            options=self.entry.options | report.options,
            solved=self.plan.solved,
            dead=self.entry.dead or death_in_self_play(rules, statistics.early_ends),
            evaluator=self.plan.evaluators["auto"].name_for(rules),
            games=report.games,
            turn_order=list(report.turn_order),
            tie_rate=statistics.ties.mean,
            early_ends=statistics.early_ends.mean,
            moves=statistics.moves.mean,
            choices=statistics.choices.mean,
            margin=margin if has_points else None,
            margin_spread=spread if has_points else None,
            margins=sorted(statistics.margins.items()) if has_points else None,
            lead_changes=statistics.lead_changes.mean if has_points else None,
            luck=luck.value,
            luck_low=luck.low,
            luck_high=luck.high,
        )
        if variant.dead:
            return variant
        if has_points and rules.seats == 2 and not self.was_stopped:
            variant = replace(variant, **self._fair_start(report.turn_order[0], statistics))
        return variant if self.was_stopped else replace(variant, **self._skill())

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
            self.progress(report.games, report.planned_games, f"{self.entry.label}: {name}")

        report = play(plan, replace(self.venue, out=self._folder(name)), show, self.until)
        self.warnings += [f"{self.entry.label}, {name}: {warning}" for warning in report.warnings]
        self.was_stopped = not report.finished
        return report

    def _statistics(self, name: str, report: Report) -> Statistics:
        games = self._folder(name) / "games.jsonl"
        return statistics_of(games, report.rounds, len(self.plan.lineups), self.until)

    def _folder(self, name: str) -> Path:
        return Path(self.venue.out or "") / name
