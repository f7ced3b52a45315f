"""Plays games. Local jobs and Dask workers both run this."""

import json
from time import perf_counter
from typing import NamedTuple, Self

from hexcore import State
from hexcore.common import printable
from hexcore.formats import fields_of
from hexcore.model import Position
from hexcore.native import borrowed_game, bridge
from hexcore.play import deal
from search.agents import Forfeit, OutsidePlayer, Player, inside_player
from search.tournament._outcome import Outcome, meta_of
from search.tournament._plan import Lineup, Plan
from search.tournament._quick import play_out

_MOST_PROGRAMS = 8  # kept running between games
_LONGEST_REASON = 300
_QUICK_AGENTS = frozenset({"random", "greedy"})

_Played = tuple[list[str], Outcome]


class Clock(NamedTuple):
    """Each agent's thinking time, and the moves that it made in that time."""

    seconds: list[float]
    moves: list[int]

    @classmethod
    def zero(cls, plan: Plan) -> "Clock":
        return cls([0.0] * len(plan.agents), [0] * len(plan.agents))

    def charge(self, agent: int, seconds: float, moves: int) -> None:
        self.seconds[agent] += seconds
        self.moves[agent] += moves

    def add(self, other: "Clock") -> None:
        for agent, moves in enumerate(other.moves):
            self.charge(agent, other.seconds[agent], moves)


class Batch(NamedTuple):
    """Consecutive games."""

    records: list[bytes]
    outcomes: list[Outcome]
    clock: Clock
    seconds: float


class Fixtures(NamedTuple):
    """A plan, as work to hand out."""

    plan: Plan

    @property
    def games(self) -> int:
        return self.plan.games

    @property
    def games_a_round(self) -> int:
        return len(self.plan.lineups)

    def referee(self) -> "Referee":
        return Referee(self.plan)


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
        start = deal(plan.rules, plan.deal_seed(round_number))
        seeds = [plan.agent_seed(round_number, lineup, seat) for seat in range(len(lineup))]
        played = self._play_quickly(start, lineup, seeds, clock)
        moves, outcome = played or self._play_in_turns(State(start), lineup, seeds, clock)
        record = fields_of(State(start)) | {"moves": moves, "meta": meta_of(plan, number, outcome)}
        return json.dumps(record, separators=(",", ":")).encode() + b"\n", outcome

    def _play_quickly(
        self, start: Position, lineup: Lineup, seeds: list[int], clock: Clock
    ) -> _Played | None:
        """The very game that `_play_in_turns` gives, or None where only that can play it."""
        kinds = [self._plan.agents[agent].kind for agent in lineup]
        if not _QUICK_AGENTS.issuperset(kinds):
            return None
        game = borrowed_game(start)
        played = play_out(game, seeds, [kind == "greedy" for kind in kinds])
        if played is None:
            return None
        moves, seconds, turns = played
        for seat, agent in enumerate(lineup):
            clock.charge(agent, seconds[seat], turns[seat])
        return moves, Outcome(*bridge.result(game))

    def _play_in_turns(self, state: State, lineup: Lineup, seeds: list[int], clock: Clock) -> _Played:
        players: dict[int, Player] = {}
        while (result := state.result()) is None:
            seat = state.to_move
            try:
                if seat not in players:
                    players[seat] = self._player(lineup, seat)
                    players[seat].begin(seeds[seat])
                view = state.view(seat, history=self._plan.agents[lineup[seat]].gets_history)
                asked = perf_counter()
                move = players[seat].move(view)
            except Exception as error:
                return state.history, self._forfeit(state, lineup, error)
            clock.charge(lineup[seat], perf_counter() - asked, 1)
            state.play(move)
        return state.history, Outcome(result.scores, result.winners)

    def _player(self, lineup: Lineup, seat: int) -> Player:
        plan, programs, spec = self._plan, self._programs, self._plan.agents[lineup[seat]]
        if not spec.is_outside:
            return inside_player(spec)
        program = programs.pop((lineup, seat), None)
        if len(programs) >= _MOST_PROGRAMS:
            programs.pop(next(iter(programs))).close(politely=True)
        programs[lineup, seat] = program or OutsidePlayer(spec, plan.move_timeout, plan.working_folder)
        return programs[lineup, seat]

    def _forfeit(self, state: State, lineup: Lineup, error: Exception) -> Outcome:
        if program := self._programs.pop((lineup, state.to_move), None):
            program.close()
        reason = str(error) if isinstance(error, Forfeit) else f"crashed: {type(error).__name__}: {error}"
        winners = [seat for seat, agent in enumerate(lineup) if agent != lineup[state.to_move]]
        return Outcome(state.scores, winners, (state.to_move, printable(reason)[:_LONGEST_REASON]))
