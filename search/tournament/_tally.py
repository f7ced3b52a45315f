"""Running totals, whose size does not grow with the games."""

from dataclasses import dataclass, field

from search.tournament._elo import Sample
from search.tournament._outcome import Outcome
from search.tournament._plan import Lineup, Plan
from search.tournament._referee import Clock
from search.tournament._sprt import decision


@dataclass
class Results:
    wins: int = 0
    ties: int = 0
    losses: int = 0
    rounds: Sample = field(default_factory=Sample)  # the mean score, or a seat's mean share, in each

    @property
    def games(self) -> int:
        return self.wins + self.ties + self.losses

    def count(self, score: float) -> None:
        if score > 0.5:
            self.wins += 1
        elif score < 0.5:
            self.losses += 1
        else:
            self.ties += 1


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
    """Counts whole rounds only, since luck does not cancel in part of one."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.clock = plan, Clock.zero(plan)
        self.games = self.rounds = 0
        self.llr = 0.0
        self.agents = [AgentResults(seats=[Sample() for _ in plan.lineups[0]]) for _ in plan.agents]
        self.pairings = {pairing: PairingResults() for pairing in plan.pairings}
        self.seats = [Results() for _ in plan.lineups[0]]
        self._open_round: list[Outcome] = []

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

    def _close_round(self) -> None:
        outcomes, self._open_round = self._open_round, []
        games = zip(self.plan.lineups, outcomes, strict=True)
        self.rounds += 1
        length = len(outcomes) // len(self.pairings)
        by_agent: list[list[float]] = [[] for _ in self.agents]
        for (first, second), pairing in self.pairings.items():
            scores = [self._count_game(first, second, *next(games)) for _ in range(length)]
            mean = sum(scores) / length
            pairing.rounds.add(mean)
            pairing.pairs[round(4 * mean)] += 1
            by_agent[first].append(mean)
            by_agent[second].append(1 - mean)
        for agent, means in zip(self.agents, by_agent, strict=True):
            agent.rounds.add(sum(means) / len(means))
        for seat, results in enumerate(self.seats):
            shared_by = [len(outcome.winners) for outcome in outcomes if seat in outcome.winners]
            results.wins += shared_by.count(1)
            results.ties += len(shared_by) - shared_by.count(1)
            results.losses += len(outcomes) - len(shared_by)
            results.rounds.add(sum(1 / count for count in shared_by) / len(outcomes))
        if self.plan.sprt:
            self.llr = self.plan.sprt.llr(self.pairings[0, 1].pairs)

    def _count_game(self, first: int, second: int, lineup: Lineup, outcome: Outcome) -> float:
        """Returns the score of `first`."""
        scores, winners, forfeit = outcome
        for seat, agent in enumerate(lineup):
            self.agents[agent].seats[seat].add((seat in winners) / len(winners))
            if not forfeit:
                self.agents[agent].margins.add(scores[seat] - max(scores[:seat] + scores[seat + 1 :]))
        if forfeit:
            culprit = self.agents[lineup[forfeit[0]]]
            culprit.forfeits += 1
            culprit.first_forfeit = culprit.first_forfeit or f"round {self.rounds}: {forfeit[1]}"
        score = game_score(lineup, winners, first)
        self.pairings[first, second].count(score)
        self.agents[first].count(score)
        self.agents[second].count(1 - score)
        return score


def game_score(lineup: Lineup, winners: list[int], agent: int) -> float:
    """An agent's mean share of first place a seat, scaled so that its own and its opponent's make 1."""
    seats, firsts = lineup.count(agent), [lineup[seat] for seat in winners].count(agent)
    own, other = firsts * (len(lineup) - seats), (len(winners) - firsts) * seats
    return own / (own + other)
