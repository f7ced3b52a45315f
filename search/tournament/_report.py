"""A tournament's report, from its tally. The release's pickles look here for the classes of its rows."""

from dataclasses import asdict, dataclass
from typing import Any

from search.tournament._figures import Figures, Pairing, Seat, SprtState, Standing
from search.tournament._html import page
from search.tournament._tally import Results, Tally
from search.tournament.elo import Sample, interval, rate


@dataclass(frozen=True)
class Report(Figures):
    """The results over the rounds that are finished. docs/tournaments.md explains each field."""

    __module__ = "search.tournament"

    def as_json(self) -> dict[str, Any]:
        """What `hexsolve tournament --json` prints."""
        return asdict(self)

    def as_html(self) -> str:
        """A page that needs no other file."""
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
