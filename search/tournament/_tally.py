"""Running totals, whose size does not grow with the games."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from search.tournament._outcome import Outcome
from search.tournament._sprt import decision, llr_of_rounds
from search.tournament._times import Times
from search.tournament.elo import Sample
from search.tournament.plan import Lineup, Plan

_MOST_PUT_ASIDE = 256

_Winners = tuple[int, ...]


@dataclass
class Results:
    wins: int = 0
    ties: int = 0
    losses: int = 0
    rounds: Sample = field(default_factory=Sample)  # the mean score, or a seat's mean share, in each

    @property
    def games(self) -> int:
        return self.wins + self.ties + self.losses

    def count(self, score: float, times: int) -> None:
        self.wins += times * (score > 0.5)
        self.ties += times * (score == 0.5)
        self.losses += times * (score < 0.5)


@dataclass
class PairingResults(Results):
    pairs: list[int] = field(default_factory=lambda: [0] * 5)


@dataclass
class AgentResults(Results):
    margins: Sample = field(default_factory=Sample)
    seats: list[Sample] = field(default_factory=list)  # its shares of first place in each
    forfeits: int = 0
    first_forfeit: str | None = None


class Tally:
    """Counts whole rounds only, since luck does not cancel in part of one.

    Every game passes through here while the jobs want the cores, so rounds with the same winners are put
    aside and counted together. Call `catch_up` before reading the results.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan, self.times = plan, Times.zero(len(plan.agents))
        self.games = self.rounds = 0
        self.llr = 0.0
        self.agents = [AgentResults(seats=[Sample() for _ in plan.lineups[0]]) for _ in plan.agents]
        self.pairings = {pairing: PairingResults() for pairing in plan.pairings}
        self.seats = [Results() for _ in plan.lineups[0]]
        self.turn_order = [Results() for _ in plan.lineups[0]]
        self.warnings: list[str] = []
        self._open_round: list[Outcome] = []
        self._put_aside: defaultdict[tuple[int, tuple[_Winners, ...]], int] = defaultdict(int)

    @property
    def decision(self) -> str | None:
        return decision(self.plan.sprt, self.llr) if self.plan.sprt else None

    @property
    def finished(self) -> bool:
        return self.rounds == self.plan.rounds or self.decision is not None

    def add(self, outcome: Outcome) -> None:
        """Takes the plan's next game."""
        self.games += 1
        self._open_round.append(outcome)
        if len(self._open_round) == len(self.plan.lineups):
            self._close_round()

    def catch_up(self) -> None:
        while self._put_aside:
            (first, pattern), times = self._put_aside.popitem()
            self._count_rounds(pattern, times)
            self._count_seats(first, pattern, times)

    def _close_round(self) -> None:
        self.rounds += 1
        pattern = []
        for lineup, (scores, winners, forfeit, _) in zip(self.plan.lineups, self._open_round, strict=True):
            pattern.append(tuple(winners))
            if forfeit:
                culprit = self.agents[lineup[forfeit[0]]]
                culprit.forfeits += 1
                culprit.first_forfeit = culprit.first_forfeit or f"round {self.rounds}: {forfeit[1]}"
                continue
            second, top = sorted(scores)[-2:]
            for seat, score in enumerate(scores):
                self.agents[lineup[seat]].margins.add(score - (second if score == top else top))
        self._put_aside[self._open_round[0].first, tuple(pattern)] += 1
        self._open_round.clear()
        if self.plan.sprt or len(self._put_aside) > _MOST_PUT_ASIDE:
            self.catch_up()
        if self.plan.sprt:
            self.llr = llr_of_rounds(self.plan.sprt, self.pairings[0, 1].rounds.times, len(self.plan.lineups))

    def _count_rounds(self, pattern: tuple[_Winners, ...], times: int) -> None:
        games = zip(self.plan.lineups, pattern, strict=True)
        length = len(pattern) // len(self.pairings)
        by_agent: list[list[float]] = [[] for _ in self.agents]
        for (first, second), pairing in self.pairings.items():
            mean = sum(self._count_games(first, second, *next(games), times) for _ in range(length)) / length
            pairing.rounds.add(mean, times)
            pairing.pairs[round(4 * mean)] += times
            by_agent[first].append(mean)
            by_agent[second].append(1 - mean)
        for agent, means in zip(self.agents, by_agent, strict=True):
            agent.rounds.add(sum(means) / len(means), times)

    def _count_seats(self, first: int, pattern: tuple[_Winners, ...], times: int) -> None:
        for seat, by_number in enumerate(self.seats):
            shared_by = [len(winners) for winners in pattern if seat in winners]
            for results in by_number, self.turn_order[seat - first]:
                results.wins += times * shared_by.count(1)
                results.ties += times * (len(shared_by) - shared_by.count(1))
                results.losses += times * (len(pattern) - len(shared_by))
                results.rounds.add(sum(1 / count for count in shared_by) / len(pattern), times)

    def _count_games(self, first: int, second: int, lineup: Lineup, winners: _Winners, times: int) -> float:
        """Returns the score of `first` in each."""
        for seat, agent in enumerate(lineup):
            self.agents[agent].seats[seat].add((seat in winners) / len(winners), times)
        score = game_score(lineup, winners, first)
        self.pairings[first, second].count(score, times)
        self.agents[first].count(score, times)
        self.agents[second].count(1 - score, times)
        return score


def game_score(lineup: Lineup, winners: Sequence[int], agent: int) -> float:
    """An agent's mean share of first place a seat, scaled so that its own and its opponent's make 1."""
    seats, firsts = lineup.count(agent), [lineup[seat] for seat in winners].count(agent)
    own, other = firsts * (len(lineup) - seats), (len(winners) - firsts) * seats
    return own / (own + other)
