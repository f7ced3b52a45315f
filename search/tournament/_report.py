"""A tournament's report, from its tally. The release's pickles look here for the classes of its rows."""

from dataclasses import asdict, dataclass
from typing import Any

from search.tournament._figures import Figures, Pairing, Seat, SprtState, Standing
from search.tournament._html import report_page
from search.tournament._tally import Results, Tally
from search.tournament.elo import Sample, rate, share_interval

_REPEATS = "The openings ran out and were used again, so the intervals may be too narrow."


@dataclass(frozen=True)
class Report(Figures):
    """The results over the rounds that are finished. docs/tournaments.md explains each field."""

    __module__ = "search.tournament"

    def as_json(self) -> dict[str, Any]:
        """What `hexsolve tournament --json` prints."""
        return asdict(self)

    def as_html(self) -> str:
        """A page that needs no other file."""
        return report_page(self)


def report_of(tally: Tally) -> Report:
    tally.catch_up()
    plan, sprt = tally.plan, None
    labels = [agent.label for agent in plan.agents]
    standings = [
        Standing(
            **_performance(
                label, results, [each.rounds for pair, each in tally.pairings.items() if n in pair]
            ),
            margin=_mean(results.margins) if plan.rules.has_points else None,
            by_seat=list(map(_mean, results.seats)),
            forfeits=results.forfeits,
            first_forfeit=results.first_forfeit,
            overruns=tally.times.overruns[n],
            worst_overrun=round(tally.times.worst_overruns[n], 4),
        )
        for n, (label, results) in enumerate(zip(labels, tally.agents, strict=True))
    ]
    pairings = [
        Pairing(
            **_performance(labels[first], results, []),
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
        seats=_seats(tally.seats),
        seconds_per_move={
            label: seconds / moves if moves else None
            for label, seconds, moves in zip(labels, tally.times.seconds, tally.times.moves, strict=True)
        },
        sprt=sprt,
        turn_order=_seats(tally.turn_order),
        head_start=list(plan.head_start) if plan.head_start else None,
        openings=len(plan.openings) or None,
        warnings=[*tally.warnings, *[_REPEATS] * (0 < len(plan.openings) < tally.rounds)],
    )


def _seats(seats: list[Results]) -> list[Seat]:
    return [
        Seat(number, each.wins, each.ties, each.losses, _mean(each.rounds), *share_interval(each.rounds))
        for number, each in enumerate(seats)
    ]


def _performance(label: str, results: Results, matches: list[Sample]) -> dict[str, Any]:
    counts = {name: getattr(results, name) for name in ("games", "wins", "ties", "losses")}
    return {"agent": label, **counts, **asdict(rate(results.rounds, results.games, matches))}


def _mean(sample: Sample) -> float | None:
    return sample.mean if sample.count else None
