"""Plays games. Local jobs and Dask workers both run this."""

import json
from time import perf_counter
from typing import Any, NamedTuple, Self

from hexcore import State
from hexcore.common import printable, quoted
from hexcore.formats import fields_of
from hexcore.model import Position
from hexcore.native import borrowed_game, bridge
from search.agents import Forfeit, OutsidePlayer, Player, inside_player, warm_up
from search.dispatch import DispatchError
from search.searcher import solve
from search.tournament._outcome import Outcome, meta_of
from search.tournament._quick import play_out
from search.tournament._times import Timekeeper, Times
from search.tournament.plan import Lineup, Plan

_MOST_PROGRAMS = 8  # kept running between games
_LONGEST_REASON = 300
_QUICK_AGENTS = frozenset({"random", "greedy"})


class _Played(NamedTuple):
    moves: list[str]
    outcome: Outcome
    notes: list[dict[str, float]] | None = None  # each move's time and value


class PlayedGames(NamedTuple):
    """Consecutive games."""

    records: list[bytes]
    outcomes: list[Outcome]
    times: Times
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
        self._warm: set[int] = set()  # the inside agents that have loaded what they need

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while self._programs:
            self._programs.popitem()[1].close(politely=True)

    def play(self, numbers: range) -> PlayedGames:
        """Raises DispatchError for any fault that is not an agent's own."""
        start, times = perf_counter(), Times.zero(len(self._plan.agents))
        by_lineup = sorted(numbers, key=lambda number: number % len(self._plan.lineups))
        games = {number: self._play_game(number, times) for number in by_lineup}
        records, outcomes = zip(*(games[number] for number in numbers), strict=True)
        return PlayedGames(list(records), list(outcomes), times, perf_counter() - start)

    def _play_game(self, number: int, times: Times) -> tuple[bytes, Outcome]:
        plan = self._plan
        round_number, lineup = plan.fixture(number)
        start = plan.start(round_number)
        seeds = [plan.agent_seed(round_number, lineup, seat) for seat in range(len(lineup))]
        played = _solved(State(start)) if plan.solved else self._play_quickly(start, lineup, seeds, times)
        moves, outcome, notes = played or self._play_in_turns(State(start), lineup, seeds, times)
        meta: dict[str, Any] = meta_of(plan, number, outcome) | ({"moves": notes} if plan.annotate else {})
        record = fields_of(State(start)) | {"moves": moves, "meta": meta}
        line = json.dumps(record, separators=(",", ":")).encode() + b"\n"
        return line, outcome._replace(first=start.layout.to_move)

    def _play_quickly(
        self, start: Position, lineup: Lineup, seeds: list[int], times: Times
    ) -> _Played | None:
        """The very game that `_play_in_turns` gives, or None where only that can play it."""
        specs = [self._plan.agents[agent] for agent in lineup]
        if self._plan.annotate or any(spec.kind not in _QUICK_AGENTS or spec.options for spec in specs):
            return None
        game = borrowed_game(start)
        played = play_out(game, seeds, [spec.kind == "greedy" for spec in specs])
        if played is None:
            return None
        moves, seconds, turns = played
        for seat, agent in enumerate(lineup):
            times.charge(agent, seconds[seat], turns[seat])
        return _Played(moves, Outcome(*bridge.result(game)))

    def _play_in_turns(self, state: State, lineup: Lineup, seeds: list[int], times: Times) -> _Played:
        specs = [self._plan.agents[agent] for agent in lineup]
        timekeeper = Timekeeper(specs, self._plan.time_margin)
        players: dict[int, Player] = {}
        notes: list[dict[str, float]] = []
        while (result := state.result()) is None:
            seat = state.to_move
            try:
                if seat not in players:
                    players[seat] = self._player(lineup, seat)
                    players[seat].begin(seeds[seat])
                view = state.view(seat, history=specs[seat].gets_history)
                if isinstance(player := players[seat], OutsidePlayer):
                    player.show(view)
                asked = perf_counter()
                move, value = player.move(view, timekeeper.clocks)
                seconds = perf_counter() - asked
                times.charge_move(lineup[seat], seconds, specs[seat].time)
                timekeeper.charge(seat, seconds)
            except Forfeit as forfeit:
                self._dismiss(lineup, seat)
                winners = [other for other, agent in enumerate(lineup) if agent != lineup[seat]]
                reason = printable(str(forfeit))[:_LONGEST_REASON]
                return _Played(state.history, Outcome(state.scores, winners, (seat, reason)), notes)
            except Exception as error:
                self._dismiss(lineup, seat)
                cause = str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
                raise DispatchError(f"agent {quoted(specs[seat].label)}: {cause}") from error
            notes.append({"seconds": round(seconds, 4), **(value or {})})
            state.play(move)
        return _Played(state.history, Outcome(result.scores, result.winners), notes)

    def _player(self, lineup: Lineup, seat: int) -> Player:
        plan, programs, spec = self._plan, self._programs, self._plan.agents[lineup[seat]]
        if not spec.is_outside:
            if lineup[seat] not in self._warm and (spec.time or spec.clock):
                warm_up(spec, plan.rules)
                self._warm.add(lineup[seat])
            return inside_player(spec)
        program = programs.pop((lineup, seat), None)
        if len(programs) >= _MOST_PROGRAMS:
            programs.pop(next(iter(programs))).close(politely=True)
        programs[lineup, seat] = program or OutsidePlayer(spec, plan.move_timeout, plan.working_folder)
        return programs[lineup, seat]

    def _dismiss(self, lineup: Lineup, seat: int) -> None:
        if program := self._programs.pop((lineup, seat), None):
            program.close()


def _solved(state: State) -> _Played:
    for move in [] if state.is_over() else solve(state).line:
        state.play(move)
    result = state.result()
    assert result is not None, "a proof's line runs to the end"
    return _Played(state.history, Outcome(result.scores, result.winners))
