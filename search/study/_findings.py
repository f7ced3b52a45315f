"""The results of a study, as plain data. docs/study.md defines each field."""

from dataclasses import dataclass, field
from typing import Any

from search.tournament.playing import Seat


@dataclass(frozen=True)
class Training:
    seconds: float
    games: int
    kept: bool  # whether a network beat the one that it started from
    digest: str | None  # of the file that judged, unless that was a shipped one


@dataclass(frozen=True, kw_only=True)
class Variant:
    """A figure is None where the game has no such thing, or the study did not come to it."""

    label: str
    options: dict[str, Any]
    solved: bool = False
    dead: str | None = None  # why play dies at once
    evaluator: str | None = None
    training: Training | None = None
    games: int = 0
    # Is it fair?
    turn_order: list[Seat] = field(default_factory=list)
    fair_start: int | None = None
    fair_start_check: Seat | None = None  # the first mover's results with it
    # Is it lively?
    tie_rate: float | None = None
    early_ends: float | None = None
    moves: float | None = None
    choices: float | None = None
    margin: float | None = None
    margin_spread: float | None = None
    margins: list[tuple[int, int]] | None = None
    lead_changes: float | None = None
    # Skill or luck?
    skill: float | None = None
    skill_low: float | None = None
    skill_high: float | None = None
    luck: float | None = None
    luck_low: float | None = None
    luck_high: float | None = None


@dataclass(frozen=True)
class Findings:
    game: str
    players: int
    seed: int
    rounds: int
    nodes: int | None
    time: float | None
    finished: bool
    variants: list[Variant]
    warnings: list[str]
    train_minutes: float | None = None

    @property
    def living(self) -> list[Variant]:
        return [each for each in self.variants if not each.dead]
