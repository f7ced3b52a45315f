"""The results of a study, as plain data. docs/study.md defines each field."""

from dataclasses import dataclass
from typing import Any

from search.tournament.playing import Seat


@dataclass(frozen=True, kw_only=True)
class Variant:
    """A figure is None where the game has no such thing, or the study was stopped before it."""

    label: str
    options: dict[str, Any]
    solved: bool
    evaluator: str
    games: int
    # Is it fair?
    turn_order: list[Seat]
    fair_start: int | None = None
    fair_start_check: Seat | None = None  # the first mover's results with it
    # Is it lively?
    tie_rate: float
    moves: float
    choices: float
    margin: float | None
    margin_spread: float | None
    margins: list[tuple[int, int]] | None
    lead_changes: float | None
    # Skill or luck?
    skill: float | None = None
    skill_low: float | None = None
    skill_high: float | None = None
    luck: float | None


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
