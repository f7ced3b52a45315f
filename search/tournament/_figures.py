"""The results of a tournament, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from search.tournament.elo import Rating


@dataclass(frozen=True, kw_only=True)
class Performance(Rating):
    agent: str
    games: int
    wins: int
    ties: int
    losses: int


@dataclass(frozen=True, kw_only=True)
class Standing(Performance):
    """An agent against all that it met."""

    margin: float | None
    by_seat: list[float | None]
    forfeits: int
    first_forfeit: str | None
    overruns: int = 0
    worst_overrun: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Pairing(Performance):
    """An agent against one other."""

    opponent: str
    pentanomial: list[int] | None


@dataclass(frozen=True)
class Seat:
    seat: int
    wins: int
    ties: int
    losses: int
    share: float | None
    share_low: float | None
    share_high: float | None


@dataclass(frozen=True)
class SprtState:
    elo0: float
    elo1: float
    model: str
    alpha: float
    beta: float
    llr: float
    lower: float
    upper: float
    decision: str | None


@dataclass(frozen=True)
class Figures:
    """All that a report says."""

    game: str
    options: dict[str, Any]
    players: int
    seed: int
    games: int
    planned_games: int
    rounds: int
    finished: bool
    standings: list[Standing]
    pairings: list[Pairing]
    seats: list[Seat]
    seconds_per_move: dict[str, float | None]
    sprt: SprtState | None
    # A report that the first release pickled has none of the rest.
    turn_order: Sequence[Seat] = ()
    head_start: list[int] | None = None
    openings: int | None = None
    warnings: Sequence[str] = ()
