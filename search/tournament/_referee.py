"""Plays games. Local jobs and Dask workers both run this."""

from time import perf_counter
from typing import NamedTuple, Self

import hexcore
from hexcore._dealing import deal
from search._agents.conversation import Forfeit
from search._agents.outside import OutsidePlayer
from search._agents.players import Player, inside_player
from search._agents.spec import printable
from search.tournament._outcome import Outcome, meta_of
from search.tournament._plan import Lineup, Plan

_MOST_PROGRAMS = 8  # kept running between games
_LONGEST_REASON = 300


class Clock(NamedTuple):
    """Each agent's thinking time, and the moves that it made in that time."""

    seconds: list[float]
    moves: list[int]

    @classmethod
    def zero(cls, plan: Plan) -> "Clock":
        return cls([0.0] * len(plan.agents), [0] * len(plan.agents))

    def add(self, other: "Clock") -> None:
        for agent, moves in enumerate(other.moves):
            self.seconds[agent] += other.seconds[agent]
            self.moves[agent] += moves


class Batch(NamedTuple):
    """Consecutive games."""

    records: list[bytes]
    outcomes: list[Outcome]
    clock: Clock
    seconds: float


class Referee:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        # A program keeps to one seat of one lineup, so it never meets a deal that it has seen before.
        self._programs: dict[tuple[Lineup, int], OutsidePlayer] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while self._programs:
            self._programs.popitem()[1].close(politely=True)

    def play(self, numbers: range) -> Batch:
        start, clock = perf_counter(), Clock.zero(self._plan)
        by_lineup = sorted(numbers, key=lambda number: number % len(self._plan.lineups))
        games = {number: self._play_game(number, clock) for number in by_lineup}
        records, outcomes = zip(*(games[number] for number in numbers), strict=True)
        return Batch(list(records), list(outcomes), clock, perf_counter() - start)

    def _play_game(self, number: int, clock: Clock) -> tuple[bytes, Outcome]:
        plan = self._plan
        round_number, lineup = plan.fixture(number)
        state = hexcore.State(deal(plan.rules, plan.deal_seed(round_number)))
        players: dict[int, Player] = {}
        while (result := state.result()) is None:
            seat = state.to_move
            try:
                if seat not in players:
                    players[seat] = self._player(lineup, seat)
                    players[seat].begin(plan.agent_seed(round_number, lineup, seat))
                view = state.view(seat) if players[seat].needs_view else state
                start = perf_counter()
                move = players[seat].move(view)
            except Exception as error:
                outcome = self._forfeit(state, lineup, error)
                break
            clock.seconds[lineup[seat]] += perf_counter() - start
            clock.moves[lineup[seat]] += 1
            state.play(move)
        else:
            outcome = Outcome(result.scores, result.winners)
        state.meta = meta_of(plan, number, outcome)
        return hexcore.dumps(state, record=True, one_line=True).encode() + b"\n", outcome

    def _player(self, lineup: Lineup, seat: int) -> Player:
        plan, programs, spec = self._plan, self._programs, self._plan.agents[lineup[seat]]
        if not spec.is_outside:
            return inside_player(spec)
        program = programs.pop((lineup, seat), None)
        if len(programs) >= _MOST_PROGRAMS:
            programs.pop(next(iter(programs))).close(politely=True)
        programs[lineup, seat] = program or OutsidePlayer(spec, plan.move_timeout, plan.working_folder)
        return programs[lineup, seat]

    def _forfeit(self, state: hexcore.State, lineup: Lineup, error: Exception) -> Outcome:
        if program := self._programs.pop((lineup, state.to_move), None):
            program.close()
        reason = str(error) if isinstance(error, Forfeit) else f"crashed: {type(error).__name__}: {error}"
        winners = [seat for seat, agent in enumerate(lineup) if agent != lineup[state.to_move]]
        return Outcome(state.scores, winners, (state.to_move, printable(reason)[:_LONGEST_REASON]))
