"""How long the agents think, and what it costs them to think too long."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from search.agents import Clock, Forfeit, Spec

_GRACE_SHARE, _GRACE_SECONDS = 0.1, 0.01  # of a move's time, and beyond it, before it counts as an overrun


class Times(NamedTuple):
    """By agent."""

    seconds: list[float]
    moves: list[int]
    overruns: list[int]
    worst_overruns: list[float]  # in seconds

    @classmethod
    def zero(cls, agents: int) -> "Times":
        return cls([0.0] * agents, [0] * agents, [0] * agents, [0.0] * agents)

    @classmethod
    def read(cls, stored: dict[str, Any], agents: int) -> "Times":
        """Raises ValueError or TypeError. The first release kept no overruns."""
        zero: dict[str, list[Any]] = cls.zero(agents)._asdict()
        times = cls._make(
            [type(own[0])(each) for each in stored.get(name) or own] for name, own in zero.items()
        )
        if any(len(each) != agents or not math.isfinite(sum(each)) for each in times):
            raise ValueError("those are not the times of these agents")
        return times

    def charge(self, agent: int, seconds: float, moves: int) -> None:
        self.seconds[agent] += seconds
        self.moves[agent] += moves

    def charge_move(self, agent: int, seconds: float, limit: float | None) -> None:
        self.charge(agent, seconds, 1)
        if limit and seconds > limit * (1 + _GRACE_SHARE) + _GRACE_SECONDS:
            self.overruns[agent] += 1
            self.worst_overruns[agent] = max(self.worst_overruns[agent], seconds - limit)

    def add(self, other: "Times") -> None:
        for agent, moves in enumerate(other.moves):
            self.charge(agent, other.seconds[agent], moves)
            self.overruns[agent] += other.overruns[agent]
            self.worst_overruns[agent] = max(self.worst_overruns[agent], other.worst_overruns[agent])


class Timekeeper:
    """For one game."""

    def __init__(self, seats: Sequence[Spec], margin: float | None) -> None:
        self._seats, self._margin = seats, margin
        self.clocks = [spec.clock for spec in seats]

    def charge(self, seat: int, seconds: float) -> None:
        """Raises Forfeit."""
        limit = self._seats[seat].time
        if limit and self._margin is not None and seconds > limit + self._margin:
            raise Forfeit(f"timeout: a move took {seconds:.3f} s, with a time of {limit:g} s")
        if clock := self.clocks[seat]:
            if seconds > clock.left:
                raise Forfeit(f"timeout: a move took {seconds:.3f} s, with {clock.left:.3f} s on the clock")
            self.clocks[seat] = Clock(clock.left - seconds + clock.increment, clock.increment)
