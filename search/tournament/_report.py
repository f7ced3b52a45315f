"""The results of a tournament, as plain data."""

from dataclasses import asdict, dataclass
from typing import Any

from search.tournament._elo import Rating, Sample, interval, rate
from search.tournament._tally import Results, Tally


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
class Report:
    """The results over the rounds that are finished. docs/tournaments.md explains each field."""

    __module__ = "search.tournament"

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

    def as_json(self) -> dict[str, Any]:
        """What `hexsolve tournament --json` prints."""
        return asdict(self)

    def as_html(self) -> str:
        """A page that needs no other file."""
        from search.tournament._html import page

        return page(self)


def report_of(tally: Tally) -> Report:
    tally.catch_up()
    plan, sprt = tally.plan, None
    labels = [agent.label for agent in plan.agents]
    standings = [
        Standing(
            **_performance(label, results),
            margin=_mean(results.margins) if plan.rules.has_points else None,
            by_seat=list(map(_mean, results.seats)),
            forfeits=results.forfeits,
            first_forfeit=results.first_forfeit,
        )
        for label, results in zip(labels, tally.agents, strict=True)
    ]
    pairings = [
        Pairing(
            **_performance(labels[first], results),
            opponent=labels[second],
            pentanomial=list(results.pairs) if plan.rules.seats == 2 else None,
        )
        for (first, second), results in tally.pairings.items()
    ]
    if plan.sprt:
        lower, upper = plan.sprt.bounds
        sprt = SprtState(
            **asdict(plan.sprt), llr=tally.llr, lower=lower, upper=upper, decision=tally.decision
        )
    return Report(
        game=plan.rules.game,
        options=plan.settings()["options"],
        players=plan.rules.seats,
        seed=plan.seed,
        games=tally.rounds * len(plan.lineups),
        planned_games=plan.games,
        rounds=tally.rounds,
        finished=tally.finished,
        standings=sorted(standings, key=lambda standing: -(standing.score or 0)),
        pairings=pairings,
        seats=[
            Seat(seat, each.wins, each.ties, each.losses, _mean(each.rounds), *_share_interval(each.rounds))
            for seat, each in enumerate(tally.seats)
        ],
        seconds_per_move={
            label: seconds / moves if moves else None
            for label, seconds, moves in zip(labels, *tally.clock, strict=True)
        },
        sprt=sprt,
    )


def _performance(label: str, results: Results) -> dict[str, Any]:
    counts = {name: getattr(results, name) for name in ("games", "wins", "ties", "losses")}
    return {"agent": label, **counts, **asdict(rate(results.rounds, results.games))}


def _mean(sample: Sample) -> float | None:
    return sample.mean if sample.count else None


def _share_interval(rounds: Sample) -> tuple[float | None, float | None]:
    if not rounds.count:
        return None, None
    low, high = interval(rounds)
    return max(low, 0.0), min(high, 1.0)
