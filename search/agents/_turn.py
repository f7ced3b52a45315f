"""What passes between a referee and an agent at one turn, and the two ways in which that can fail."""

from typing import NamedTuple


class Forfeit(Exception):
    """An agent loses the game by its own fault. The message is the reason."""


class Crash(Forfeit):
    def __str__(self) -> str:
        return f"crashed: {self.args[0]}"


class SetUpError(ValueError):
    """An agent cannot play, through no fault that is surely its own. No game may be scored on that."""


class Clock(NamedTuple):
    """In seconds."""

    left: float
    increment: float


class Choice(NamedTuple):
    move: str
    value: dict[str, float] | None = None  # what the agent thought of it, if it says
